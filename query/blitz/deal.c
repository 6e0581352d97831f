/* TETR.IO's randomiser: bags shuffled by the Park-Miller generator. */
#include <string.h>

#include "pcbase/blitz.h"

static const int64_t MODULUS = 2147483647, MULTIPLIER = 16807;

static void shuffle(int64_t *state, pc_piece bag[PC_PIECES])
{
    static const pc_piece unshuffled[PC_PIECES] = {PC_Z, PC_L, PC_O, PC_S, PC_I, PC_J, PC_T};
    memcpy(bag, unshuffled, sizeof unshuffled);
    for (int i = PC_PIECES - 1; i > 0; i--) {
        *state = *state * MULTIPLIER % MODULUS;
        int j = (int)((double)(*state - 1) / (double)(MODULUS - 1) * (i + 1));
        pc_piece swapped = bag[i];
        bag[i] = bag[j];
        bag[j] = swapped;
    }
}

void pc_blitz_deal(int64_t seed, bool no_szo, pc_piece *queue, size_t count)
{
    int64_t state = seed % MODULUS;
    if (state <= 0)
        state += MODULUS - 1;
    pc_piece bag[PC_PIECES];
    for (size_t i = 0; i < count; i++) {
        if (i % PC_PIECES == 0)
            shuffle(&state, bag);
        while (i == 0 && no_szo && (bag[0] == PC_S || bag[0] == PC_Z || bag[0] == PC_O)) {
            pc_piece first = bag[0];
            memmove(bag, bag + 1, PC_PIECES - 1);
            bag[PC_PIECES - 1] = first;
        }
        queue[i] = bag[i % PC_PIECES];
    }
}
