#include "engines/text/zx81/engine.h"

#include <string.h>

#include "asm/source.h"
#include "engines/scroll/zx81/engine.h"
#include "engines/scroll/zx81/methods.h"

enum {
    TRIALS = 300,
    DRIVEN_EVERY = 100,
    LONGEST_TRIAL = 12,
    MOST_DIGITS = 5,
    STRING_AT = ZX81_STACK
};

static const Call calls[] = {
    {"void", "bs_print", "uint8_t column, uint8_t row, const char *text",
     "Prints a string, as far as the edge of its field."},
    {"void", "bs_number", "uint8_t column, uint8_t row, uint16_t value, uint8_t digits",
     "Prints the last digits of a number, with leading zeros."},
    {"void", "bs_gauge", "uint8_t column, uint8_t row, uint8_t cells, uint8_t level",
     "Draws a bar to the right. The level counts half cells."},
    {"void", "bs_gauge_up", "uint8_t column, uint8_t row, uint8_t cells, uint8_t level",
     "Draws a bar upwards."},
    {"void", "bs_font", "uint8_t font",
     "Chooses BS_FONT_NORMAL, as at the start, or BS_FONT_INVERSE."},
    {0},
};

static void *load(Build *build, const Node *settings, GError **error)
{
    if (g_strcmp0(settings->text, "rom") != 0) {
        fail_at(error, settings->place,
                "a ZX81 can only show the font in its ROM; write 'fonts: rom'");
        return NULL;
    }
    api_add_calls(build->api, calls);
    api_add_constant(build->api, 0, "BS_FONT_NORMAL");
    api_add_constant(build->api, 1, "BS_FONT_INVERSE");
    return build;
}

static bool offer(void *state G_GNUC_UNUSED, Build *build, GError **error G_GNUC_UNUSED)
{
    Program *program = build->program;
    const Scroll *scroll = zx81_scroll_of(build);
    bool smooth = scroll && scroll->motion == MOTION_SMOOTH;
    const Node *root = build->project->root;
    emit(program, "SCROLLS equ %d\nSMOOTH_PANEL equ %d\nTWO_FILES equ %d\nCODE_OF_ZERO equ %d",
         scroll != NULL, smooth, scroll && !smooth, character_of_ascii('0'));
    emit(program, "WHOLE_SCREENS equ %d\nSPRITES_ON_SCREEN equ %d",
         node_find(root, "screens") != NULL, !scroll && node_find(root, "sprites"));
    emit(program, "TEXT_STRIDE equ %d",
         smooth ? smooth_panel_offset(scroll, 0, 1) - 1 : ZX81_STRIDE);
    if (smooth)
        emit(program, "LAST_LEFT equ %d\nLEFT_OUT equ %d", scroll->window.x,
             1 + ZX81_COLUMNS - smooth_panel_offset(scroll, ZX81_COLUMNS, 0));
    emit_file(program, "engines/text/digits.asm");
    emit_file(program, "engines/text/zx81/text.asm");

    uint8_t codes['Z' + 1 - ' '];
    for (size_t i = 0; i < sizeof codes; i++)
        codes[i] = character_of_ascii(' ' + i);
    emit(program, "section text_codes, page\ntext_codes:");
    emit_bytes(program, codes, sizeof codes);
    if (!scroll)
        return true;
    emit(program, "section text_fields\ntext_fields:");
    for (int i = 0; i < scroll->field_count; i++) {
        Rect field = scroll->fields[i];
        emit(program, "db %d,%d,%d,%d", field.y, field.height, field.x, field.width);
    }
    emit(program, "db 0,0");
    return true;
}

typedef struct {
    const Scroll *scroll;
    Zx81Rig *rig;
    GRand *random;
    Screen wanted;
    int16_t written[ZX81_ROWS][ZX81_COLUMNS]; /* a code, or -1 */
    uint8_t inverse;
} Proof;

static Rect field_at(const Scroll *scroll, Point cell)
{
    Rect whole = {0, 0, ZX81_COLUMNS, ZX81_ROWS};
    for (int i = 0; scroll && i < scroll->field_count; i++)
        if (rect_holds(scroll->fields[i], cell.x, cell.y))
            return scroll->fields[i];
    return scroll ? (Rect){0} : whole;
}

static void expect(Proof *proof, Point cell, Point step, const uint8_t *codes, int count)
{
    Rect field = field_at(proof->scroll, cell);
    for (int i = 0; i < count && rect_holds(field, cell.x, cell.y); i++) {
        proof->written[cell.y][cell.x] = codes[i];
        cell = (Point){cell.x + step.x, cell.y + step.y};
    }
}

static bool print_text(Proof *proof, Point cell, GError **error)
{
    uint8_t *text = zx81_rig_memory(proof->rig) + STRING_AT, codes[LONGEST_TRIAL];
    int count = g_rand_int_range(proof->random, 0, LONGEST_TRIAL);
    for (int i = 0; i < count; i++) {
        text[i] = g_rand_int_range(proof->random, ' ' - 2, 130);
        codes[i] = character_of_ascii(text[i]) ^ proof->inverse;
    }
    text[count] = '\0';
    expect(proof, cell, (Point){1, 0}, codes, count);
    return zx81_rig_call(proof->rig, "bs_print",
                         &(Z80Arguments){cell.x, .de = STRING_AT, .hl = cell.y}, NULL, error);
}

static bool print_number(Proof *proof, Point cell, GError **error)
{
    int value = g_rand_int_range(proof->random, 0, 1 << g_rand_int_range(proof->random, 1, 17));
    int digits = g_rand_int_range(proof->random, 0, MOST_DIGITS + 2),
        shown = MIN(digits, MOST_DIGITS);
    uint8_t codes[MOST_DIGITS];
    for (int i = shown - 1, left = value; i >= 0; i--, left /= 10)
        codes[i] = character_of_ascii('0' + left % 10) ^ proof->inverse;
    expect(proof, cell, (Point){1, 0}, codes, shown);
    return zx81_rig_call(proof->rig, "bs_number",
                         &(Z80Arguments){cell.x, digits << 8, value, cell.y}, NULL, error);
}

static bool draw_gauge(Proof *proof, Point cell, bool upwards, GError **error)
{
    int cells = g_rand_int_range(proof->random, 0, LONGEST_TRIAL);
    int level = g_rand_int_range(proof->random, 0, 2 * cells + 3);
    int half = QUARTER_BOTTOM_LEFT | (upwards ? QUARTER_BOTTOM_RIGHT : QUARTER_TOP_LEFT);
    uint8_t codes[LONGEST_TRIAL];
    for (int i = 0; i < cells; i++)
        codes[i] = level > 2 * i + 1 ? CODE_INVERSE : block_of_quarters(level > 2 * i ? half : 0);
    expect(proof, cell, upwards ? (Point){0, -1} : (Point){1, 0}, codes, cells);
    return zx81_rig_call(proof->rig, upwards ? "bs_gauge_up" : "bs_gauge",
                         &(Z80Arguments){cell.x, .de = level << 8 | cells, .hl = cell.y}, NULL,
                         error);
}

static bool write_something(Proof *proof, GError **error)
{
    GRand *random = proof->random;
    Rect area = {0, 0, ZX81_COLUMNS + 2, ZX81_ROWS + 2};
    if (proof->scroll && proof->scroll->field_count > 0 && g_rand_int_range(random, 0, 4))
        area = proof->scroll->fields[g_rand_int_range(random, 0, proof->scroll->field_count)];
    Point cell = {area.x + g_rand_int_range(random, 0, area.width),
                  area.y + g_rand_int_range(random, 0, area.height)};
    int kind = g_rand_int_range(random, 0, 5);
    if (kind == 0) {
        proof->inverse ^= CODE_INVERSE;
        return zx81_rig_call(proof->rig, "bs_font", &(Z80Arguments){.a = proof->inverse >> 7}, NULL,
                             error);
    }
    return kind == 1   ? print_text(proof, cell, error)
           : kind == 2 ? print_number(proof, cell, error)
                       : draw_gauge(proof, cell, kind == 3, error);
}

/* What is written must stay as any window moves on, mostly down and then mostly up. */
static bool write_at_random(Proof *proof, Build *build, GError **error)
{
    const Scroll *scroll = proof->scroll;
    g_autoptr(ScrollReference) map = scroll ? scroll_reference_new(scroll) : NULL;
    for (int i = 0, position = 0; i < TRIALS; i++) {
        int dy = g_rand_int_range(proof->random, -1, 3) * (i < TRIALS / 2 ? 1 : -1);
        if (!write_something(proof, error) ||
            (scroll &&
             !zx81_rig_call(proof->rig, "bs_scroll", &(Z80Arguments){.a = dy}, NULL, error)))
            return false;
        if (scroll) {
            position = scroll_moved(scroll, scroll->maps, position, dy);
            scroll_reference_draw(map, 0, position, &proof->wanted);
        }
        for (int j = 0; j < ZX81_ROWS * ZX81_COLUMNS; j++)
            if (proof->written[j / ZX81_COLUMNS][j % ZX81_COLUMNS] >= 0)
                screen_put_cell(&proof->wanted, j % ZX81_COLUMNS, j / ZX81_COLUMNS,
                                proof->written[j / ZX81_COLUMNS][j % ZX81_COLUMNS]);
        if (!zx81_check_screen(build, proof->rig, &proof->wanted, i % DRIVEN_EVERY == 0, error)) {
            g_prefix_error(error, "after printing, ");
            return false;
        }
    }
    report_add_cases(build->report, TRIALS);
    return true;
}

static bool write_on_screen(Proof *proof, Build *build, GError **error)
{
    if (!zx81_rig_call(proof->rig, "bs_screen", &(Z80Arguments){.a = 0}, NULL, error))
        return false;
    const uint8_t *file = zx81_rig_memory(proof->rig) + zx81_rig_word(proof->rig, ZX81_D_FILE);
    for (int row = 0; row < ZX81_ROWS; row++)
        for (int column = 0; column < ZX81_COLUMNS; column++)
            proof->written[row][column] = file[1 + row * ZX81_STRIDE + column];
    proof->scroll = NULL;
    return write_at_random(proof, build, error);
}

static bool prove(void *state G_GNUC_UNUSED, Build *build, GError **error)
{
    g_autoptr(Zx81Rig) rig = zx81_rig_new(build, error);
    g_autoptr(GRand) random = g_rand_new_with_seed(81);
    Proof proof = {zx81_scroll_of(build), rig, random, .inverse = 0};
    memset(proof.written, -1, sizeof proof.written);
    return rig && write_at_random(&proof, build, error) &&
           (!program_has(build->program, "bs_screen") || write_on_screen(&proof, build, error));
}

static void forget(void *state G_GNUC_UNUSED)
{
}

const Engine zx81_text_engine = {
    .key = "fonts",
    .load = load,
    .offer = offer,
    .prove = prove,
    .free = forget,
    .coverage = "Random texts, numbers and gauges were printed, between steps if the window "
                "scrolls, and the screen was compared after each.",
};
