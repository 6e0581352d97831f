#ifndef QUERY_PREVIEW_PAGES_H
#define QUERY_PREVIEW_PAGES_H

#include <stddef.h>

/* For zeroed memory that will be read before it is written, as a hash table is. A fresh page would
 * otherwise fault twice, and the second fault interrupts every other thread. */
static inline void touch_pages(void *zeroed, size_t bytes)
{
    enum { PAGE_BYTES = 4096 };
    for (size_t at = 0; at < bytes; at += PAGE_BYTES)
        ((volatile char *)zeroed)[at] = 0;
}

#endif
