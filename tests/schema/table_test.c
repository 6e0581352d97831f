#include <fcntl.h>
#include <stdio.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <unistd.h>

#include "game/support/random.h"
#include "schema/board_index.h"
#include "schema/footer.h"
#include "schema/records.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

enum { BOARDS = 3000, RECORDS = 700 };

static bitboard boards[BOARDS];
static uint32_t numbers[BOARDS];
static job work;
static pc_error error;

static void put_record(const void *context, uint32_t number, byte_buffer *out)
{
    (void)context;
    for (uint32_t i = 0; i < number % 50; i++)
        buffer_put_varint(out, number * i);
}

static const char *write_table(int lines)
{
    job_set_limits(&work, NULL);
    uint64_t seed = 1;
    for (uint32_t i = 0, used = 0; i < BOARDS; i++) {
        boards[i] =
            (i ? boards[i - 1] : 0) + 2 + ((bitboard)random_below(&seed, 999) << 7 * (lines - 4));
        bool fresh = !used || (used < RECORDS && random_below(&seed, 3) == 0);
        numbers[i] = fresh ? used++ : (uint32_t)random_below(&seed, used);
    }
    const char *path = scratch_path("test.pcdb");
    table_writer *writer = NULL;
    MUST(table_writer_open(path, &(table_identity){.kind = "test", .lines = lines}, "", "", &work,
                           &writer, &error));
    MUST(board_index_write(writer, 1, boards, numbers, BOARDS, &error));
    MUST(records_write(writer, "records", RECORDS, 2, put_record, NULL, &error));
    MUST(table_writer_finish(writer, &error));
    table_writer_free(writer);
    return path;
}

/* Fails the test on a wrong answer, but passes an error on. */
static pc_status read_back(const table *file, table_reader *reader, size_t step)
{
    board_index index;
    record_store store;
    TRY(board_index_open(file, 1, &index, NULL));
    TRY(records_open(file, "records", &store, NULL));
    for (size_t i = 0; i < BOARDS; i += step) {
        uint32_t number, absent;
        byte_cursor bytes;
        TRY(board_index_find(&index, reader, boards[i], &number, NULL));
        TRY(board_index_find(&index, reader, boards[i] - 1, &absent, NULL));
        TRY(records_read(&store, reader, number, &bytes, NULL));
        bool right = number == numbers[i] && absent == NO_RECORD;
        for (uint32_t n = 0; n < number % 50; n++)
            right &= cursor_varint(&bytes) == number * n;
        if (!right || cursor_left(&bytes))
            cr_assert_fail("board %zu is wrong", i);
    }
    return PC_OK;
}

static pc_status open_and_verify(const char *path, size_t step)
{
    table *file;
    TRY(table_open(path, &file, &error));
    table_reader *reader = table_reader_new();
    pc_status read = read_back(file, reader, step), verified = table_verify(file, &work, &error);
    table_reader_free(reader);
    table_close(file);
    return verified != PC_OK ? verified : read;
}

Test(table, reads_back_narrow_and_wide_boards)
{
    cr_expect_eq(open_and_verify(write_table(4), 1), PC_OK);
    cr_expect_eq(open_and_verify(write_table(12), 1), PC_OK);
}

static pc_status read_on_thread(void *context, int worker, size_t first, size_t end,
                                pc_error *failure)
{
    (void)worker, (void)end, (void)failure;
    table_reader *reader = table_reader_new();
    pc_status status = read_back(context, reader, first + 1);
    table_reader_free(reader);
    return status;
}

Test(table, opens_twice_from_a_read_only_folder_for_many_threads)
{
    const char *path = write_table(4);
    cr_assert(chmod(path, 0444) == 0 && chmod(scratch_folder(), 0555) == 0);
    table *first = NULL, *second = NULL;
    MUST(table_open(path, &first, &error));
    MUST(table_open(path, &second, &error));
    job_set_limits(&work, &(pc_limits){.threads = 8});
    cr_expect_eq(job_for(&work, NULL, 8, 1, read_on_thread, second, &error), PC_OK);
    table_close(first);
    table_close(second);
    cr_expect_neq(access(scratch_path("test.pcdb-lock"), F_OK), 0);
    chmod(scratch_folder(), 0700);
}

Test(table, any_changed_bit_or_cut_is_caught)
{
    size_t size;
    char *bytes = scratch_read(write_table(4), &size);
    uint64_t seed = 2;
    for (size_t round = 0; round < 400; round++) {
        size_t place = round < sizeof(table_footer) ? size - 1 - round : random_below(&seed, size);
        char bit = (char)(1 << random_below(&seed, 7));
        bytes[place] ^= bit;
        cr_assert_eq(open_and_verify(scratch_bytes("bad.pcdb", bytes, size), 97), PC_ERR_CORRUPT,
                     "byte %zu", place);
        bytes[place] ^= bit;
        cr_assert_eq(open_and_verify(scratch_bytes("bad.pcdb", bytes, place), 97), PC_ERR_CORRUPT);
    }
}

static void expect_refusal(const char *path, const char *words)
{
    cr_expect_neq(open_and_verify(path, 1), PC_OK);
    cr_expect(strstr(error.message, words) && strstr(error.message, path), "%s", error.message);
}

Test(table, names_what_is_wrong_with_a_file)
{
    size_t size;
    char *bytes = scratch_read(write_table(4), &size);
    expect_refusal(scratch_text("empty.pcdb", ""), "empty");
    expect_refusal(scratch_text("foreign.pcdb", "not a table"), "not a pcbase table");
    expect_refusal(scratch_bytes("short.pcdb", bytes, size / 2), "cut short");
    expect_refusal(scratch_path("missing.pcdb"), "No such file");
    bytes[size - sizeof(table_footer) + offsetof(table_footer, format)]++;
    expect_refusal(scratch_bytes("newer.pcdb", bytes, size), "upgrade pcbase");
}

Test(table, holds_one_descriptor_which_no_child_inherits)
{
    const char *path = write_table(4);
    struct stat wanted, found;
    table *file = NULL;
    cr_assert_eq(stat(path, &wanted), 0);
    MUST(table_open(path, &file, &error));
    int held = 0;
    for (int descriptor = 0; descriptor < FD_SETSIZE; descriptor++)
        if (fstat(descriptor, &found) == 0 && found.st_dev == wanted.st_dev &&
            found.st_ino == wanted.st_ino) {
            cr_expect_eq(fcntl(descriptor, F_GETFD), FD_CLOEXEC);
            held++;
        }
    cr_expect_eq(held, 1);
    table_close(file);
}
