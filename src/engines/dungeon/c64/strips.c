#include "engines/dungeon/c64/strips.h"

#include <string.h>

#include "asm/source.h"
#include "engines/dungeon/c64/adventure/inventory.h"
#include "machines/c64/c64.h"

enum { PAGE = 256, HALVES = 2, TEXELS_PER_BYTE = 4 };

/* The scaler's list of changes has the top half's rows, a place for changes that never show, and
 * then the same for the bottom half. */
enum { UNSEEN_ROW = HALF_LINES, LOWER_ROWS = HALF_LINES + 1 };

/* What a byte outside ordinary memory is for. */
typedef enum { USE_NONE, USE_SCREEN, USE_BUFFER, USE_GAP } Use;

static int row_size(const Dungeon *dungeon, int shape)
{
    return dungeon->geometry.shapes[shape].strip_count * dungeon->textures;
}

int strips_bytes_per_texture(const Dungeon *dungeon)
{
    int bytes = 0;
    for (int i = 0; i < dungeon->geometry.shape_count; i++)
        bytes +=
            HALVES * dungeon->geometry.shapes[i].rows * dungeon->geometry.shapes[i].strip_count;
    return bytes;
}

static const Run *run_at(const Dungeon *dungeon, guint index)
{
    return &g_array_index(dungeon->strips.runs, Run, index);
}

char *shape_name(const Dungeon *dungeon, int shape)
{
    const Shape *own = &dungeon->geometry.shapes[shape];
    if (own->is_front)
        return g_strdup_printf("front_%d", own->heights[0]);
    return g_strdup_printf("side_%d_%d", own->heights[0], own->heights[RAYS_PER_COLUMN - 1]);
}

static char *run_name(const Dungeon *dungeon, const Run *run)
{
    g_autofree char *shape = shape_name(dungeon, run->shape);
    return g_strdup_printf("%s_%s%d", shape, run->half ? "lower" : "upper", run->first_row);
}

char *strips_row(const Dungeon *dungeon, int shape, int half, int row)
{
    const Run *run = run_at(dungeon, 0);
    while (run->shape != shape || run->half != half || row >= run->end_row)
        run++;
    g_autofree char *name = run_name(dungeon, run);
    int offset = (row - run->first_row) * row_size(dungeon, shape);
    return offset ? g_strdup_printf("%s+%d", name, offset) : g_steal_pointer(&name);
}

/* Beside the viewport the screen is black whatever the bitmaps hold, so that memory is ours. */
static void survey_page(const Dungeon *dungeon, int page, uint8_t *uses)
{
    int far_rings = dungeon->see_through ? dungeon_far_rings(dungeon) : 0;
    Use use = page ? USE_BUFFER : USE_SCREEN;
    for (int row = 0; row < 2 * RINGS; row++) {
        uint8_t *cells = uses + c64_bitmap(page) + (VIEW_ROW + row) * BITMAP_ROW + 8 * VIEW_COLUMN;
        memset(cells, use, 8 * VIEW_COLUMNS);
        if (row >= RINGS - far_rings && row < RINGS + far_rings)
            memset(cells + 8 * VIEW_COLUMNS, USE_BUFFER, 8);
    }
    memset(uses + c64_screen(page), use, SCREEN_COLUMNS * (page ? PANEL_ROW : SCREEN_ROWS));
    memset(uses + c64_screen(page) + SPRITE_POINTERS, use, 8);
}

static void survey_game(const Game *game, int page, uint8_t *uses)
{
    Use use = page ? USE_BUFFER : USE_SCREEN;
    uint8_t *bitmap = uses + c64_bitmap(page);
    for (int cell = 0; game->frame && cell < FRAME_CELLS; cell++)
        if (!frame_is_black(game->frame, cell))
            memset(bitmap + 8 * cell, use, 8);
    for (int i = 0; i < ICON_CELLS * inventory_slots(game); i++)
        memset(bitmap + 8 * inventory_slot_cell(i / ICON_CELLS) + i % ICON_CELLS * BITMAP_ROW, use,
               8 * ICON_CELLS);
    if (game->has_things)
        memset(uses + things_sprite_data(page), USE_BUFFER, MOST_THINGS_SHOWN * SPRITE_BYTES);
    memset(uses + CHARSET, USE_BUFFER, game->adventure->typesetter->glyphs->len * sizeof(Glyph));
}

static uint8_t *survey(const Dungeon *dungeon)
{
    uint8_t *uses = g_new0(uint8_t, ADDRESS_SPACE);
    memset(uses + SPARE_START, USE_GAP, SPARE_END - SPARE_START);
    memset(uses + SPARE_START, USE_BUFFER, PAGE * dungeon_texel_pages(dungeon));
    memset(uses + ORDINARY_END, USE_GAP, CPU_VECTORS - ORDINARY_END);
    for (int page = 0; page < 2; page++) {
        survey_page(dungeon, page, uses);
        if (dungeon->game)
            survey_game(dungeon->game, page, uses);
    }
    return uses;
}

/* Takes the first gap from `*next` on that holds an aligned row, so that no load crosses a page. */
static int take_gap(uint8_t *uses, int *next, int size)
{
    for (; *next < ADDRESS_SPACE; *next += size) {
        int length = 0;
        while (length < size && uses[*next + length] == USE_GAP)
            length++;
        if (length == size) {
            memset(uses + *next, USE_BUFFER, size);
            return *next;
        }
    }
    return 0;
}

static void add_row(Dungeon *dungeon, int shape, int half, int row, int address)
{
    GArray *runs = dungeon->strips.runs;
    Run *last = row > 0 ? &g_array_index(runs, Run, runs->len - 1) : NULL;
    if (last && address == last->address + (row - last->first_row) * row_size(dungeon, shape))
        last->end_row++;
    else
        g_array_append_vals(runs, &(Run){shape, half, row, row + 1, address}, 1);
}

/* The narrow rows of side walls fill the gaps, once the fronts have the start of a page. */
static void place_rows(Dungeon *dungeon, bool fronts, uint8_t *uses)
{
    Strips *strips = &dungeon->strips;
    int next_gap = 0;
    for (int shape = 0; shape < dungeon->geometry.shape_count; shape++) {
        const Shape *own = &dungeon->geometry.shapes[shape];
        for (int i = 0; own->is_front == fronts && i < HALVES * own->rows; i++) {
            int size = row_size(dungeon, shape);
            int address = fronts ? 0 : take_gap(uses, &next_gap, size);
            if (!address) {
                address = strips->start + strips->size;
                strips->size += size;
            }
            add_row(dungeon, shape, i / own->rows, i % own->rows, address);
        }
    }
}

/* So that the budget counts them. */
static void emit_buffers(const uint8_t *uses, Program *program)
{
    for (int start = 0, end = 1; end < ADDRESS_SPACE; end++) {
        if (uses[end] == uses[start])
            continue;
        if (uses[start] == USE_BUFFER)
            emit(program, "section buffers_%04x, blank, at %d\nds %d", start, start, end - start);
        start = end;
    }
}

void strips_place(Dungeon *dungeon, int start, Program *program)
{
    dungeon->strips = (Strips){.start = start, .runs = g_array_new(FALSE, FALSE, sizeof(Run))};
    g_autofree uint8_t *uses = survey(dungeon);
    place_rows(dungeon, true, uses);
    place_rows(dungeon, false, uses);
    emit_buffers(uses, program);
    program_define(program, "texels", SPARE_START);
    program_define(program, "see_through_masks", SPARE_START); /* made when scaling is over */
    for (guint i = 0; i < dungeon->strips.runs->len; i++) {
        g_autofree char *name = run_name(dungeon, run_at(dungeon, i));
        program_define(program, name, run_at(dungeon, i)->address);
    }
}

typedef enum {
    RUN_LOW,
    RUN_HIGH,
    RUN_ENDS,
    SHAPE_RUNS,
    SHAPE_ROWS,
    SHAPE_ROW_SIZES,
    STRIP_SHAPES,
    STRIP_OFFSETS,
    RAY_COLUMNS,
    RAY_TABLES,
    ROW_TABLES,
    TABLES,
} Table;

static const char *const table_labels[TABLES] = {
    "run_low: ; where each run of rows starts",
    "run_high:",
    "run_ends:",
    "shape_runs: ; the first run of each shape",
    "shape_rows:",
    "shape_row_sizes:",
    "strip_shapes:",
    "strip_offsets:",
    "ray_columns: ; the column of texels that each ray of each strip shows,",
    "ray_tables: ; and where its table starts",
    "row_tables: ; the row at which each texel of half a column starts",
};

static void put(GByteArray *table, int value)
{
    g_assert(value >= 0 && value <= UINT8_MAX);
    g_byte_array_append(table, &(uint8_t){value}, 1);
}

static void put_row_table(const Geometry *geometry, const Shape *shape, int height,
                          GByteArray *table)
{
    for (int texel = 0, line = 0; texel < geometry->texels.height / HALVES; texel++) {
        while (line < HALF_LINES && geometry_texel_row(geometry, height, line) < texel)
            line++;
        put(table, line < HALF_LINES ? shape->row_at[line] : UNSEEN_ROW);
    }
}

static void put_shape(const Dungeon *dungeon, int number, GByteArray **tables)
{
    const Shape *shape = &dungeon->geometry.shapes[number];
    int first_run = 0, row_tables[RAYS_PER_COLUMN], newest = 0;
    while (run_at(dungeon, first_run)->shape != number)
        first_run++;
    put(tables[SHAPE_RUNS], first_run);
    put(tables[SHAPE_ROWS], shape->rows);
    put(tables[SHAPE_ROW_SIZES], row_size(dungeon, number));
    for (int ray = 0; ray < RAYS_PER_COLUMN; ray++) {
        if (ray == 0 || shape->heights[ray] != shape->heights[ray - 1]) {
            newest = tables[ROW_TABLES]->len / 8;
            put_row_table(&dungeon->geometry, shape, shape->heights[ray], tables[ROW_TABLES]);
        }
        row_tables[ray] = newest;
    }
    for (int i = 0; i < shape->strip_count; i++) {
        put(tables[STRIP_SHAPES], number);
        put(tables[STRIP_OFFSETS], i * dungeon->textures);
        for (int ray = 0; ray < RAYS_PER_COLUMN; ray++) {
            put(tables[RAY_COLUMNS], shape->strips[i].texel_columns[ray]);
            put(tables[RAY_TABLES],
                row_tables[shape->strips[i].mirrored ? RAYS_PER_COLUMN - 1 - ray : ray]);
        }
    }
}

void strips_emit_scaler(const Dungeon *dungeon, Program *program)
{
    GByteArray *tables[TABLES];
    for (int i = 0; i < TABLES; i++)
        tables[i] = g_byte_array_new();
    for (guint i = 0; i < dungeon->strips.runs->len; i++) {
        const Run *run = run_at(dungeon, i);
        put(tables[RUN_LOW], run->address % PAGE);
        put(tables[RUN_HIGH], run->address / PAGE);
        put(tables[RUN_ENDS], run->end_row + run->half * LOWER_ROWS);
    }
    for (int shape = 0; shape < dungeon->geometry.shape_count; shape++)
        put_shape(dungeon, shape, tables);

    int height = dungeon->geometry.texels.height;
    program_define(program, "LOWER", LOWER_ROWS);
    program_define(program, "STRIP_COUNT", tables[STRIP_SHAPES]->len);
    program_define(program, "HALF_TEXELS", height / HALVES);
    program_define(program, "TEXEL_PAGES", dungeon_texel_pages(dungeon));
    program_define(program, "COLUMN_SHIFT", g_bit_nth_lsf(height / TEXELS_PER_BYTE, -1));
    emit_file(program, "engines/dungeon/c64/scale.asm");
    emit(program, "section scaling_tables");
    for (int i = 0; i < TABLES; i++) {
        emit_labelled_bytes(program, table_labels[i], tables[i]->data, tables[i]->len);
        g_byte_array_unref(tables[i]);
    }
}

/* A texel, counted from the top of the top half or from the bottom of the bottom half. */
static int half_texel(const Dungeon *dungeon, const Texture *texture, int half, int x, int y)
{
    Size size = dungeon->geometry.texels;
    return y < 0 ? TEXEL_BLACK : texture_at(texture, size, x, half ? size.height - 1 - y : y);
}

GBytes *strips_texels(const Dungeon *dungeon, const Level *level)
{
    Size size = dungeon->geometry.texels;
    int bytes = PAGE * dungeon_texel_pages(dungeon) * dungeon->textures;
    uint8_t *texels = g_new0(uint8_t, bytes);
    for (int number = 0; number < level->texture_count; number++) {
        const Texture *texture = &level->textures[number];
        for (int i = 0; i < size.width * size.height; i++) {
            int x = i / size.height, y = i % (size.height / HALVES);
            int half = i % size.height / (size.height / HALVES), byte = i / TEXELS_PER_BYTE;
            int change = half_texel(dungeon, texture, half, x, y) ^
                         half_texel(dungeon, texture, half, x, y - 1);
            texels[(byte / PAGE * dungeon->textures + number) * PAGE + byte % PAGE] |=
                change << (6 - 2 * (i % TEXELS_PER_BYTE));
        }
    }
    return g_bytes_new_take(texels, bytes);
}

static uint8_t scaled_byte(const Dungeon *dungeon, const Texture *texture, const Run *run, int row,
                           int number)
{
    const Shape *shape = &dungeon->geometry.shapes[run->shape];
    const Strip *strip = &shape->strips[number];
    int line = 0, byte = 0;
    while (shape->row_at[line] != row)
        line++;
    for (int ray = 0; ray < RAYS_PER_COLUMN; ray++) {
        int y = geometry_texel_row(&dungeon->geometry, strip_height(shape, strip, ray), line);
        byte = byte << 2 | half_texel(dungeon, texture, run->half, strip->texel_columns[ray], y);
    }
    return byte;
}

void strips_add_scaled(const Dungeon *dungeon, const Level *level, GByteArray *file)
{
    for (guint i = 0; i < dungeon->strips.runs->len; i++) {
        const Run *run = run_at(dungeon, i);
        int width = row_size(dungeon, run->shape), size = width * (run->end_row - run->first_row);
        g_autofree uint8_t *bytes = g_new0(uint8_t, size);
        for (int j = 0; j < size; j++)
            if (j % dungeon->textures < level->texture_count)
                bytes[j] = scaled_byte(dungeon, &level->textures[j % dungeon->textures], run,
                                       run->first_row + j / width, j % width / dungeon->textures);
        c64_add_piece(file, run->address, bytes, size);
    }
}
