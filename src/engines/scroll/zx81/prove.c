/* After every call the picture in memory is held against the reference. That reading of memory is
 * itself held against the real display driver, often enough to meet every state that it has. */
#include <string.h>

#include "engines/scroll/zx81/engine.h"
#include "engines/scroll/zx81/methods.h"

enum {
    /* Every place of the display pointer, and of smooth motion's ring, comes within so many steps.
     */
    HALF_STEPS_DRIVEN = 50,
    SMOOTH_STEPS_DRIVEN = 260,
    DRIVEN_EVERY = 251,
    WANDERS = 12,
    CALLS_PER_WANDER = 60,
    LONGEST_LEAP = 5,
};

typedef struct {
    Build *build;
    const Scroll *scroll;
    ScrollReference *reference;
    Zx81Rig *rig;
    GRand *random;
    Tally *steps;
    int map, position;
    bool sweeping;
    int64_t cases;
    int view,
        list; /* for smooth motion: the address of smooth_view, and where a view of 0 points */
} Proof;

static int smooth_list_origin(const Program *program)
{
    return program_symbol(program, "smooth_list") -
           program_symbol(program, "smooth_view_origin") / 2;
}

static int smooth_row(const Zx81Rig *rig, int list_origin, int view, int line)
{
    return zx81_rig_word(rig, (uint16_t)(list_origin + (view + line) / 4 * 2)) % ZX81_RAM_END;
}

static void read_smooth(const Build *build, const Scroll *scroll, const Zx81Rig *rig,
                        Screen *screen)
{
    const uint8_t *memory = zx81_rig_memory(rig);
    Rect window = scroll->window;
    int panel = program_symbol(build->program, "smooth_panel");
    for (int i = 0; i < ZX81_ROWS * ZX81_COLUMNS; i++) {
        int column = i % ZX81_COLUMNS, row = i / ZX81_COLUMNS;
        if (!rect_holds(window, column, row))
            screen_put_cell(screen, column, row,
                            scroll_is_gutter(scroll, column, row)
                                ? 0
                                : memory[panel + smooth_panel_offset(scroll, column, row)]);
    }
    int view = zx81_rig_word(rig, program_symbol(build->program, "smooth_view"));
    int list = smooth_list_origin(build->program);
    for (int y = 0; y < window.height * ZX81_CELL; y++) {
        const uint8_t *codes = memory + smooth_row(rig, list, view, y);
        uint8_t *line = &screen->lines[window.y * ZX81_CELL + y][window.x];
        if (y > 0 && (view + y) % 4 != 0) {
            memcpy(line, line - ZX81_COLUMNS, window.width);
            continue;
        }
        /* Any other code would not look the same on every line, and gets pixels that no map has. */
        for (int x = 0; x < window.width; x++)
            line[x] = codes[x] == 0      ? 0
                      : codes[x] == 0x05 ? 0xf0
                      : codes[x] == 0x85 ? 0x0f
                      : codes[x] == 0x80 ? 0xff
                                         : 0x5a;
    }
}

static bool read_file(const Zx81Rig *rig, int address, Screen *screen, GError **error)
{
    const uint8_t *file = zx81_rig_memory(rig) + address % ZX81_RAM_END;
    for (int i = 0; i < ZX81_FILE_BYTES; i++) {
        bool ends_row = i % ZX81_STRIDE == 0;
        if (ends_row ? file[i] != ZX81_HALT : file[i] & 0x40)
            return fail(error, FAULT_OURS, "byte %d of the display file is $%02x", i, file[i]);
        if (!ends_row)
            screen_put_cell(screen, i % ZX81_STRIDE - 1, i / ZX81_STRIDE, file[i]);
    }
    return true;
}

static bool is_shown(const Zx81Rig *rig, int address, const void *context)
{
    const Proof *proof = context;
    if (proof->scroll->motion == MOTION_HALF_CELL)
        return (unsigned)(address - zx81_rig_word(rig, ZX81_D_FILE)) < ZX81_FILE_BYTES;
    Rect window = proof->scroll->window;
    int view = zx81_rig_word(rig, proof->view), lines = window.height * ZX81_CELL;
    for (int y = 0; y < lines + 3; y += 4)
        if ((unsigned)(address - smooth_row(rig, proof->list, view, MIN(y, lines - 1))) <
            (unsigned)window.width)
            return true;
    return false;
}

bool zx81_check_screen(const Build *build, Zx81Rig *rig, const Screen *wanted, bool driven,
                       GError **error)
{
    Screen shown;
    int driver = zx81_rig_word(rig, program_symbol(build->program, "zx81_next_picture") + 2);
    if (driver != program_symbol(build->program, "zx81_picture"))
        read_smooth(build, zx81_scroll_of(build), rig, &shown);
    else if (!read_file(rig, zx81_rig_word(rig, ZX81_D_FILE), &shown, error))
        return false;
    if (!screen_compare(&shown, wanted, error))
        return false;
    if (!driven)
        return true;
    const uint8_t *pens = zx81_rig_picture(rig, error);
    if (pens)
        screen_from_pens(&shown, pens);
    return pens && screen_compare(&shown, wanted, error);
}

static int last_position(const Proof *proof)
{
    return scroll_last_position(proof->scroll, &proof->scroll->maps[proof->map]);
}

/* Half of the queries fall near the window, and the rest anywhere in or just beyond the map. */
static bool check_query(Proof *proof, bool near, GError **error)
{
    const Scroll *scroll = proof->scroll;
    int top = proof->position / scroll_steps_per_half(scroll);
    int x = g_rand_int_range(proof->random, 0, 2 * scroll->window.width + 1);
    int y =
        near ? g_rand_int_range(proof->random, MAX(0, top - 2), top + 2 * scroll->window.height + 2)
             : g_rand_int_range(proof->random, 0, scroll->maps[proof->map].height + 2);
    Z80Arguments arguments = {.a = x, .de = y};
    if (!zx81_rig_call(proof->rig, "bs_map_at", &arguments, NULL, error))
        return false;
    int wanted = scroll_reference_at(proof->reference, proof->map, x, y);
    return arguments.a == wanted ||
           fail(error, FAULT_OURS, "bs_map_at(%d, %d) is %d, not %d", x, y, arguments.a, wanted);
}

static bool check(Proof *proof, bool driven, GError **error)
{
    Z80Arguments result = {0};
    proof->cases++;
    Screen wanted;
    scroll_reference_draw(proof->reference, proof->map, proof->position, &wanted);
    bool sound =
        zx81_check_screen(proof->build, proof->rig, &wanted,
                          driven || proof->cases % DRIVEN_EVERY == 0, error) &&
        zx81_rig_call(proof->rig, "bs_scroll_y", &result, NULL, error) &&
        (result.de == proof->position || fail(error, FAULT_OURS, "bs_scroll_y is %d", result.de)) &&
        check_query(proof, true, error);
    if (!sound)
        g_prefix_error(error, "at position %d of '%s', ", proof->position,
                       proof->scroll->maps[proof->map].name);
    return sound;
}

static bool scroll_by(Proof *proof, int dy, bool driven, GError **error)
{
    int cycles = 0, position = scroll_moved(proof->scroll, &proof->scroll->maps[proof->map],
                                            proof->position, dy);
    if (!zx81_rig_call(proof->rig, "bs_scroll", &(Z80Arguments){.a = dy}, &cycles, error))
        return false;
    /* Reversals are cheap, so the many that the proof makes would flatter the mean. */
    if (ABS(dy) == 1 && proof->sweeping && position != proof->position)
        tally_add(proof->steps, cycles, 1);
    else if (ABS(dy) == 1)
        proof->steps->worst = MAX(proof->steps->worst, cycles);
    proof->position = position;
    return check(proof, driven, error);
}

/* What smooth motion's ring shows during a jump must be the picture from before it. */
static bool check_freeze(Proof *proof, GError **error)
{
    if (proof->scroll->jumps_blank || !program_has(proof->build->program, "smooth_freeze"))
        return true;
    Screen wanted;
    scroll_reference_draw(proof->reference, proof->map, proof->position, &wanted);
    uint8_t *view = zx81_rig_memory(proof->rig) + proof->view, before[] = {view[0], view[1]};
    bool sound = zx81_rig_call(proof->rig, "smooth_freeze", &(Z80Arguments){0}, NULL, error) &&
                 zx81_check_screen(proof->build, proof->rig, &wanted, true, error);
    memcpy(view, before, sizeof before);
    return sound;
}

static bool jump(Proof *proof, int map, int position, GError **error)
{
    if (!check_freeze(proof, error))
        return false;
    const char *entry = map == proof->map ? "bs_scroll_to" : "bs_scroll_map";
    Z80Arguments arguments = {.a = map, .de = position, .hl = position};
    proof->map = map;
    int last = last_position(proof);
    proof->position = proof->scroll->loops && position >= last ? 0 : CLAMP(position, 0, last);
    return zx81_rig_call(proof->rig, entry, &arguments, NULL, error) && check(proof, true, error);
}

/* From end to end and a little beyond. With `dithers`, it reverses twice at every position. */
static bool sweep(Proof *proof, int dy, bool dithers, GError **error)
{
    int to_drive = proof->scroll->motion == MOTION_SMOOTH ? SMOOTH_STEPS_DRIVEN : HALF_STEPS_DRIVEN;
    proof->sweeping = !dithers;
    for (int i = 0; i < last_position(proof) + 2; i++) {
        bool driven = !dithers && dy > 0 && proof->map == 0 && i < to_drive;
        if (!scroll_by(proof, dy, driven, error) ||
            (dithers &&
             !(scroll_by(proof, dy, false, error) && scroll_by(proof, -dy, false, error))))
            return false;
    }
    return true;
}

static bool wander(Proof *proof, GError **error)
{
    int map = g_rand_int_range(proof->random, 0, proof->scroll->map_count);
    int last = scroll_last_position(proof->scroll, &proof->scroll->maps[map]);
    if (!jump(proof, map, g_rand_int_range(proof->random, -last / 8 - 2, last + last / 8 + 2),
              error))
        return false;
    for (int i = 0; i < CALLS_PER_WANDER; i++)
        if (!scroll_by(proof, g_rand_int_range(proof->random, -LONGEST_LEAP, LONGEST_LEAP + 1),
                       false, error))
            return false;
    return check_query(proof, false, error) && scroll_by(proof, INT8_MAX, false, error) &&
           scroll_by(proof, INT8_MIN, false, error);
}

static bool run(Proof *proof, GError **error)
{
    if (!check(proof, true, error))
        return false;
    for (int map = 0; map < proof->scroll->map_count; map++)
        if (!jump(proof, map, 0, error) || !sweep(proof, 1, false, error) ||
            !sweep(proof, -1, false, error) || !sweep(proof, 1, true, error))
            return false;
    for (int i = 0; i < WANDERS; i++)
        if (!wander(proof, error))
            return false;
    return true;
}

bool zx81_prove_scroll(Build *build, const Scroll *scroll, Tally *steps, GError **error)
{
    g_autoptr(Zx81Rig) rig = zx81_rig_new(build, error);
    if (!rig)
        return false;
    g_autoptr(ScrollReference) reference = scroll_reference_new(scroll);
    g_autoptr(GRand) random = g_rand_new_with_seed(81);
    Proof proof = {build, scroll, reference, rig, random, steps, .map = 0};
    if (scroll->motion == MOTION_SMOOTH) {
        proof.view = program_symbol(build->program, "smooth_view");
        proof.list = smooth_list_origin(build->program);
    }
    zx81_rig_forbid_tearing(rig, is_shown, &proof);
    if (!run(&proof, error))
        return false;
    report_add_cases(build->report, proof.cases);
    return true;
}
