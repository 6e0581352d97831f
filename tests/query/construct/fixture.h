/* A session without tables for each test. */
#ifndef TESTS_QUERY_CONSTRUCT_FIXTURE_H
#define TESTS_QUERY_CONSTRUCT_FIXTURE_H

#include <criterion/criterion.h>

#include "tests/query/construct/referee.h"

extern pc_session *session;
void open_session(void);
void close_session(void);

/* Expects the theorem's verdict, and moves that the referee accepts. The result has no moves. */
pc_construction checked_construction(const pc_configuration *target, pc_construct_method method);

#endif
