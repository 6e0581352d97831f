/* Weights files, in the form of Hydra's weights.txt. */
#include <ctype.h>
#include <strings.h>

#include "game/notation/field/field_text.h"
#include "game/support/text_file.h"
#include "game/support/whole_number.h"
#include "pcbase/best.h"

enum { MAX_FILE_BYTES = 1 << 20, ROW_CELLS = 1 + PC_PIECES };

#define SEPARATORS " \t,;\""

typedef struct {
    pc_weights weights;
    int line_of[PC_FULL_BAG + 1];
    int rows;
    pc_piece columns[PC_PIECES];
} weights_file;

/* 0 if the word names no bag. */
static pc_bag bag_named(const char *word)
{
    if (strcasecmp(word, "null") == 0 || strcmp(word, "-") == 0)
        return PC_FULL_BAG;
    pc_bag bag = 0;
    for (; *word; word++) {
        pc_piece piece = piece_from_letter(*word);
        if (piece == PC_NO_PIECE || bag_has(bag, piece))
            return 0;
        bag |= (pc_bag)(1 << piece);
    }
    return bag;
}

static pc_status read_cost(const char *word, uint64_t *cost, pc_error *error)
{
    int64_t number;
    if (!whole_number_parse(word, &number) || number < 0 || (uint64_t)number > PC_FAILURE_COST)
        return FAIL(error, PC_ERR_INPUT, "'%.40s' is not a whole number from 0 to 2^32", word);
    *cost = (uint64_t)number;
    return PC_OK;
}

/* A header that ends with the seven pieces gives the order of the columns. */
static void read_heading(weights_file *file, char *const *cells, size_t count)
{
    pc_piece columns[PC_PIECES];
    unsigned named = 0;
    for (size_t i = 0; count >= PC_PIECES && count <= ROW_CELLS && i < PC_PIECES; i++) {
        const char *word = cells[count - PC_PIECES + i];
        columns[i] = word[1] ? PC_NO_PIECE : piece_from_letter(word[0]);
        named |= 1u << columns[i];
    }
    if (named == PC_FULL_BAG)
        memcpy(file->columns, columns, sizeof columns);
}

static pc_status read_row(void *context, char *line, int line_number, pc_error *error)
{
    weights_file *file = context;
    line[strcspn(line, "#")] = '\0';
    char *cells[ROW_CELLS], *rest;
    size_t count = 0;
    for (char *word = strtok_r(line, SEPARATORS, &rest); word;
         word = strtok_r(NULL, SEPARATORS, &rest), count++)
        if (count < ROW_CELLS)
            cells[count] = word;
    if (!count)
        return PC_OK;
    pc_bag bag = bag_named(cells[0]);
    /* A row that is mistaken for a title is reported as missing. */
    if (!file->rows && (!bag || count == 1 || !isdigit((unsigned char)*cells[1]))) {
        read_heading(file, cells, count);
        return PC_OK;
    }
    if (!bag)
        return FAIL(error, PC_ERR_INPUT, "'%.40s' is not a bag, such as IJT or null", cells[0]);
    if (count != ROW_CELLS)
        return FAIL(error, PC_ERR_INPUT, "the bag has %zu weights, not 7", count - 1);
    if (file->line_of[bag])
        return FAIL(error, PC_ERR_INPUT, "this bag is on line %d too", file->line_of[bag]);
    file->line_of[bag] = line_number;
    file->rows++;
    for (int i = 0; i < PC_PIECES; i++)
        TRY(read_cost(cells[1 + i], &file->weights.cost[bag][file->columns[i]], error));
    return PC_OK;
}

static pc_status check_complete(const weights_file *file, pc_error *error)
{
    int bag = 1;
    while (bag <= PC_FULL_BAG && file->line_of[bag])
        bag++;
    if (bag > PC_FULL_BAG)
        return PC_OK;
    char name[PC_PIECES + 1];
    bag_text((pc_bag)bag, name);
    return FAIL(error, PC_ERR_INPUT, "%d of the 127 bags have no row of weights, such as %s",
                PC_FULL_BAG - file->rows, bag == PC_FULL_BAG ? "null" : name);
}

static pc_status read_rows(void *file, char *text, pc_error *error)
{
    TRY(text_parse_lines(text, read_row, file, error));
    return check_complete(file, error);
}

pc_status pc_weights_read(const char *path, pc_weights *weights, pc_error *error)
{
    weights_file file = {.columns = {PC_I, PC_J, PC_L, PC_O, PC_S, PC_T, PC_Z}};
    TRY(text_file_parse(path, MAX_FILE_BYTES, read_rows, &file, error));
    *weights = file.weights;
    return PC_OK;
}
