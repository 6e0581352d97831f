#include "tests/query/construct/fixture.h"

#include "tests/support/tables.h"

pc_session *session;

void open_session(void)
{
    session = open_rules(NULL, "");
}

void close_session(void)
{
    close_rules(session);
}

pc_construction checked_construction(const pc_configuration *target, pc_construct_method method)
{
    pc_construction built;
    pc_error error;
    const char *fault = NULL;
    if (pc_construct(session, target, method, &built, &error) != PC_OK)
        fault = error.message;
    else if (built.verdict != theorem_verdict(target))
        fault = "the verdict is wrong";
    else if (built.verdict == PC_CONSTRUCTED)
        fault = referee_objection(target, &built);
    if (fault)
        cr_assert_fail("width %d, height %d, method %d: %s", target->width, target->height, method,
                       fault);
    pc_construction counts = built;
    counts.moves = NULL;
    pc_construction_free(&built);
    return counts;
}
