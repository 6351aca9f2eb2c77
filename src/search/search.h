/* The store search: "put these bytes, under these masks, at these offsets" to the cheapest Z80 code
 * that a bounded effort finds. It is a pure function of its request.
 *
 * The code starts with HL at the anchor, from which offsets count, and may spoil AF, BC, DE, HL
 * and SP. */
#pragma once

#include "base/cache.h"
#include "search/routine.h"

/* The byte becomes (under & keep) | value. */
typedef struct {
    int16_t offset; /* within its plane */
    int16_t row;
    uint8_t plane;
    uint8_t keep, value;
    bool optional; /* it holds `value` already, so PUSH may write it too */
} Store;

enum { MOST_PLANES = 2, UNKNOWN = -1 };

typedef struct {
    int screen;       /* the address of the first plane; only its top three bits matter */
    int plane_stride; /* a power of two */
    /* Where the bytes under a mask come from: `screen` itself, or a clean copy whose address
     * differs in its top bits. */
    int under;
    /* Which page is drawn is not known here: the byte at `bs_under_xor` then leads from H on the
     * screen to H in the clean copy, and back. */
    gboolean paged; /* not bool, so that the cache sees no padding */
} Surface;

typedef struct {
    GArray *stores; /* by row, then plane, then offset */
    Surface surface;
    /* The low bytes that the anchor can have. Where none of them carries, INC L serves. */
    bool anchor_low[256];
    bool keeps_sp; /* for code that runs with interrupts on; `under` must be `screen` */
    int bc;        /* what BC holds at the start, or UNKNOWN */
} Request;

/* `width` is the effort: how many partial routines are kept after each store. */
Routine *search_stores(const Request *request, const OpCosts *costs, int width);

/* Searches many requests on all cores, sharing `effort` (the sum of width times stores) among
 * them. Returns a Routine for each. What is in the cache is not searched again. */
GPtrArray *search_all(const GPtrArray *requests, const OpCosts *costs, int effort, int threads,
                      Cache *cache);

Request *request_new(Surface surface);
void request_free(Request *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)

/* Whether two requests ask for the same stores. */
bool requests_match(const Request *a, const Request *b);
