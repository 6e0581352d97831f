#include "builder/construct/gadget_cases.h"
#include "tests/query/construct/fixture.h"

TestSuite(gadgets, .init = open_session, .fini = close_session);

static gadget searched(gadget_case wanted)
{
    workshop *shop = NULL;
    gadget found;
    pc_error error;
    if (session_workshop(session, &shop, &error) || workshop_search(shop, wanted, &found, &error))
        cr_assert_fail("%s", error.message);
    return found;
}

Test(gadgets, the_blocks_and_the_narrow_platforms_all_work)
{
    for (uint32_t page = 0; page <= 14; page++) {
        gadget_case cases[MAX_CASES_OF_A_PAGE];
        size_t count = gadget_cases(page, cases);
        cr_assert_gt(count, 0);
        for (size_t i = 0; i < count; i++) {
            gadget found = searched(cases[i]);
            cr_assert(gadget_works(cases[i], &found), "page %u, case %zu", page, i);
        }
    }
}

Test(gadgets, a_spoilt_gadget_fails_its_check)
{
    const gadget_case cases[] = {{GADGET_PLATFORM, 10, .overflow = {4, 1, FLAT}},
                                 {GADGET_BLOCK, 2, .rows = BLOCK_ROWS, .state = 1, .pixels = 2},
                                 {GADGET_FINAL, 3, .rows = BLOCK_ROWS, .pixels = 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gadget found = searched(cases[i]);
        cr_assert(gadget_works(cases[i], &found));
        for (int n = 0; n < found.count; n++) {
            gadget spoilt = found;
            spoilt.drops[n].x++;
            cr_expect_not(gadget_works(cases[i], &spoilt));
        }
    }
}

Test(gadgets, a_record_reads_back_unless_it_is_cut_or_nonsense)
{
    gadget_case wanted = {GADGET_PLATFORM, 7, .overflow = {2, 2, FLAT}};
    gadget found = searched(wanted), read = {0};
    byte_buffer page = {0};
    gadget_write(&page, wanted, &found);
    cr_assert(gadget_find(cursor_over(page.data, page.size), wanted, &read));
    cr_expect_arr_eq(&read, &found, sizeof found);
    for (size_t size = 0; size < page.size; size++)
        cr_expect_not(gadget_find(cursor_over(page.data, size), wanted, &read));
    page.data[page.size - 1] = 7;
    cr_expect_not(gadget_find(cursor_over(page.data, page.size), wanted, &read));
    buffer_free(&page);
}
