/* Seeded damage to tables and packs: each must be an error or harmless, never a wrong answer. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "game/support/random.h"
#include "pcbase/potential.h"
#include "query/lookup/layered_table.h"
#include "tests/tools/move/fixture.h"
#include "tools/pack/pack.h"

enum { TABLE_TRIALS = 3000, PACK_TRIALS = 4000, PAGE = 4096, BOARDS_A_LAYER = 3, MAX_STATES = 32 };

typedef struct {
    const uint8_t *whole;
    uint8_t *damaged;
    size_t whole_size, size;
    size_t used_size; /* without the zeros that end an archive */
    uint64_t seed;
} specimen;

static specimen specimen_of(const char *path, uint64_t seed)
{
    specimen file = {.seed = seed};
    file.whole = (const uint8_t *)scratch_read(path, &file.whole_size);
    for (file.used_size = file.whole_size; !file.whole[file.used_size - 1];)
        file.used_size--;
    file.damaged = scratch_keep(malloc(file.whole_size + PAGE));
    return file;
}

/* Half the places are near the ends, where the headers and the footer are. */
static size_t random_place(specimen *file)
{
    size_t size = file->used_size, choice = random_below(&file->seed, 4);
    if (choice == 0)
        return size - 1 - random_below(&file->seed, 256);
    return random_below(&file->seed, choice == 1 ? 2 * (size_t)PAGE : size);
}

static void damage_once(specimen *file)
{
    memcpy(file->damaged, file->whole, file->size = file->whole_size);
    size_t place = random_place(file);
    size_t run = min_size(1 + random_below(&file->seed, PAGE), file->size - place);
    uint8_t *at = file->damaged + place;
    switch (random_below(&file->seed, 8)) {
    case 0: /* cut short */
        file->size = place;
        break;
    case 1: /* a run lost */
        memmove(at, at + run, (file->size -= run) - place);
        break;
    case 2: /* a run repeated */
        memmove(at + run, at, file->size - place);
        file->size += run;
        break;
    case 3:
        memset(at, 0, run);
        break;
    case 4: /* a run from elsewhere */
        memcpy(at, file->whole + random_below(&file->seed, file->whole_size - run + 1), run);
        break;
    case 5:
        for (size_t i = 0; i < min_size(run, 8); i++)
            at[i] = (uint8_t)random_next(&file->seed);
        break;
    default:
        *at ^= (uint8_t)(1 << random_below(&file->seed, 8));
    }
}

static void damage(specimen *file)
{
    do
        damage_once(file);
    while (file->size == file->whole_size && memcmp(file->damaged, file->whole, file->size) == 0);
}

static job one_thread(void)
{
    job work = {0};
    job_set_limits(&work, &(pc_limits){.threads = 1});
    return work;
}

typedef struct {
    size_t count;
    pc_state states[MAX_STATES];
    pc_chance live[MAX_STATES];
} quiz;

static pc_status ask(const char *folder, const quiz *asked, bool counts, pc_chance *answers)
{
    pc_base *base = NULL;
    pc_session *session = NULL;
    pc_status status = pc_base_open(NULL, folder, &base, NULL);
    if (status == PC_OK)
        status = pc_session_open(base, &(pc_limits){.threads = 1}, &session, NULL);
    for (size_t i = 0; status == PC_OK && i < asked->count; i++) {
        bool reachable = false;
        status = counts ? pc_potential(session, &asked->states[i], &answers[i], NULL)
                        : pc_reachable(session, &asked->states[i], &reachable, NULL);
        if (!counts)
            answers[i].solved = reachable;
    }
    pc_session_close(session);
    pc_base_close(base);
    return status;
}

/* States from every layer of the table, answered without it. */
static quiz quiz_on(const char *path)
{
    quiz asked = {0};
    table *file;
    layered_table layers;
    job work = one_thread();
    uint64_t seed = 1;
    cr_assert(!table_open(path, &file, NULL) && !layered_table_open(file, &layers, NULL));
    for (int to_go = 1; to_go <= layers.to_go; to_go++) {
        graph_layer layer = {0};
        cr_assert_eq(layered_load_boards(&layers, to_go, &work, &layer, NULL), PC_OK);
        for (int i = 0; i < BOARDS_A_LAYER; i++)
            asked.states[asked.count++] = (pc_state){
                board_public(layer.boards[random_below(&seed, layer.count)], layers.lines),
                (pc_bag)random_below(&seed, PC_FULL_BAG),
                (pc_piece)random_below(&seed, PC_PIECES + 1)};
        job_free(layer.boards);
    }
    table_close(file);
    cr_assert_eq(ask("", &asked, true, asked.live), PC_OK);
    return asked;
}

static pc_status verify(const char *path)
{
    table *file;
    job work = one_thread();
    TRY(table_open(path, &file, NULL));
    pc_status status = table_verify(file, &work, NULL);
    table_close(file);
    return status;
}

static void try_damaged_tables(const char *path, bool counts)
{
    quiz asked = quiz_on(path);
    specimen file = specimen_of(path, counts);
    const char *folder = scratch_path("tables");
    FILE *stream = fopen(path, "r+b");
    int answered = 0;
    for (int trial = 0; trial < TABLE_TRIALS; trial++) {
        damage(&file);
        if (pwrite(fileno(stream), file.damaged, file.size, 0) < 0 ||
            ftruncate(fileno(stream), (off_t)file.size))
            cr_assert_fail("cannot write %s", path);
        pc_chance answers[MAX_STATES];
        pc_status status = ask(folder, &asked, counts, answers);
        for (size_t i = 0; status == PC_OK && i < asked.count; i++)
            if (answers[i].solved != (counts ? asked.live[i].solved : asked.live[i].solved > 0))
                cr_assert_fail("trial %d gives a wrong answer", trial);
        if ((status != PC_OK && status != PC_ERR_CORRUPT) || verify(path) != PC_ERR_CORRUPT)
            cr_assert_fail("trial %d is not reported as damage", trial);
        answered += status == PC_OK;
    }
    fclose(stream);
    cr_expect_gt(answered, 0, "some damage must lie in blocks, which only a read checks");
    cr_log_info("%d of %d damaged tables still answered", answered, TABLE_TRIALS);
}

Test(corruption, of_a_reach_table)
{
    try_damaged_tables(build_tables(FIVE_TO_GO, "tables").reach, false);
}

Test(corruption, of_a_chance_table)
{
    try_damaged_tables(build_tables(FIVE_TO_GO, "tables").chance, true);
}

/* The padding of a tar archive carries nothing, so damage there leaves the table whole. */
Test(corruption, of_a_pack)
{
    const char *source = build_tables(FOUR_TO_GO, "tables").chance, *pack = scratch_path("a.tar");
    cr_assert_eq(PCBASE("pack", source, "-o", pack).status, 0);
    specimen file = specimen_of(pack, 2), original = specimen_of(source, 0);
    /* Thousands of syncs and removals take a minute on a disk. */
    char in_memory[] = "/dev/shm/pcbase-test-XXXXXX";
    const char *folder = mkdtemp(in_memory) ? in_memory : scratch_path("target");
    const char *installed = scratch_printf("%s/%s", folder, basename(source));
    static pack_manifest contents;
    job work = one_thread();
    int harmless = 0;
    for (int trial = 0; trial < PACK_TRIALS; trial++) {
        damage(&file);
        FILE *in = fmemopen(file.damaged, file.size, "rb");
        pc_status status = pack_install(in, folder, false, &work, &contents, NULL);
        fclose(in);
        size_t size = 0;
        const char *bytes = status == PC_OK ? scratch_read(installed, &size) : NULL;
        bool whole =
            bytes && size == original.whole_size && memcmp(bytes, original.whole, size) == 0;
        if (whole)
            unlink(installed);
        if ((!whole && status != PC_ERR_CORRUPT) || names_in(folder))
            cr_assert_fail("trial %d gives status %d, or leaves a wrong file", trial, status);
        harmless += whole;
    }
    rmdir(folder);
    cr_expect_lt(harmless, PACK_TRIALS / 2);
    cr_log_info("%d of %d damaged packs were still whole", harmless, PACK_TRIALS);
}
