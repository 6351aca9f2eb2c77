#include "search/beam.h"

#include <string.h>

enum {
    LEVELS = LONGEST_LEAP + 1,    /* only so many are open at once, so they take turns */
    MARGIN = 32 * COST_PER_CYCLE, /* a draft this far behind the best will not catch up */
    CROWDING = 3,                 /* a level is thinned when it holds this many widths */
};

typedef struct {
    Draft *drafts;
    int count;
    int best, cutoff;
    uint16_t *index; /* a hash table of positions in `drafts`, counted from 1 */
} Level;

typedef struct {
    Op op;
    int previous;
} Event;

struct Beam {
    int width;
    unsigned index_size;
    Level levels[LEVELS];
    Draft *taken;
    GArray *record; /* of Event: the ops of all survivors, sharing their beginnings */
};

static void level_reset(const Beam *beam, Level *level)
{
    level->count = 0;
    level->best = level->cutoff = G_MAXINT;
    if (level->index)
        memset(level->index, 0, beam->index_size * sizeof *level->index);
}

Beam *beam_new(int width)
{
    Beam *beam = g_new0(Beam, 1);
    beam->width = width;
    beam->index_size = 2U << g_bit_storage(width * CROWDING);
    beam->taken = g_new(Draft, width);
    beam->record = g_array_new(FALSE, FALSE, sizeof(Event));
    for (int i = 0; i < LEVELS; i++)
        level_reset(beam, &beam->levels[i]);
    return beam;
}

void beam_free(Beam *beam)
{
    for (int i = 0; i < LEVELS; i++) {
        g_free(beam->levels[i].drafts);
        g_free(beam->levels[i].index);
    }
    g_array_unref(beam->record);
    g_free(beam->taken);
    g_free(beam);
}

int beam_cutoff(const Beam *beam, int done)
{
    return beam->levels[done % LEVELS].cutoff;
}

static uint16_t *find_entry(const Beam *beam, const Level *level, const Situation *situation)
{
    uint64_t words[3];
    G_STATIC_ASSERT(sizeof words == sizeof *situation);
    memcpy(words, situation, sizeof words);
    const uint64_t odd = 0x9e3779b97f4a7c15;
    unsigned at = ((words[0] * odd ^ words[1]) * odd ^ words[2]) * odd >> 40;
    for (;; at++) {
        uint16_t *entry = &level->index[at & (beam->index_size - 1)];
        if (!*entry || memcmp(&level->drafts[*entry - 1].now, situation, sizeof *situation) == 0)
            return entry;
    }
}

/* Sorts the best `width` drafts into `sorted` by counting, which keeps equal ones in order. */
static int select_best(const Beam *beam, const Level *level, Draft *sorted)
{
    int starts[MARGIN + 1] = {0};
    for (int i = 0; i < level->count; i++)
        if (level->drafts[i].score - level->best < MARGIN)
            starts[level->drafts[i].score - level->best + 1]++;
    for (int behind = 0; behind < MARGIN; behind++)
        starts[behind + 1] += starts[behind];
    int count = MIN(starts[MARGIN], beam->width);
    for (int i = 0; i < level->count; i++) {
        int behind = level->drafts[i].score - level->best;
        if (behind < MARGIN && starts[behind] < count)
            sorted[starts[behind]++] = level->drafts[i];
    }
    return count;
}

static void thin(const Beam *beam, Level *level)
{
    Draft *spare = level->drafts + beam->width * CROWDING;
    level->count = select_best(beam, level, spare);
    memcpy(level->drafts, spare, level->count * sizeof *spare);
    if (level->count == beam->width)
        level->cutoff = spare[level->count - 1].score;
    memset(level->index, 0, beam->index_size * sizeof *level->index);
    for (int i = 0; i < level->count; i++)
        *find_entry(beam, level, &level->drafts[i].now) = i + 1;
}

void beam_offer(Beam *beam, int done, const Draft *draft)
{
    Level *level = &beam->levels[done % LEVELS];
    if (draft->score >= level->cutoff)
        return;
    if (!level->drafts) {
        level->drafts = g_new(Draft, beam->width * (CROWDING + 1));
        level->index = g_new0(uint16_t, beam->index_size);
    }
    uint16_t *entry = find_entry(beam, level, &draft->now);
    if (!*entry)
        *entry = ++level->count;
    else if (level->drafts[*entry - 1].cost <= draft->cost)
        return;
    level->drafts[*entry - 1] = *draft;
    level->best = MIN(level->best, draft->score);
    level->cutoff = MIN(level->cutoff, level->best + MARGIN);
    if (level->count == beam->width * CROWDING)
        thin(beam, level);
}

const Draft *beam_take(Beam *beam, int done, int *count)
{
    Level *level = &beam->levels[done % LEVELS];
    *count = select_best(beam, level, beam->taken);
    level_reset(beam, level);
    for (Draft *draft = beam->taken; draft < beam->taken + *count; draft++) {
        int first = beam->record->len;
        g_array_set_size(beam->record, first + draft->fresh_count);
        for (int i = 0; i < draft->fresh_count; i++) {
            g_array_index(beam->record, Event, first + i) =
                (Event){draft->fresh[i], draft->history};
            draft->history = first + i + 1;
        }
        draft->fresh_count = 0;
    }
    return beam->taken;
}

void beam_recall(const Beam *beam, const Draft *draft, GArray *ops)
{
    const Event *events = (const Event *)beam->record->data;
    int count = 0;
    for (int at = draft->history; at; at = events[at - 1].previous)
        count++;
    g_array_set_size(ops, count);
    for (int at = draft->history; at; at = events[at - 1].previous)
        g_array_index(ops, Op, --count) = events[at - 1].op;
}
