/* What a session keeps for constructions: scratch space, and the gadgets that it has met. */
#ifndef QUERY_CONSTRUCT_WORKSHOP_H
#define QUERY_CONSTRUCT_WORKSHOP_H

#include "query/construct/gadget.h"
#include "query/session.h"

#define GADGETS_KIND "gadgets"
#define GADGETS_SECTION "gadgets"
enum { GADGETS_REVISION = 1, GADGET_PAGES = MAX_COLUMNS - PC_CONSTRUCT_MIN_WIDTH + 2 };

typedef struct workshop workshop;

/* Owned by the session. */
pc_status session_workshop(pc_session *session, workshop **shop, pc_error *error);
job *workshop_job(workshop *shop);
sweeper *workshop_sweeper(workshop *shop);

/* From the `gadgets` table if there is one, else as workshop_search; remembered either way. */
pc_status workshop_gadget(workshop *shop, gadget_case wanted, gadget *found, pc_error *error);
pc_status workshop_search(workshop *shop, gadget_case wanted, gadget *found, pc_error *error);

/* The table has a page of records for the blocks, then one for the platforms of each width. */
static inline uint32_t gadget_page(gadget_case wanted)
{
    return wanted.kind == GADGET_PLATFORM ? wanted.width - PC_CONSTRUCT_MIN_WIDTH + 1u : 0;
}

void gadget_write(byte_buffer *page, gadget_case wanted, const gadget *found);

/* False if the page does not hold it, or holds nonsense. */
bool gadget_find(byte_cursor page, gadget_case wanted, gadget *found);

#endif
