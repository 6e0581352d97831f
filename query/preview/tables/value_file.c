#include "query/preview/tables/value_file.h"

#include <stdio.h>

void classes_name(int to_go, char name[TABLE_NAME_BYTES])
{
    (void)snprintf(name, TABLE_NAME_BYTES, "classes-%d", to_go);
}

void rows_name(value_kind kind, int phase, char name[TABLE_NAME_BYTES])
{
    (void)snprintf(name, TABLE_NAME_BYTES, "%s-%d", kind == VALUE_SCORE ? "score" : "chance",
                   phase);
}

void class_encode(stored_rows rows, const class_edge *edges, size_t count, byte_buffer *out)
{
    buffer_put_varint(out, rows.streaks);
    if (rows.streaks)
        buffer_put_varint(out, (uint64_t)rows.record << 2 | rows.traits);
    uint32_t last = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t target = edges[i] >> EVENT_BITS;
        unsigned event = edge_event(edges[i]);
        buffer_put_varint(out, (target - last) << 1 | (event != 0));
        if (event)
            buffer_put_varint(out, event);
        last = target;
    }
}

static bool class_decode(byte_cursor bytes, stored_rows *rows, class_edge *edges, uint32_t *count)
{
    *rows = (stored_rows){.streaks = (uint32_t)cursor_varint(&bytes)};
    if (rows->streaks) {
        uint64_t place = cursor_varint(&bytes);
        rows->record = (uint32_t)(place >> 2);
        rows->traits = place & 3;
    }
    uint64_t target = 0;
    for (*count = 0; cursor_left(&bytes) > 0; ++*count) {
        uint64_t step = cursor_varint(&bytes);
        uint64_t event = step & 1 ? cursor_varint(&bytes) : 0;
        target += step >> 1;
        if (*count == MOST_CLASS_EDGES || target >> CLASS_BITS >= PC_PIECES || event >= EVENT_COUNT)
            return false;
        edges[*count] = (class_edge)(target << EVENT_BITS | event);
    }
    return !bytes.failed;
}

pc_status value_file_class(value_file *values, int to_go, uint32_t number, stored_rows *rows,
                           class_edge edges[MOST_CLASS_EDGES], uint32_t *count, pc_error *error)
{
    record_store *store = &values->classes[to_go];
    if (!store->section) {
        char name[TABLE_NAME_BYTES];
        classes_name(to_go, name);
        TRY(records_open(values->file, name, store, error));
    }
    byte_cursor bytes;
    TRY(records_read(store, values->reader, number, &bytes, error));
    if (!class_decode(bytes, rows, edges, count))
        return section_malformed(store->section, number / store->per_block, error);
    return PC_OK;
}

void value_file_prefetch(const value_file *values, int to_go, uint32_t number)
{
    const record_store *store = &values->classes[to_go];
    if (store->section)
        section_prefetch(store->section, number / store->per_block);
}

pc_status value_file_read(value_file *values, value_address address, uint32_t *value,
                          pc_error *error)
{
    int phase = state_phase(address.to_go, address.bag, address.held);
    record_store *store = &values->rows[address.kind][phase];
    if (!store->section) {
        char name[TABLE_NAME_BYTES];
        rows_name(address.kind, phase, name);
        TRY(records_open(values->file, name, store, error));
    }
    byte_cursor bytes;
    TRY(records_read(store, values->reader, address.record, &bytes, error));
    cursor_skip_varints(&bytes, (size_t)row_place(address.bag, address.held));
    *value = (uint32_t)cursor_varint(&bytes);
    /* Later rows hold what they add to the first. */
    if (address.row > 0) {
        size_t length = (size_t)row_length(phase_bag_size(phase, address.to_go));
        cursor_skip_varints(&bytes, address.row * length - 1);
        *value += (uint32_t)cursor_varint(&bytes);
    }
    if (bytes.failed)
        return section_malformed(store->section, address.record / store->per_block, error);
    return PC_OK;
}

pc_status value_file_unit(const table *file, uint32_t *unit, pc_error *error)
{
    byte_cursor bytes = {0};
    TRY(table_note(file, "point-unit", &bytes, error));
    cursor_read(&bytes, unit, sizeof *unit);
    if (bytes.failed || *unit == 0)
        return FAIL(error, PC_ERR_CORRUPT, "%s is damaged: it has no unit of points",
                    table_path(file));
    return PC_OK;
}
