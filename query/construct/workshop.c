#include "query/construct/workshop.h"

#include <stdlib.h>

enum { BLOCK_MEMO_BITS = 14, GADGET_HEAD = offsetof(gadget, drops) };

struct workshop {
    pc_session *session;
    sweeper *scratch;
    filler *search; /* made on first use */
    bool page_read[GADGET_PAGES];
    byte_buffer pages[GADGET_PAGES];
};

static void destroy_workshop(void *state)
{
    workshop *shop = state;
    for (int page = 0; page < GADGET_PAGES; page++)
        buffer_free(&shop->pages[page]);
    job_free(shop->scratch);
    job_free(shop->search);
    free(shop);
}

static pc_status create_workshop(pc_session *session, const void *argument, void **state,
                                 pc_error *error)
{
    (void)argument;
    workshop *shop = calloc(1, sizeof *shop);
    if (!shop)
        return FAIL_MEMORY(error);
    shop->session = session;
    shop->scratch = sweeper_new(session_job(session), error);
    if (!shop->scratch) {
        free(shop);
        return PC_ERR_MEMORY;
    }
    *state = shop;
    return PC_OK;
}

pc_status session_workshop(pc_session *session, workshop **shop, pc_error *error)
{
    static const attachment key = {create_workshop, destroy_workshop};
    void *state = NULL;
    TRY(session_state(session, &key, NULL, &state, error));
    *shop = state;
    return PC_OK;
}

job *workshop_job(workshop *shop)
{
    return session_job(shop->session);
}

sweeper *workshop_sweeper(workshop *shop)
{
    return shop->scratch;
}

void gadget_write(byte_buffer *page, gadget_case wanted, const gadget *found)
{
    buffer_append(page, &wanted, sizeof wanted);
    buffer_append(page, found, GADGET_HEAD + found->count * sizeof(drop));
}

static bool makes_sense(gadget_case wanted, const gadget *found)
{
    int width = wanted.width + (wanted.kind == GADGET_BLOCK);
    for (int i = 0; i < found->count; i++) {
        drop move = found->drops[i];
        if (move.shape >= SHAPE_CODES || move.x + shape_of(move.shape)->width > width)
            return false;
    }
    return found->overflow.size < 4 &&
           found->overflow.bend <= (found->overflow.size == 3 ? CAP_RIGHT : FLAT) &&
           found->overflow.x + group_width(found->overflow) <= wanted.width;
}

bool gadget_find(byte_cursor page, gadget_case wanted, gadget *found)
{
    while (cursor_left(&page)) {
        const uint8_t *key = cursor_take(&page, sizeof wanted);
        cursor_read(&page, found, GADGET_HEAD);
        const uint8_t *drops = cursor_take(&page, found->count * sizeof(drop));
        if (page.failed || found->count > MAX_GADGET_DROPS)
            return false;
        if (memcmp(key, &wanted, sizeof wanted) == 0) {
            memcpy(found->drops, drops, found->count * sizeof(drop));
            return makes_sense(wanted, found);
        }
    }
    return false;
}

pc_status workshop_search(workshop *shop, gadget_case wanted, gadget *found, pc_error *error)
{
    if (wanted.kind != GADGET_PLATFORM && !shop->search) {
        shop->search = filler_new(workshop_job(shop), BLOCK_MEMO_BITS, error);
        if (!shop->search)
            return PC_ERR_MEMORY;
    }
    *found = (gadget){0};
    byte_buffer drops = {0};
    bool exists = wanted.kind == GADGET_PLATFORM
                      ? search_platform(shop->scratch, wanted, &drops, found)
                      : search_block(shop->search, wanted, &drops, found);
    bool failed = drops.failed;
    if (exists && !failed) {
        found->count = (uint8_t)drop_count(&drops);
        memcpy(found->drops, drops.data, drops.size);
    }
    buffer_free(&drops);
    if (failed)
        return FAIL_MEMORY(error);
    if (exists)
        return PC_OK;
    TRY(job_check(workshop_job(shop), error));
    return FAIL(error, PC_ERR_SYSTEM,
                "internal error: no gadget of kind %d, width %d, overflow %d, x %d, rows %d, "
                "state %d and pixels %d",
                wanted.kind, wanted.width, wanted.overflow.size, wanted.overflow.x, wanted.rows,
                wanted.state, wanted.pixels);
}

static pc_status read_page(workshop *shop, uint32_t number, pc_error *error)
{
    const table_identity identity = {GADGETS_KIND, GADGETS_REVISION, .lines = 4};
    const table *file = NULL;
    TRY(base_table(session_base(shop->session), &identity, &file, error));
    if (file) {
        const table_section *section = NULL;
        byte_cursor bytes;
        TRY(table_section_named(file, GADGETS_SECTION, &section, error));
        TRY(section_read(section, session_reader(shop->session), number, &bytes, error));
        buffer_append(&shop->pages[number], bytes.at, cursor_left(&bytes));
    }
    shop->page_read[number] = true;
    return PC_OK;
}

pc_status workshop_gadget(workshop *shop, gadget_case wanted, gadget *found, pc_error *error)
{
    uint32_t number = gadget_page(wanted);
    if (!shop->page_read[number])
        TRY(read_page(shop, number, error));
    byte_buffer *page = &shop->pages[number];
    if (gadget_find(cursor_over(page->data, page->size), wanted, found))
        return PC_OK;
    TRY(workshop_search(shop, wanted, found, error));
    gadget_write(page, wanted, found);
    return PC_OK;
}
