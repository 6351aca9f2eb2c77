#include "engines/dungeon/c64/routines.h"

#include "asm/source.h"
#include "engines/dungeon/c64/level_data.h"
#include "engines/dungeon/c64/strips.h"
#include "machines/c64/c64.h"

enum { PAGES = 2, ANY_COLUMN = -1, BLANK = -1 };

/* One copy of a shape's routine. */
typedef struct {
    const Dungeon *dungeon;
    Program *program;
    int shape, page;
    int column, strip; /* or ANY_COLUMN, for indexed stores */
} Copy;

static const Shape *shape_of(const Copy *copy)
{
    return &copy->dungeon->geometry.shapes[copy->shape];
}

static int line_offset(int line)
{
    return line / 8 * BITMAP_ROW + line % 8;
}

static int mirror(int line)
{
    return VIEW_LINES - 1 - line;
}

/* Tells apart the rows of both halves. */
static int row_key(const Shape *shape, int line)
{
    int row = shape->row_at[MIN(line, mirror(line))];
    return row < 0 ? BLANK : 2 * row + (line >= HALF_LINES);
}

static void emit_load(const Copy *copy, int key)
{
    if (key == BLANK) {
        emit(copy->program, "lda #0");
        return;
    }
    g_autofree char *row = strips_row(copy->dungeon, copy->shape, key % 2, key / 2);
    if (copy->column == ANY_COLUMN || copy->strip == 0)
        emit(copy->program, "lda %s,x", row);
    else
        emit(copy->program, "lda %s+%d,x", row, copy->strip * copy->dungeon->textures);
}

static void emit_store(const Copy *copy, const char *area, int offset, int column_size)
{
    if (copy->column == ANY_COLUMN)
        emit(copy->program, "sta %s_%d+%d,y", area, copy->page, offset);
    else
        emit(copy->program, "sta %s_%d+%d", area, copy->page, offset + copy->column * column_size);
}

static void emit_colours(const Copy *copy)
{
    for (int row = RINGS - shape_of(copy)->rings; row < RINGS + shape_of(copy)->rings; row++)
        emit_store(copy, "COLOURS", row * SCREEN_COLUMNS, 1);
}

/* Starts with the blank lines at the bottom, so that those at the top can share their load. */
static void emit_lines(const Copy *copy)
{
    const Shape *shape = shape_of(copy);
    int top = HALF_LINES - shape->rings * RING_LINES, count = VIEW_LINES - 2 * top;
    int blank = HALF_LINES - shape->heights[0] / 2 - top, loaded = BLANK - 1;
    for (int i = 0; i < count; i++) {
        int line = top + (i + count - blank) % count;
        if (row_key(shape, line) != loaded)
            emit_load(copy, loaded = row_key(shape, line));
        emit_store(copy, "VIEW", line_offset(line), 8);
    }
}

static void emit_ending(const Copy *copy)
{
    if (!shape_of(copy)->can_be_behind) {
        emit(copy->program, "rts");
        return;
    }
    if (copy->column != ANY_COLUMN)
        emit(copy->program, "ldy #8*%d", copy->column);
    emit(copy->program, "jmp clear_page%d_ring%d", copy->page, shape_of(copy)->rings);
}

static void emit_page_choice(Program *program, const char *name, int page)
{
    emit(program, "section %s_page%d", name, page);
    if (page == 0)
        emit(program, "%s: bvc %s_page0\njmp %s_page1", name, name, name);
    emit(program, "%s_page%d:", name, page);
}

char *routines_pixels_label(const Dungeon *dungeon, int shape, StoreMode mode, int page)
{
    g_autofree char *name = shape_name(dungeon, shape);
    return mode == STORE_POINTER ? g_strdup_printf("%s.pixels", name)
                                 : g_strdup_printf("%s_page%d.pixels", name, page);
}

static void emit_copies(Copy copy, const char *name)
{
    for (copy.page = 0; copy.page < PAGES; copy.page++) {
        emit_page_choice(copy.program, name, copy.page);
        emit(copy.program, "lda colour");
        emit_colours(&copy);
        if (copy.column == ANY_COLUMN)
            emit(copy.program, "lda times_8,y\ntay\n.pixels:");
        emit_lines(&copy);
        emit_ending(&copy);
    }
}

/* Goes through the same line of every cell before it moves Y on, down and up in turn. */
static void emit_through_pointers(Copy copy, const char *name)
{
    const Shape *shape = shape_of(&copy);
    Program *program = copy.program;
    emit(program, "section %s\n%s: lda colour\nbvs .page1", name, name);
    emit_colours(&copy);
    emit(program, "bvc .coloured\n.page1:");
    copy.page = 1;
    emit_colours(&copy);
    emit(program, ".coloured: lda times_8,y\ntay\n.pixels:");
    int loaded = BLANK - 1, cells = 2 * shape->rings;
    for (int i = 0; i < 8 * cells; i++) {
        int within = i / cells;
        int row = RINGS - shape->rings + (within % 2 ? cells - 1 - i % cells : i % cells);
        if (i > 0 && i % cells == 0)
            emit(program, "iny");
        if (row_key(shape, 8 * row + within) != loaded)
            emit_load(&copy, loaded = row_key(shape, 8 * row + within));
        emit(program, "sta (row_pointers+2*%d),y", row);
    }
    if (shape->can_be_behind)
        emit(program, "tya\nand #%%11111000\ntay\nbvs .clear1\njmp clear_page0_ring%d\n.clear1:",
             shape->rings);
    emit_ending(&copy);
}

static int column_of_strip(const Geometry *geometry, int shape, int strip)
{
    for (const Group *group = geometry->groups;; group++)
        for (const Face *face = group->faces; face < group->faces + group->face_count; face++)
            for (int column = group->first; column < group->end; column++)
                if (face->columns[column].shape == shape && face->columns[column].strip == strip)
                    return column;
}

void routines_emit_shape(const Dungeon *dungeon, int shape, StoreMode mode, Program *program)
{
    Copy copy = {dungeon, program, shape, .column = ANY_COLUMN};
    g_autofree char *name = shape_name(dungeon, shape);
    if (mode == STORE_POINTER)
        emit_through_pointers(copy, name);
    else if (mode == STORE_INDEXED || (dungeon->see_through && shape_of(&copy)->can_be_behind))
        emit_copies(copy, name);
    for (copy.strip = 0; mode == STORE_ABSOLUTE && copy.strip < 2; copy.strip++) {
        g_autofree char *side = g_strconcat(name, copy.strip ? "_right" : "_left", NULL);
        copy.column = column_of_strip(&dungeon->geometry, shape, copy.strip);
        emit_copies(copy, side);
    }
}

void routines_emit_row_pointers(Program *program)
{
    emit(program,
         "section row_pointers, blank, region ZERO_PAGE\nrow_pointers: ds 2*16\n"
         "section point_at_rows\n"
         "point_at_rows: lda drawn_page\nlsr a ; to the distance between the bitmaps\ntax");
    for (int row = 0; row < 2 * RINGS; row++)
        emit(program,
             "lda #lo(VIEW_0+320*%d)\nsta row_pointers+2*%d\n"
             "txa\nora #hi(VIEW_0+320*%d)\nsta row_pointers+2*%d+1",
             row, row, row, row);
    emit(program, "rts");
}

static Point sight(const Geometry *geometry, Facing facing, int index)
{
    Point seen = geometry->seen[index];
    return pose_offset((Pose){{REACH, REACH}, facing}, seen.y, seen.x);
}

static void emit_gather_facing(const Geometry *geometry, Facing facing, Program *program)
{
    emit(program, "section gather_%s\ngather_%s:", facing_names[facing], facing_names[facing]);
    for (int y = 0; y <= 2 * REACH; y++) {
        bool pointing = false;
        for (int i = 0; i < geometry->seen_count; i++) {
            if (sight(geometry, facing, i).y != y)
                continue;
            if (!pointing)
                emit(
                    program,
                    "ldy player_y\nlda row_low+%d,y\nsta pointer\nlda row_high+%d,y\nsta pointer+1",
                    y, y);
            pointing = true;
            emit(program, "ldy column_of+%d,x\nlda (pointer),y\nsta seen+%d",
                 sight(geometry, facing, i).x, i);
        }
    }
    emit(program, "rts");
}

static void emit_gather(const Geometry *geometry, bool loop, Program *program)
{
    if (loop) {
        uint8_t xs[FACINGS * MOST_SEEN], ys[FACINGS * MOST_SEEN];
        for (int i = 0; i < FACINGS * geometry->seen_count; i++) {
            Point cell = sight(geometry, i / geometry->seen_count, i % geometry->seen_count);
            xs[i] = cell.x;
            ys[i] = cell.y;
        }
        emit_file(program, "engines/dungeon/c64/gather_loop.asm");
        emit_bytes(program, xs, FACINGS * geometry->seen_count);
        emit(program, "sight_y:");
        emit_bytes(program, ys, FACINGS * geometry->seen_count);
        return;
    }
    emit(program, "section gather\n; Copies the blocks in sight to `seen`.\n"
                  "gather: ldx player_x\nlda player_facing\nlsr a\nbne .back\nbcs .east\n"
                  "jmp gather_north\n.east: jmp gather_east\n"
                  ".back: bcs .west\njmp gather_south\n.west: jmp gather_west");
    for (Facing facing = NORTH; facing < FACINGS; facing++)
        emit_gather_facing(geometry, facing, program);
}

static void emit_clear_ladder(int page, Program *program)
{
    emit(program, "section clear_page%d", page);
    if (page == 0)
        emit(program, "; Clears column Y / 8 outward from a ring, as far as stale_rings.\n"
                      "clear_column: bvc clear_page0_ring0\njmp clear_page1_ring0");
    for (int ring = 0; ring < RINGS; ring++) {
        emit(program,
             "clear_page%d_ring%d: lda stale_rings\ncmp #%d\nbcs .stale\nrts\n.stale: lda #0", page,
             ring, ring + 1);
        for (int line = HALF_LINES + ring * RING_LINES, i = 0; i < RING_LINES; i++)
            emit(program, "sta VIEW_%d+%d,y\nsta VIEW_%d+%d,y", page, line_offset(line + i), page,
                 line_offset(mirror(line + i)));
    }
    emit(program, "rts");
}

static void emit_clear(bool loop, Program *program)
{
    for (int page = 0; !loop && page < PAGES; page++)
        emit_clear_ladder(page, program);
    if (!loop)
        return;
    emit(program, "section clear_loop\nclear_column:");
    for (int ring = 0; ring < RINGS; ring++)
        emit(program, "clear_page0_ring%d:\nclear_page1_ring%d: lda #%d\nbpl clear_rings", ring,
             ring, ring);
    emit_file(program, "engines/dungeon/c64/clear_loop.asm");
}

/* (front | far) & mask[front] is the front, with the far wall in its holes. */
static void emit_merge_ladder(const Dungeon *dungeon, int page, Program *program)
{
    const Geometry *geometry = &dungeon->geometry;
    emit(program, "section merge_page%d", page);
    for (int half = dungeon_far_rings(dungeon) * RING_LINES; half > 0; half--) {
        bool entered = false;
        for (const Shape *shape = geometry->shapes;
             shape < geometry->shapes + geometry->shape_count; shape++)
            entered |= shape->can_be_behind && shape->heights[0] == 2 * half;
        if (entered)
            emit(program, "merge_page%d_%d:", page, 2 * half);
        for (int i = 0; i < 2; i++) {
            int offset = line_offset(i ? mirror(HALF_LINES - half) : HALF_LINES - half);
            emit(program,
                 "lax VIEW_%d+%d,y\nora VIEW_%d+SPARE_COLUMN+%d\nand see_through_masks,x\n"
                 "sta VIEW_%d+%d,y",
                 page, offset, page, offset, page, offset);
        }
    }
    emit(program, "jmp look_through.merged");
}

void routines_emit_chore(const Dungeon *dungeon, Chore chore, bool loop, Program *program)
{
    if (chore == CHORE_GATHER)
        emit_gather(&dungeon->geometry, loop, program);
    else if (chore == CHORE_CLEAR)
        emit_clear(loop, program);
    else if (dungeon->see_through && loop)
        emit_file(program, "engines/dungeon/c64/merge_loop.asm");
    else
        for (int page = 0; dungeon->see_through && page < PAGES; page++)
            emit_merge_ladder(dungeon, page, program);
}
