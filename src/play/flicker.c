#include "play/flicker.h"

#include "play/play.h"

enum {
    PAGES = 2,
    MOST_PLANES = 4,
    MOST_PIXELS_PER_BYTE = 8,
    SPRITE = 0x80, /* marks a pen in a view */
    REACH = 2,     /* of a cluster, so that it spans the gaps of the scanline style */
    LONGEST_UPDATE_FRAMES = 64,
    MOST_LISTED = 20,
};

typedef struct {
    uint8_t *pens;    /* at the last whole moment */
    uint8_t *scenery; /* what code other than bs_update has drawn */
} Page;

struct FlickerChecker {
    const Bitmap *bitmap;
    int area;
    int entry; /* of bs_update */
    uint8_t pen_parts[MOST_PLANES][256][MOST_PIXELS_PER_BYTE];
    Page pages[PAGES];
    GPtrArray *views;    /* the page on show at each whole moment around the pictures */
    GPtrArray *pictures; /* that the beam showed, and that are not yet judged */
    int frames_judged;
    GArray *found;
};

/* A pen is the sum of a part from each plane. */
static void tabulate_pens(FlickerChecker *checker, int pen_count)
{
    const Bitmap *bitmap = checker->bitmap;
    for (int plane = 0; plane < bitmap->planes; plane++)
        for (int position = 0; position < bitmap->pixels_per_byte; position++)
            for (int pen = pen_count - 1; pen >= 0; pen--)
                for (int byte = 0; byte < 256; byte++)
                    if ((byte & bitmap->pixel_mask(position)) ==
                        bitmap->pen_bits(pen, plane, position))
                        checker->pen_parts[plane][byte][position] = pen;
}

static uint8_t *decode(const FlickerChecker *checker, const uint8_t *block)
{
    const Bitmap *bitmap = checker->bitmap;
    uint8_t *pens = g_malloc0(checker->area);
    int per_byte = bitmap->pixels_per_byte, columns = bitmap->size.width / per_byte;
    for (int plane = 0; plane < bitmap->planes; plane++) {
        for (int cell = 0; cell < checker->area / per_byte; cell++) {
            uint8_t byte = block[bitmap_offset(bitmap, cell % columns, cell / columns, plane)];
            for (int position = 0; byte && position < per_byte; position++)
                pens[cell * per_byte + position] |= checker->pen_parts[plane][byte][position];
        }
    }
    return pens;
}

/* Notes a whole moment. `updated` says whether bs_update made the changes since the last one. */
static void take_view(FlickerChecker *checker, const Emulator *emulator, bool updated)
{
    int shown = emulator->machine->hardware->shown_address(emulator);
    uint8_t *view = g_malloc0(checker->area);
    for (int index = 0; index < PAGES; index++) {
        Page *page = &checker->pages[index];
        int address = checker->bitmap->blocks[index];
        g_autofree uint8_t *before = page->pens;
        page->pens = decode(checker, emulator->memory + address);
        for (int i = 0; !updated && i < checker->area; i++)
            if (page->pens[i] != before[i])
                page->scenery[i] = page->pens[i];
        for (int i = 0; address == shown && i < checker->area; i++)
            view[i] = page->pens[i] | (page->pens[i] != page->scenery[i] ? SPRITE : 0);
    }
    g_ptr_array_add(checker->views, view);
}

/* Moves the pixels that are joined to `first` from `unclaimed` to `cluster`. Returns their box. */
static Rect gather(Size size, uint8_t *unclaimed, int first, GArray *cluster)
{
    Point least = {size.width, size.height}, most = {0, 0};
    g_array_append_val(g_array_set_size(cluster, 0), first);
    unclaimed[first] = false;
    for (guint next = 0; next < cluster->len; next++) {
        int pixel = g_array_index(cluster, int, next);
        Point at = {pixel % size.width, pixel / size.width};
        least = (Point){MIN(least.x, at.x), MIN(least.y, at.y)};
        most = (Point){MAX(most.x, at.x), MAX(most.y, at.y)};
        for (int y = MAX(at.y - REACH, 0); y <= MIN(at.y + REACH, size.height - 1); y++) {
            for (int x = MAX(at.x - REACH, 0); x <= MIN(at.x + REACH, size.width - 1); x++) {
                int neighbour = y * size.width + x;
                if (unclaimed[neighbour])
                    g_array_append_val(cluster, neighbour);
                unclaimed[neighbour] = false;
            }
        }
    }
    return (Rect){least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

static bool is_whole(const GPtrArray *views, const uint8_t *picture, const GArray *cluster)
{
    const int *pixels = &g_array_index(cluster, int, 0);
    for (guint index = 0; index < views->len; index++) {
        const uint8_t *view = views->pdata[index];
        guint i = 0;
        while (i < cluster->len && picture[pixels[i]] == (view[pixels[i]] & ~SPRITE))
            i++;
        if (i == cluster->len)
            return true;
    }
    return false;
}

static void judge(FlickerChecker *checker, const uint8_t *picture)
{
    g_autofree uint8_t *unclaimed = g_malloc0(checker->area);
    for (guint index = 0; index < checker->views->len; index++) {
        const uint8_t *view = checker->views->pdata[index];
        for (int i = 0; i < checker->area; i++)
            unclaimed[i] |= view[i] & SPRITE;
    }
    g_autoptr(GArray) cluster = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < checker->area; i++) {
        if (!unclaimed[i])
            continue;
        Flicker flicker = {checker->frames_judged,
                           gather(checker->bitmap->size, unclaimed, i, cluster)};
        if (!is_whole(checker->views, picture, cluster))
            g_array_append_val(checker->found, flicker);
    }
    checker->frames_judged++;
}

/* The last `kept` views bear on the next picture too. */
static void judge_pictures(FlickerChecker *checker, guint kept)
{
    for (guint i = 0; i < checker->pictures->len; i++)
        judge(checker, checker->pictures->pdata[i]);
    g_ptr_array_set_size(checker->pictures, 0);
    g_ptr_array_remove_range(checker->views, 0, checker->views->len - kept);
}

static void on_reached(Emulator *emulator, void *context)
{
    FlickerChecker *checker = context;
    bool returned = emulator->watch.address != checker->entry;
    emulator->watch.address = returned ? checker->entry : play_return_address(emulator);
    take_view(checker, emulator, returned);
    if (returned && checker->pictures->len > 0)
        judge_pictures(checker, 2);
}

void flicker_note_frame(FlickerChecker *checker, const Emulator *emulator)
{
    g_ptr_array_add(checker->pictures,
                    g_memdup2(emulator->machine->hardware->picture(emulator), checker->area));
    bool updating = emulator->watch.address != checker->entry;
    if (!updating)
        take_view(checker, emulator, false);
    if (!updating || checker->pictures->len == LONGEST_UPDATE_FRAMES)
        judge_pictures(checker, 1);
}

static bool can_check(const Build *build, GError **error)
{
    if (!build)
        return fail(error, FAULT_USAGE, "an image has no symbols to check it by; name the project");
    if (!build->machine->bitmap || !build->machine->hardware->shown_address)
        return fail(error, FAULT_USAGE, "flicker cannot be checked on the %s",
                    build->machine->name);
    return program_has(build->program, "bs_update") ||
           fail(error, FAULT_USAGE, "the project has no sprites that could flicker");
}

FlickerChecker *flicker_checker_new(const Build *build, Emulator *emulator, GError **error)
{
    if (!can_check(build, error))
        return NULL;
    FlickerChecker *checker = g_new0(FlickerChecker, 1);
    checker->bitmap = build->machine->bitmap;
    checker->area = checker->bitmap->size.width * checker->bitmap->size.height;
    checker->entry = program_symbol(build->program, "bs_update");
    checker->views = g_ptr_array_new_with_free_func(g_free);
    checker->pictures = g_ptr_array_new_with_free_func(g_free);
    checker->found = g_array_new(FALSE, FALSE, sizeof(Flicker));
    for (int i = 0; i < PAGES; i++)
        checker->pages[i] = (Page){g_malloc0(checker->area), g_malloc0(checker->area)};
    tabulate_pens(checker, build->machine->pen_count);
    take_view(checker, emulator, false);
    emulator->watch = (Watch){checker->entry, on_reached, checker};
    return checker;
}

void flicker_checker_free(FlickerChecker *checker)
{
    for (int i = 0; i < PAGES; i++) {
        g_free(checker->pages[i].pens);
        g_free(checker->pages[i].scenery);
    }
    g_ptr_array_unref(checker->views);
    g_ptr_array_unref(checker->pictures);
    g_array_unref(checker->found);
    g_free(checker);
}

GString *flicker_summary(const FlickerChecker *checker)
{
    GString *text = g_string_new(NULL);
    int frames = 0, last_frame = -1;
    for (guint i = 0; i < checker->found->len; i++) {
        Flicker flicker = g_array_index(checker->found, Flicker, i);
        frames += flicker.frame != last_frame;
        last_frame = flicker.frame;
        if (i < MOST_LISTED)
            g_string_append_printf(text, "frame %d: half drawn or missing at (%d, %d), %dx%d\n",
                                   flicker.frame, flicker.box.x, flicker.box.y, flicker.box.width,
                                   flicker.box.height);
    }
    if (checker->found->len > MOST_LISTED)
        g_string_append_printf(text, "and %u more\n", checker->found->len - MOST_LISTED);
    g_string_append_printf(text, "flicker in %d of %d frames\n", frames, checker->frames_judged);
    return text;
}
