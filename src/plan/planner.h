/* Picks the fastest set of variants that fits a number of bytes. It knows nothing of what the code
 * does.
 *
 * An asset is compiled in exactly one of its variants. Assets belong to families, and a family is
 * built with one of its kits: routines that its members share and pay for once. A variant says
 * which kits it can work with. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_KITS = 8 };
#define ANY_KIT (~0U)

typedef struct {
    int bytes;
    int64_t cycles; /* weighted by how often it runs */
    unsigned kits;  /* bit n is set if it works with kit n */
    int tag;        /* the engine's own name for it */
} Variant;

typedef struct {
    GArray *variants;
    Variant chosen;
} Asset;

typedef struct {
    int kit_count;
    int kit_bytes[MOST_KITS];
    GPtrArray *assets;
    int chosen_kit;
} Family;

typedef struct {
    int bytes;
    int64_t cycles;
} PlanPoint;

typedef struct {
    GPtrArray *families;
    int allowed;      /* the bytes that plan_choose was given */
    PlanPoint choice; /* and what it made of them */
    /* Set this to have plan_choose look at more bytes than it may use, for the sake of `curve`. It
     * lowers it where that would take long. */
    int horizon;
    GArray *curve; /* the PlanPoint of each plan that is faster than all smaller ones, by size */
} Plan;

Plan *plan_new(void);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* The plan owns what these return. A new family has one kit, of no bytes. */
Family *plan_add_family(Plan *plan);
Asset *family_add_asset(Family *family);
void asset_offer(Asset *asset, Variant variant);

int plan_least_bytes(const Plan *plan);

/* Fills in `chosen` and `chosen_kit`. The choice is exact, so more bytes are never slower.
 * `bytes` must be at least plan_least_bytes. */
void plan_choose(Plan *plan, int bytes);

int plan_chosen_bytes(const Plan *plan);
