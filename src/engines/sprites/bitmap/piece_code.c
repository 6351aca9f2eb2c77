#include "engines/sprites/bitmap/piece_code.h"

#include "asm/source.h"

enum { TABLE_SIZE = 32, ENTRY_SIZE = 3, PAGE = 256, PAUSE_LATENESS = 500 };

/* A mover and a repaint follow each other, so each gets well under half of what is safe. */
static int pause_after(const Stage *stage)
{
    return stage->machine->longest_safe_di / 3;
}

int piece_stretch(const Stage *stage, const Piece *piece)
{
    return piece ? MIN(piece->cycles, pause_after(stage) + PAUSE_LATENESS) : 0;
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
    Point way = heading_steps[piece->kind - PIECE_MOVE];
    Point outside = {way.x > 0 ? inside.x + inside.width : inside.x - 1,
                     way.y > 0 ? inside.y + inside.height : inside.y - 1};
    int phase_outside = (outside.x - 1) & (stage->phases - 1);
    emit(program, "pop bc ; x and y");
    emit_step(program, 'c', way.x, outside.x, phase_outside == piece_arrival(stage, piece).phase);
    emit_step(program, 'b', way.y, outside.y, true);
    emit(program, "push bc");
}

static void emit_move_start(const Stage *stage, const Piece *piece, Program *program)
{
    Arrival arrival = piece_arrival(stage, piece);
    emit(program, "pop %s ; the address", arrival.starts_at_old ? "de" : "hl");
    emit_new_position(stage, piece, program);
    if (arrival.starts_at_old)
        emit(program, "ld hl,%d\nadd hl,de\npush hl\nex de,hl", arrival.corner_moves);
    else if (ABS(arrival.corner_moves) > 1)
        emit(program, "ld bc,%d\nadd hl,bc\npush hl", arrival.corner_moves);
    else if (arrival.corner_moves)
        emit(program, "%s hl\npush hl", arrival.corner_moves > 0 ? "inc" : "dec");
}

static void emit_move_end(const Stage *stage, const Piece *piece, Program *program)
{
    Arrival arrival = piece_arrival(stage, piece);
    int from = (piece->image * stage->phases + piece->phase) * TABLE_SIZE;
    int to = (arrival.image * stage->phases + arrival.phase) * TABLE_SIZE;
    if (piece->shared) {
        emit(program, from == to ? "xor a" : "ld a,%d", from ^ to);
        emit(program, "jp bs_moved");
        return;
    }
    const char *name = cast_image(stage->cast, arrival.image)->name;
    emit(program, "exx");
    if (from != to)
        emit(program, "ld (hl),lo(bs_%s_p%d+%d) ; the routine for the next step", name,
             arrival.phase, (piece->kind - PIECE_MOVE) * ENTRY_SIZE);
    if (from / PAGE != to / PAGE)
        emit(program, "inc l\nld (hl),hi(bs_%s_p%d)\ndec l", name, arrival.phase);
    emit(program, "add hl,de\nld sp,hl\nexx\nret ; into the next slot's routine");
}

void piece_emit(const Pieces *pieces, const Piece *piece, Program *program)
{
    const Stage *stage = pieces->stage;
    program_section(program, OWNER_ENGINE, piece->label);
    emit(program, "%s:", piece->label);
    if (piece->kind >= PIECE_MOVE)
        emit_move_start(stage, piece, program);
    else if (piece->kind != PIECE_ERASE)
        emit(program, "pop hl ; the address");

    routine_emit(piece->body, program, &pieces->costs, pause_after(stage));

    if (piece->kind >= PIECE_MOVE)
        emit_move_end(stage, piece, program);
    else
        emit(program, piece->kind == PIECE_ERASE ? "jp bs_erased" : "next_slot");
}

static void measure(const Pieces *pieces, Piece *piece, Program *scratch)
{
    if (!piece->body)
        return;
    piece_emit(pieces, piece, scratch);
    const Section *section = program_section_at(scratch, scratch->sections->len - 1);
    piece->bytes = section->size;
    for (guint i = 0; i < section->items->len; i++)
        if (section_item(section, i)->kind == ITEM_INSTRUCTION)
            piece->cycles +=
                pieces->stage->machine->cycles(section_item(section, i)->instruction.opcode, false);
    g_ptr_array_remove_index(scratch->sections, scratch->sections->len - 1);
}

void pieces_measure(Pieces *pieces, Program *scratch)
{
    for (guint image = 0; image < pieces->stage->cast->images->len; image++) {
        for (int phase = 0; phase < pieces->stage->phases; phase++) {
            for (PieceKind kind = 0; kind < PIECE_KINDS; kind++) {
                measure(pieces, &pieces->own[image][phase][kind], scratch);
                measure(pieces, &pieces->shared[image][phase][kind], scratch);
            }
        }
    }
}
