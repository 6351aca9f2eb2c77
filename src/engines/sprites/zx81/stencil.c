#include "engines/sprites/zx81/stencil.h"

#include "asm/source.h"
#include "machines/zx81/characters.h"
#include "machines/zx81/zx81.h"

enum { ALL_QUARTERS = 15, BOTH_HALVES = 5, LONGEST_WALK = 2 };

Stencil *stencil_new(const Art *art, Point shift, bool half_rows)
{
    Stencil *stencil = g_new(Stencil, 1);
    stencil->size = (Size){ceil_div(art->size.width + shift.x, 2),
                           half_rows ? art->size.height : ceil_div(art->size.height + shift.y, 2)};
    stencil->half_rows = half_rows;
    stencil->masks = g_new0(Mask, stencil->size.width * stencil->size.height);
    for (int i = 0; i < art->size.width * art->size.height; i++) {
        int x = i % art->size.width + shift.x, y = i / art->size.width + shift.y;
        int quarters = half_rows ? BOTH_HALVES << x % 2 : 1 << (y % 2 * 2 + x % 2);
        Mask *mask = &stencil->masks[(half_rows ? y : y / 2) * stencil->size.width + x / 2];
        mask->opaque |= art->pens[i] != TRANSPARENT ? quarters : 0;
        mask->black |= art->pens[i] == ZX81_BLACK ? quarters : 0;
    }
    return stencil;
}

void stencil_free(Stencil *stencil)
{
    g_free(stencil->masks);
    g_free(stencil);
}

static uint8_t masked(Mask mask, uint8_t code)
{
    return block_of_quarters((quarters_of_block(code) & ~mask.opaque) | mask.black);
}

/* A block character becomes (code & keep) ^ constant, and also ^ if_inverse if it is inverse. */
typedef struct {
    uint8_t constant, keep, if_inverse;
} Recipe;

static Recipe recipe_of(Mask mask)
{
    uint8_t constant = masked(mask, 0);
    return (Recipe){constant, mask.opaque ? CODE_INVERSE | (~mask.opaque & 7) : 0xff,
                    masked(mask, CODE_INVERSE) ^ CODE_INVERSE ^ constant};
}

void stencil_emit_table(const Stencil *stencil, Program *program)
{
    emit(program, "db %d,%d", stencil->size.width, stencil->size.height);
    for (int row = 0; row < stencil->size.height; row++) {
        g_autoptr(GByteArray) bytes = g_byte_array_new();
        for (int column = 0; column < stencil->size.width; column++) {
            Recipe recipe = recipe_of(stencil->masks[row * stencil->size.width + column]);
            g_byte_array_append(bytes, (uint8_t[]){recipe.constant, recipe.keep, recipe.if_inverse},
                                3);
        }
        emit_bytes(program, bytes->data, bytes->len);
    }
}

/* A masked cell of one colour needs only one XOR, on one side of the branch. */
static void emit_mask(Program *program, Mask mask, char saved, int serial)
{
    Recipe recipe = recipe_of(mask);
    if (mask.opaque == ALL_QUARTERS) {
        emit(program, "ld (hl),$%02x", recipe.constant);
        return;
    }
    emit(program, "ld a,%c\nkeep_only_paper %c", saved, saved);
    uint8_t if_plain = recipe.constant, if_inverse = recipe.constant ^ recipe.if_inverse;
    uint8_t covered = ~recipe.keep & 7;
    if (if_plain == covered && if_inverse != 0) {
        emit(program, "or $%02x", covered);
        if_plain ^= covered, if_inverse ^= covered;
    } else {
        emit(program, "and $%02x", recipe.keep);
    }
    if (if_plain && if_inverse)
        emit(program, "jp p,.cell%d\nxor $%02x\n.cell%d: xor $%02x", serial, if_plain ^ if_inverse,
             serial, if_plain);
    else if (if_plain || if_inverse)
        emit(program, "jp %s,.cell%d\nxor $%02x\n.cell%d:", if_plain ? "m" : "p", serial,
             if_plain | if_inverse, serial);
    emit(program, "ld (hl),a");
}

/* Moves HL. `*de` is what DE holds, or 0. */
static void emit_move(Program *program, int distance, int *de)
{
    if (ABS(distance) <= LONGEST_WALK) {
        for (int i = 0; i < ABS(distance); i++)
            emit(program, "%s hl", distance > 0 ? "inc" : "dec");
        return;
    }
    if (*de != 0 && *de != distance && *de >> 8 == distance >> 8)
        emit(program, "ld e,%d", distance & 0xff);
    else if (*de != distance)
        emit(program, "ld de,%d", distance);
    emit(program, "add hl,de");
    *de = distance;
}

/* The covered cells of some rows, along one and back along the next. */
static GArray *route_of(const Stencil *stencil, int top, int rows)
{
    GArray *route = g_array_new(FALSE, FALSE, sizeof(Point));
    for (int i = 0; i < stencil->size.width * rows; i++) {
        Point cell = {i % stencil->size.width, i / stencil->size.width};
        cell.x = cell.y % 2 ? stencil->size.width - 1 - cell.x : cell.x;
        if (stencil->masks[(top + cell.y) * stencil->size.width + cell.x].opaque)
            g_array_append_val(route, cell);
    }
    return route;
}

static int distance_to(const GArray *route, int index)
{
    Point from = index ? g_array_index(route, Point, index - 1) : (Point){0, 0};
    Point to = g_array_index(route, Point, index);
    return (to.y - from.y) * ZX81_STRIDE + to.x - from.x;
}

static void emit_eraser(const GArray *route, int number, Program *program)
{
    emit(program, "sprite_eraser_%d:\npop hl", number);
    for (int i = route->len - 1, de = 0; i >= 0; i--) {
        emit(program, "%sld (hl),%c", i % 2 || i == (int)route->len - 1 ? "pop bc\n" : "",
             "cb"[i % 2]);
        if (i > 0)
            emit_move(program, -distance_to(route, i), &de);
    }
    emit(program, "ret");
}

/* Draws a route that starts from HL, at the left of row `top`. Returns the number of its eraser if
 * that is new, or else 0. */
static int emit_route(const Stencil *stencil, int top, const GArray *route, GHashTable *erasers,
                      Program *program)
{
    if (route->len == 0)
        return 0;
    g_autoptr(GString) path = g_string_new(NULL);
    for (int i = 0, de = 0; i < (int)route->len; i++) {
        Point cell = g_array_index(route, Point, i);
        int index = (top + cell.y) * stencil->size.width + cell.x;
        g_string_append_printf(path, "%d,", i ? distance_to(route, i) : 0);
        emit_move(program, distance_to(route, i), &de);
        emit(program, "ld %c,(hl)", "cb"[i % 2]);
        emit_mask(program, stencil->masks[index], "cb"[i % 2], index);
        if (i % 2 || i + 1 == (int)route->len)
            emit(program, "push bc");
    }
    int known = GPOINTER_TO_INT(g_hash_table_lookup(erasers, path->str));
    int number = known ? known : (int)g_hash_table_size(erasers) + 1;
    g_hash_table_insert(erasers, g_strdup(path->str), GINT_TO_POINTER(number));
    emit(program, "push hl\nld hl,sprite_eraser_%d\npush hl", number);
    return known ? 0 : number;
}

/* Half rows are no fixed distance apart, so each is a route of its own. */
void stencil_emit_code(const Stencil *stencil, GHashTable *erasers, Program *program)
{
    int count = stencil->half_rows ? stencil->size.height : 1;
    g_autofree int *numbers = g_new(int, count);
    g_autoptr(GPtrArray) routes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (int i = 0; i < count; i++) {
        if (stencil->half_rows)
            emit(program, "call sprites_%s_row", i ? "next" : "first");
        g_ptr_array_add(routes, route_of(stencil, i, stencil->size.height / count));
        numbers[i] = emit_route(stencil, i, routes->pdata[i], erasers, program);
    }
    emit(program, "next_slot");
    for (int i = 0; i < count; i++)
        if (numbers[i])
            emit_eraser(routes->pdata[i], numbers[i], program);
}
