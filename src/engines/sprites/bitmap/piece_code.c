#include "engines/sprites/bitmap/piece_code.h"

#include "asm/source.h"

enum {
    TABLE_SIZE = 32,
    ENTRY_SIZE = 3,
    PAGE = 256,
    PAUSE_LATENESS = 500,
    POUR_CELL_CYCLES = 114,
    WIPE_CELL_CYCLES = 65
};

/* A mover, its band and a repaint follow each other, so each gets under a third of what is safe. */
static int pause_after(const Stage *stage)
{
    return stage->machine->longest_safe_di / 4;
}

static int next_cycles(const Stage *stage, const Piece *piece)
{
    int turns =
        piece->kind == PIECE_POUR ? stage_shape(stage, piece->image, piece->phase)->box.width : 1;
    return piece->next ? turns * piece->next->cycles : 0;
}

int piece_cycles(const Stage *stage, const Piece *piece)
{
    const Shape *shape = stage_shape(stage, piece->image, piece->phase);
    if (piece->kind == PIECE_WIPE)
        return shape->box.width * shape->box.height / shape->row_step * WIPE_CELL_CYCLES *
               (1 + stage->restores);
    return piece->cycles + next_cycles(stage, piece);
}

int piece_stretch(const Stage *stage, const Piece *piece)
{
    int most = pause_after(stage) + PAUSE_LATENESS;
    return piece ? MIN(piece->cycles, most) + MIN(next_cycles(stage, piece), most) : 0;
}

static Arrival arrival_of(const Stage *stage, const Piece *piece)
{
    return stage_arrival(stage, piece->image, piece->phase, piece_heading(piece));
}

/* Moves HL, spoiling BC. */
static void emit_advance(Program *program, int distance)
{
    if (ABS(distance) > 1)
        emit(program, "ld bc,%d\nadd hl,bc", distance);
    else if (distance)
        emit(program, "%s hl", distance > 0 ? "inc" : "dec");
}

/* Steps a coordinate, and returns through the slot's EXIT if it becomes `outside`. */
static void emit_step(Program *program, char coordinate, int way, int outside, bool can_leave)
{
    if (way == 0)
        return;
    emit(program, "%s %c", way > 0 ? "inc" : "dec", coordinate);
    if (can_leave && outside != 0)
        emit(program, "ld a,%d\ncp %c", outside, coordinate);
    if (can_leave)
        emit(program, "ret z ; at the window's edge");
}

static void emit_new_position(const Stage *stage, const Piece *piece, Program *program)
{
    Rect inside = stage_inside(stage, piece->image);
    Point way = heading_steps[piece_heading(piece)];
    Point outside = {way.x > 0 ? inside.x + inside.width : inside.x - 1,
                     way.y > 0 ? inside.y + inside.height : inside.y - 1};
    int phase_outside = (outside.x - 1) & (stage->phases - 1);
    emit(program, "pop bc ; x and y");
    emit_step(program, 'c', way.x, outside.x, phase_outside == arrival_of(stage, piece).phase);
    emit_step(program, 'b', way.y, outside.y, true);
    emit(program, "push bc");
}

static void emit_move_start(const Stage *stage, const Piece *piece, Program *program)
{
    int moves = arrival_of(stage, piece).corner_moves;
    emit(program, "pop %s ; the address", piece_starts_at_old(piece) ? "de" : "hl");
    emit_new_position(stage, piece, program);
    if (piece_starts_at_old(piece)) {
        emit(program, "ld hl,%d\nadd hl,de\npush hl\nex de,hl", moves);
    } else if (moves) {
        emit_advance(program, moves);
        emit(program, "push hl");
    }
}

static void emit_mover_end(const Stage *stage, const Piece *piece, Program *program)
{
    Arrival arrival = arrival_of(stage, piece);
    int changed = piece->phase ^ arrival.phase;
    if (changed)
        emit(program, "exx");
    for (int bit = 0; changed >> bit; bit++)
        if (changed >> bit & 1)
            emit(program, "%s %d,(hl) ; the new phase", arrival.phase >> bit & 1 ? "set" : "res",
                 log2_of(TABLE_SIZE) + bit);
    if (changed)
        emit(program, "exx");
    int at = (piece->body ? piece->body->end : 0) -
             (piece_starts_at_old(piece) ? arrival.corner_moves : 0);
    if (piece->next)
        emit_advance(program, (int16_t)(piece->next_anchor - at));
    emit(program, "jp %s", piece->next ? piece->next->label : "bs_moved");
}

static void emit_move_end(const Stage *stage, const Piece *piece, Program *program)
{
    Arrival arrival = arrival_of(stage, piece);
    int from = (piece->image * stage->phases + piece->phase) * TABLE_SIZE;
    int to = (arrival.image * stage->phases + arrival.phase) * TABLE_SIZE;
    const char *name = cast_image(stage->cast, arrival.image)->name;
    emit(program, "exx");
    if (from != to)
        emit(program, "ld (hl),lo(bs_%s_p%d+%d) ; the routine for the next step", name,
             arrival.phase, piece_heading(piece) * ENTRY_SIZE);
    if (from / PAGE != to / PAGE)
        emit(program, "inc l\nld (hl),hi(bs_%s_p%d)\ndec l", name, arrival.phase);
    emit(program, "add hl,de\nld sp,hl\nexx\nret ; into the next slot's routine");
}

static void emit_pour(const Stage *stage, const Piece *piece, Program *program)
{
    const Shape *shape = stage_shape(stage, piece->image, piece->phase);
    int lines = shape->box.height / shape->row_step;
    bool pauses = (shape->box.width + 1) * lines * POUR_CELL_CYCLES > pause_after(stage);
    if (piece->shared)
        emit(program, "pour %d,%d,%d", lines, shape->row_step * stage->bitmap->row_stride, pauses);
    else
        emit(program, "pop hl ; the address\nld sp,bs_%s_p%d_pixels\nld a,%d\njp %s",
             cast_image(stage->cast, piece->image)->name, piece->phase, shape->box.width,
             piece->next->label);
}

static void emit_wipe(const Stage *stage, const Piece *piece, Program *program)
{
    const Shape *shape = stage_shape(stage, piece->image, piece->phase);
    emit(program, "ld bc,%d*256+%d ; rows and columns", shape->box.height / shape->row_step,
         shape->box.width);
    emit(program, "jp bs_erase_%s.sized", shape->row_step > 1 ? "lines" : "box");
}

static void emit_end(const Stage *stage, const Piece *piece, Program *program)
{
    if (piece->kind >= PIECE_MOVE)
        (piece->shared ? emit_mover_end : emit_move_end)(stage, piece, program);
    else if (piece->kind == PIECE_POUR)
        emit_pour(stage, piece, program);
    else if (piece->kind == PIECE_WIPE)
        emit_wipe(stage, piece, program);
    else if (piece->kind == PIECE_BAND)
        emit(program, "jp bs_moved");
    else if (piece->kind == PIECE_ERASE)
        emit(program, "jp bs_erased");
    else
        emit(program, "next_slot");
}

void piece_emit(const Pieces *pieces, const Piece *piece, Program *program)
{
    const Stage *stage = pieces->stage;
    program_section(program, OWNER_ENGINE, piece->label);
    emit(program, "%s:", piece->label);
    if (piece->kind >= PIECE_MOVE)
        emit_move_start(stage, piece, program);
    else if (piece->kind < PIECE_POUR)
        emit(program, "pop hl ; the address");
    if (piece->body)
        routine_emit(piece->body, program, &pieces->costs, pause_after(stage));
    emit_end(stage, piece, program);
}

void pieces_measure(Pieces *pieces, Program *scratch)
{
    for (guint i = 0; i < pieces->all->len; i++) {
        Piece *piece = pieces->all->pdata[i];
        piece_emit(pieces, piece, scratch);
        piece->bytes = program_last_section(scratch)->size;
        piece->cycles =
            section_cycles(program_last_section(scratch), pieces->stage->machine->cycles);
        g_ptr_array_remove_index(scratch->sections, scratch->sections->len - 1);
    }
}
