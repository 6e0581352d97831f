#include "tools/cli/preview/tree_files.h"
#include "tools/cli/preview/wording.h"

static int append_text(const char *text, size_t size, void *out)
{
    buffer_append(out, text, size);
    return 0;
}

/* Writes an object but for its closing brace, and releases it. The tree is never whole in Jansson's
 * form, which is twenty times the size of its text. */
static void open_object(json_t *object, byte_buffer *out)
{
    if (json_dump_callback(object, append_text, out, JSON_COMPACT) != 0)
        out->failed = true;
    else if (!out->failed)
        out->size--;
    json_decref(object);
}

static json_t *step_members(const decision_tree *tree, const pc_step *step)
{
    int rows;
    picture image = standing_picture(step->board, &rows);
    char field[PICTURE_TEXT_BYTES];
    picture_text(&image, field);
    json_t *object = json_pack("{s:s,s:i,s:s,s:s}", "field", field, "lines", rows, "held",
                               queue_phrase(&step->held, 1).text, "queue",
                               queue_phrase(step->queue, step->queue_length).text);
    value_to_json(object, step->value, tree->objective);
    json_object_set_new(object, "move", move_to_json(step->move));
    return object;
}

static void write_step(const decision_tree *tree, const pc_step *step, byte_buffer *out)
{
    open_object(step_members(tree, step), out);
    buffer_printf(out, ",\"next\":{");
    const char *comma = "";
    for (int piece = 0; piece <= PC_NO_PIECE; piece++) {
        if (!step->next[piece])
            continue;
        buffer_printf(out, "%s\"%c\":", comma, piece_letter(piece));
        write_step(tree, &tree->steps[step->next[piece]], out);
        comma = ",";
    }
    buffer_printf(out, "}}");
}

void tree_to_json(const decision_tree *tree, byte_buffer *out)
{
    open_object(json_pack("{s:s,s:i,s:s}", "rules", tree->rules, "lines", tree->steps->board.lines,
                          "objective", objective_names[tree->objective]),
                out);
    buffer_printf(out, ",\"tree\":");
    write_step(tree, tree->steps, out);
    buffer_printf(out, "}\n");
}
