/* Every gadget that the paper's method can ask for, and the check that one does its job. */
#ifndef BUILDER_CONSTRUCT_GADGET_CASES_H
#define BUILDER_CONSTRUCT_GADGET_CASES_H

#include "query/construct/workshop.h"

enum { MAX_CASES_OF_A_PAGE = 512 };

/* Returns how many there are. */
size_t gadget_cases(uint32_t page, gadget_case cases[MAX_CASES_OF_A_PAGE]);

/* Plays the gadget on the plain simulator, over nothing that it has no right to lean on. */
bool gadget_works(gadget_case wanted, const gadget *found);

#endif
