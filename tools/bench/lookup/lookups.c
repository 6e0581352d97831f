/* Times random lookups in the full tables beside a plain LMDB get among the same boards, and
 * prints the mean nanoseconds of each as JSON.
 *
 *   bench-lookups RULES TABLES SCRATCH_FILE
 */
#include <lmdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "game/support/random.h"
#include "pcbase/potential.h"
#include "query/lookup/board_set.h"
#include "query/lookup/lookup.h"

enum { LINES = 4, STATES = 1 << 20, SLOW_STATES = 1 << 17, ROUNDS = 3 };

typedef struct {
    pc_session *session;
    bitboard *boards;
    size_t board_count;
    uint64_t seed;
    MDB_env *plain;
    pc_state states[STATES];
    bool answers[STATES];
} bench;

typedef pc_status lookups(bench *run, size_t count, pc_error *error);

static pc_status load_boards(bench *run, pc_error *error)
{
    const reach_table *reach;
    TRY(reach_table_rooted_at(run->session, 0, LINES, &reach, error));
    if (!reach)
        return FAIL(error, PC_ERR_NO_TABLE, "run 'pcbase build chance' first");
    job *work = session_job(run->session);
    for (int to_go = 1; reach_table_index(reach, to_go); to_go++) {
        const board_index *index = reach_table_index(reach, to_go);
        bitboard *grown =
            job_resize(work, run->boards, run->board_count + index->count, sizeof *grown, error);
        if (!grown)
            return PC_ERR_MEMORY;
        run->boards = grown;
        TRY(board_index_load(index, work, grown + run->board_count, NULL, error));
        run->board_count += index->count;
    }
    return boards_sort(run->boards, run->board_count, LINES, work, error);
}

static pc_status lmdb_status(int code, pc_error *error)
{
    return code ? FAIL(error, PC_ERR_SYSTEM, "LMDB: %s", mdb_strerror(code)) : PC_OK;
}

/* The best case for LMDB: integer keys, full pages, 8-byte values. */
static pc_status write_plain(bench *run, const char *path, pc_error *error)
{
    MDB_txn *transaction;
    MDB_dbi database;
    TRY(lmdb_status(mdb_env_create(&run->plain), error));
    TRY(lmdb_status(mdb_env_set_mapsize(run->plain, (size_t)1 << 30), error));
    TRY(lmdb_status(mdb_env_open(run->plain, path, MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC, 0600),
                    error));
    TRY(lmdb_status(mdb_txn_begin(run->plain, NULL, 0, &transaction), error));
    int code = mdb_dbi_open(transaction, NULL, MDB_INTEGERKEY, &database);
    for (size_t i = 0; !code && i < run->board_count; i++) {
        MDB_val key = {sizeof(uint64_t), &run->boards[i]}, value = {sizeof i, &i};
        code = mdb_put(transaction, database, &key, &value, MDB_APPEND);
    }
    if (code)
        mdb_txn_abort(transaction);
    return lmdb_status(code ? code : mdb_txn_commit(transaction), error);
}

static pc_status plain_gets(bench *run, size_t count, pc_error *error)
{
    MDB_txn *transaction;
    MDB_dbi database;
    TRY(lmdb_status(mdb_txn_begin(run->plain, NULL, MDB_RDONLY, &transaction), error));
    int code = mdb_dbi_open(transaction, NULL, MDB_INTEGERKEY, &database);
    for (size_t i = 0; !code && i < count; i++) {
        MDB_val key = {sizeof(uint64_t), &run->states[i].board.low}, value;
        code = mdb_get(transaction, database, &key, &value);
        run->answers[i] = !code && load_u64(value.mv_data) & 1;
    }
    mdb_txn_abort(transaction);
    return lmdb_status(code, error);
}

static pc_status indicators(bench *run, size_t count, pc_error *error)
{
    for (size_t i = 0; i < count; i++)
        TRY(pc_reachable(run->session, &run->states[i], &run->answers[i], error));
    return PC_OK;
}

static pc_status batched_indicators(bench *run, size_t count, pc_error *error)
{
    return pc_reachable_many(run->session, run->states, count, run->answers, error);
}

static pc_status counts(bench *run, size_t count, pc_error *error)
{
    pc_chance chance;
    for (size_t i = 0; i < count; i++)
        TRY(pc_potential(run->session, &run->states[i], &chance, error));
    return PC_OK;
}

/* Every round has new states. The first, which maps the file's pages in, is not counted. */
static pc_status measure(bench *run, const char *name, lookups *look_up, size_t count,
                         pc_error *error)
{
    double seconds = 0;
    for (int round = 0; round <= ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            pc_state *state = &run->states[i];
            state->board =
                board_public(run->boards[random_below(&run->seed, run->board_count)], LINES);
            state->bag = (pc_bag)(1 + random_below(&run->seed, PC_FULL_BAG));
            state->held = (pc_piece)random_below(&run->seed, PC_PIECES + 1);
        }
        double start = job_clock();
        TRY(look_up(run, count, error));
        seconds += round ? job_clock() - start : 0;
    }
    printf(", \"%s\": %.0f", name, seconds * 1e9 / (double)(ROUNDS * count));
    return PC_OK;
}

static pc_status measure_all(bench *run, const char *scratch, pc_error *error)
{
    TRY(load_boards(run, error));
    if (access(scratch, F_OK) == 0)
        return FAIL(error, PC_ERR_INPUT, "%s exists already", scratch);
    pc_status status = write_plain(run, scratch, error);
    unlink(scratch);
    TRY(status);
    printf("{\"boards\": %zu", run->board_count);
    TRY(measure(run, "lmdb_get", plain_gets, STATES / 2, error));
    TRY(measure(run, "indicator", indicators, SLOW_STATES, error));
    TRY(measure(run, "counts", counts, SLOW_STATES, error));
    double start = job_clock();
    TRY(pc_preload(run->session, error));
    printf(", \"preload_seconds\": %.2f", job_clock() - start);
    TRY(measure(run, "preloaded", indicators, STATES, error));
    TRY(measure(run, "preloaded_batch", batched_indicators, STATES, error));
    puts("}");
    return PC_OK;
}

int main(int argc, char **argv)
{
    static bench run;
    pc_base *base = NULL;
    pc_error error;
    pc_status status =
        argc == 4 ? pc_base_open(argv[1], argv[2], &base, &error)
                  : FAIL(&error, PC_ERR_INPUT, "usage: bench-lookups RULES TABLES SCRATCH_FILE");
    if (status == PC_OK)
        status = pc_session_open(base, NULL, &run.session, &error);
    if (status == PC_OK)
        status = measure_all(&run, argv[3], &error);
    if (status != PC_OK)
        fprintf(stderr, "%s\n", error.message);
    if (run.plain)
        mdb_env_close(run.plain);
    job_free(run.boards);
    pc_session_close(run.session);
    pc_base_close(base);
    return status != PC_OK;
}
