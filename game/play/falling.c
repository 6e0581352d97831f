#include "game/play/falling.h"

/* A piece appears 0.04 of a row above its first fall. */
static const double SPAWN_FRACTION = 0.96;

const int8_t t_corners[FACINGS][2] = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}};

const char *key_name(game_key pressed)
{
    static const char *const names[KEYS] = {"left", "right", "cw",   "ccw", "180",
                                            "soft", "down",  "hard", "hold"};
    return names[pressed];
}

handling handling_untimed(const rule_set *rules)
{
    handling controls = {.rules = rules, .single_steps = true};
    for (int pressed = 0; pressed < KEYS; pressed++)
        controls.ticks[pressed] = 1;
    return controls;
}

static pc_move moved(pc_move pose, int dx, int dy)
{
    pose.x = (int8_t)(pose.x + dx);
    pose.y = (int8_t)(pose.y + dy);
    pose.spin = PC_SPIN_NONE;
    return pose;
}

static bool rests(const pc_field *field, pc_move pose)
{
    return !playfield_fits(field, moved(pose, 0, -1));
}

falling_piece falling_at(pc_move pose)
{
    return (falling_piece){.pose = pose, .lowest = (int8_t)pose_bottom(pose)};
}

bool falling_spawn(const pc_field *field, pc_piece piece, bool after_clear, falling_piece *out)
{
    pc_move pose = {.piece = piece, .facing = PC_NORTH, .x = SPAWN_X, .y = SPAWN_Y};
    while (after_clear && pose.y < PC_FIELD_ROWS && !playfield_fits(field, pose))
        pose.y++;
    *out = falling_at(pose);
    return playfield_fits(field, pose);
}

static void note_lowest_row(falling_piece *piece)
{
    if (pose_bottom(piece->pose) < piece->lowest) {
        piece->lowest = (int8_t)pose_bottom(piece->pose);
        piece->ground_moves = 0;
    }
}

/* Returns the rows fallen. */
static int fall(const pc_field *field, falling_piece *piece, int most)
{
    int rows = 0;
    for (; rows < most && !rests(field, piece->pose); rows++)
        piece->pose = moved(piece->pose, 0, -1);
    note_lowest_row(piece);
    return rows;
}

void falling_wait(const handling *controls, const pc_field *field, falling_piece *piece,
                  int32_t ticks)
{
    double gravity = controls->gravity < PC_FIELD_ROWS ? controls->gravity : PC_FIELD_ROWS;
    int64_t before = (int64_t)(SPAWN_FRACTION + gravity * piece->ticks);
    piece->ticks += ticks;
    int64_t rows = (int64_t)(SPAWN_FRACTION + gravity * piece->ticks) - before;
    if (rows > 0)
        fall(field, piece, rows < PC_FIELD_ROWS ? (int)rows : PC_FIELD_ROWS);
}

int spin_after_turn(const pc_field *field, pc_move pose, bool full_spin_kick)
{
    if (pose.piece != PC_T || !rests(field, pose))
        return PC_SPIN_NONE;
    int filled = 0, front = 0;
    for (int i = 0; i < FACINGS; i++) {
        const int8_t *corner = t_corners[(pose.facing + i) % FACINGS];
        bool taken = playfield_filled(field, pose.x + corner[0], pose.y + corner[1]);
        filled += taken;
        front += taken && i < 2;
    }
    if (filled < 3)
        return PC_SPIN_NONE;
    return front == 2 || full_spin_kick ? PC_SPIN_FULL : PC_SPIN_MINI;
}

static bool turn(const rule_set *rules, const pc_field *field, pc_move *pose, int quarters)
{
    static const kick_list in_place = {.count = 1};
    pc_move turned = *pose;
    turned.facing = (uint8_t)((pose->facing + quarters) % FACINGS);
    const kick_list *list =
        rules->hard_drop_only ? &in_place : &rules->turns[pose->piece][pose->facing][turned.facing];
    for (int i = 0; i < list->count; i++) {
        pc_move kicked = moved(turned, list->kicks[i].dx, list->kicks[i].dy);
        if (playfield_fits(field, kicked)) {
            kicked.spin = (uint8_t)spin_after_turn(field, kicked, list->kicks[i].full_spin);
            *pose = kicked;
            return true;
        }
    }
    return false;
}

static bool shift_or_turn(const handling *controls, const pc_field *field, falling_piece *piece,
                          game_key pressed)
{
    pc_move pose = piece->pose;
    if (pressed == KEY_LEFT || pressed == KEY_RIGHT) {
        pose = moved(pose, pressed == KEY_LEFT ? -1 : 1, 0);
        if (!playfield_fits(field, pose))
            return false;
    } else {
        int quarters = pressed == KEY_CW ? 1 : pressed == KEY_CCW ? 3 : 2;
        if (!turn(controls->rules, field, &pose, quarters))
            return false;
    }
    if (controls->rules->hard_drop_only && pose_bottom(pose) < playfield_height(field))
        return false;
    if (controls->ground_moves && rests(field, piece->pose)) {
        if (piece->ground_moves >= controls->ground_moves)
            return false;
        piece->ground_moves++;
    }
    piece->pose = pose;
    note_lowest_row(piece);
    return true;
}

bool falling_press(const handling *controls, const pc_field *field, falling_piece *piece,
                   game_key pressed)
{
    if (pressed == KEY_HARD_DROP) {
        piece->hard = (uint8_t)fall(field, piece, PC_FIELD_ROWS);
        return true;
    }
    if (pressed != KEY_SOFT_DROP && pressed != KEY_DOWN)
        return shift_or_turn(controls, field, piece, pressed);
    if (controls->rules->hard_drop_only || (pressed == KEY_DOWN && !controls->single_steps))
        return false;
    int rows = fall(field, piece, pressed == KEY_DOWN ? 1 : PC_FIELD_ROWS);
    piece->soft = (uint8_t)(piece->soft + rows);
    return rows > 0;
}
