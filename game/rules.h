/* A rule set: how pieces turn. */
#ifndef GAME_RULES_H
#define GAME_RULES_H

#include "game/piece.h"

enum { MAX_KICKS = 16, MAX_KICK_OFFSET = 4, RULES_NAME_BYTES = 48 };

/* Moves the centre after a pure turn about it; y points up. */
typedef struct {
    int8_t dx, dy;
    bool full_spin; /* makes a mini T-spin a full one */
} kick;

/* The first kick that fits is taken. With none listed, the turn does not exist. */
typedef struct {
    uint8_t count;
    kick kicks[MAX_KICKS];
} kick_list;

typedef struct {
    char name[RULES_NAME_BYTES];
    uint64_t hash;       /* of the definition, not the name */
    bool hard_drop_only; /* any column and facing above the stack, then a straight fall */
    bool half_turns;
    kick_list turns[PC_PIECES][FACINGS][FACINGS]; /* [piece][from][to] */
} rule_set;

#endif
