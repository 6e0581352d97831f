/* Whole numbers as people and their programs write them. */
#ifndef GAME_SUPPORT_WHOLE_NUMBER_H
#define GAME_SUPPORT_WHOLE_NUMBER_H

#include <errno.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Spreadsheets and data frames write 4 as "4.0" or "4E+00". A point before exactly three digits
 * may part thousands, so it is refused. */
static inline bool whole_number_parse(const char *text, int64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoll(text, &end, 10);
    bool thousands = *end == '.' && strspn(end + 1, "0123456789") == 3 && !end[4];
    if (end != text && *end && strchr(".eE", *end) && !thousands) {
        char *real_end;
        double real = strtod(text, &real_end);
        if (fabs(real) < 0x1p53 && real == floor(real)) {
            *number = (int64_t)real;
            end = real_end;
        }
    }
    return !errno && end != text && !*end;
}

#endif
