#include "engines/dungeon/c64/level_data.h"

#include <string.h>

#include "asm/source.h"
#include "base/parallel.h"
#include "engines/dungeon/c64/adventure/game.h"
#include "engines/dungeon/c64/strips.h"
#include "machines/c64/c64.h"
#include "pack/zx0.h"

enum { CHECK_WORD = 2, BAR_CELLS = 16 };

/* Emits a labelled part of a blank section, and returns its offset there. */
static int reserve(Program *program, const char *label, int size)
{
    int offset = program_last_section(program)->size;
    emit(program, "%s\nds %d", label, size);
    return offset;
}

static void place_scripts(Dungeon *dungeon, Program *program)
{
    static const char *const fields[FIELDS] = {
        "trigger_x:",    "trigger_y:",     "trigger_key:",    "trigger_flags:",
        "trigger_next:", "trigger_first:", "trigger_second:", "trigger_third:"};
    LevelLayout *layout = &dungeon->layout;
    guint triggers = 0, things = 0, pictures = 0, texts = 0;
    for (guint i = 0; i < dungeon->levels->len; i++) {
        const Script *script = &dungeon->game->adventure->scripts[i];
        triggers = MAX(triggers, script->triggers->len);
        things = MAX(things, script->things->len);
        pictures = MAX(pictures, script->pictures->len);
        texts = MAX(texts, script->texts->len);
    }
    program_define(program, "TRIGGERS", layout->most_triggers = triggers);
    layout->script_header = reserve(program, "trigger_count: ; of those that a cell can fire", 1);
    reserve(program, "thing_count:", 1);
    reserve(program, "thing_shared:", 2);
    reserve(program, "level_tune:", 1);
    layout->triggers = reserve(program, fields[0], triggers);
    for (Field field = FIELD_Y; field < FIELDS; field++)
        reserve(program, fields[field], triggers);
    layout->thing_triggers = reserve(program, "thing_triggers:", things);
    layout->thing_pictures = reserve(program, "thing_pictures:", things);
    layout->thing_art = reserve(
        program, "thing_art:", pictures * things_sizes(dungeon->perspective) * SPRITE_BYTES);
    layout->texts = reserve(program, "level_texts:", texts);
}

int level_data_place(Dungeon *dungeon, int address, Program *program)
{
    int columns = 0, rows = 0, blocks = 0;
    for (guint i = 0; i < dungeon->levels->len; i++) {
        Size size = dungeon_level(dungeon, i)->size;
        columns = MAX(columns, size.width + 2 * REACH);
        rows = MAX(rows, size.height + 2 * REACH);
        blocks = MAX(blocks, (size.width + 1) * (size.height + 1));
    }
    LevelLayout *layout = &dungeon->layout;
    layout->address = address;
    emit(program, "section level, blank, at %d\nlevel_data:", address);
    layout->header = reserve(program, "level_width:", 1);
    reserve(program, "level_height:", 1);
    reserve(program, "level_start: ; x, y and facing", 3);
    reserve(program, "edge_block:", 1);
    reserve(program, "shared_colour:", 1);
    layout->colours = reserve(program, "texture_colours:", dungeon->textures);
    layout->flags = reserve(program, "texture_flags:", dungeon->textures);
    layout->column_of = reserve(
        program, "column_of: ; for x + REACH: itself, where it wraps to, or the edge's", columns);
    layout->row_of = reserve(program, "row_of:", rows);
    layout->row_low = reserve(program, "row_low:", rows);
    layout->row_high = reserve(program, "row_high:", rows);
    layout->blocks =
        reserve(program, "blocks: ; with one more column and row, for the edge", blocks);
    if (dungeon->game)
        place_scripts(dungeon, program);
    layout->end = reserve(program, "level_end:", 0);
    return address + layout->end;
}

static void put_blocks(const LevelLayout *layout, const Level *level, uint8_t *data)
{
    Size size = level->size;
    int stride = size.width + 1;
    memset(data + layout->blocks, level->edge, stride * (size.height + 1));
    for (int y = 0; y < size.height; y++)
        memcpy(data + layout->blocks + y * stride, level->blocks + y * size.width, size.width);
    for (int x = -REACH; x < size.width + REACH; x++) {
        Point cell = {x, 0};
        data[layout->column_of + REACH + x] = level_locate(level, &cell) ? cell.x : size.width;
    }
    for (int y = -REACH; y < size.height + REACH; y++) {
        Point cell = {0, y};
        int row = level_locate(level, &cell) ? cell.y : size.height;
        int address = layout->address + layout->blocks + row * stride;
        data[layout->row_of + REACH + y] = row;
        data[layout->row_low + REACH + y] = address;
        data[layout->row_high + REACH + y] = address >> 8;
    }
}

static void put_script(const Dungeon *dungeon, int number, uint8_t *data)
{
    const LevelLayout *layout = &dungeon->layout;
    const Script *script = &dungeon->game->adventure->scripts[number];
    const uint8_t *shared = dungeon->game->thing_colours[number].shared;
    /* The driver takes NO_SOUND for no wish at all, and any other number that it lacks for silence.
     */
    const uint8_t header[] = {script->scanned, script->things->len, shared[0], shared[1],
                              MIN(script->tune, NO_SOUND - 1)};
    memcpy(data + layout->script_header, header, sizeof header);
    for (guint i = 0; i < script->triggers->len; i++)
        for (Field field = FIELD_X; field < FIELDS; field++)
            data[layout->triggers + field * layout->most_triggers + i] =
                script_trigger(script, i)->fields[field];
    for (guint i = 0; i < script->things->len; i++) {
        const Thing *thing = script_thing(script, i);
        data[layout->thing_triggers + i] = thing->trigger;
        data[layout->thing_pictures + i] = thing->picture | (thing->solid ? THING_SOLID : 0);
    }
    things_put_art(dungeon, number, data + layout->thing_art);
    memcpy(data + layout->texts, script->texts->data, script->texts->len);
}

static uint8_t *level_bytes(const Dungeon *dungeon, int number)
{
    const LevelLayout *layout = &dungeon->layout;
    const Level *level = dungeon_level(dungeon, number);
    uint8_t *data = g_new0(uint8_t, layout->end);
    const uint8_t header[] = {level->size.width,   level->size.height,  level->start.cell.x,
                              level->start.cell.y, level->start.facing, level->edge,
                              level->shared_pen};
    memcpy(data + layout->header, header, sizeof header);
    for (int i = 0; i < level->texture_count; i++) {
        const Texture *texture = &level->textures[i];
        data[layout->colours + i] = texture->pens[0] << 4 | texture->pens[1];
        data[layout->flags + i] = texture->see_through ? BLOCK_SEE_THROUGH : 0;
    }
    put_blocks(layout, level, data);
    if (dungeon->game)
        put_script(dungeon, number, data);
    return data;
}

typedef struct {
    const Dungeon *dungeon;
    GByteArray *packed; /* the level, and then its texels */
    int room;           /* that the strips' section needs to hold and unpack that */
    GByteArray *pieces; /* for a cartridge */
} Cargo;

static void append_packed(GByteArray *packed, const uint8_t *bytes, int size, int *margin)
{
    g_autoptr(GBytes) stream = zx0_pack(bytes, size, margin);
    g_byte_array_append(packed, g_bytes_get_data(stream, NULL), g_bytes_get_size(stream));
}

static void pack_level(int number, void *cargoes)
{
    Cargo *cargo = (Cargo *)cargoes + number;
    const Dungeon *dungeon = cargo->dungeon;
    g_autofree uint8_t *data = level_bytes(dungeon, number);
    g_autoptr(GBytes) texels = strips_texels(dungeon, dungeon_level(dungeon, number));
    int size = g_bytes_get_size(texels), margin;
    append_packed(cargo->packed, data, dungeon->layout.end, NULL);
    append_packed(cargo->packed, g_bytes_get_data(texels, NULL), size, &margin);
    cargo->room = MAX(size + margin, (int)cargo->packed->len) + CHECK_WORD;
    if (dungeon->levels->len == 1)
        return;
    c64_add_piece(cargo->pieces, dungeon->layout.address, data, dungeon->layout.end);
    strips_add_scaled(dungeon, dungeon_level(dungeon, number), cargo->pieces);
}

/* A level's seed comes from its contents, so a file from another game fails its check. */
static uint16_t seed_of(const GByteArray *packed)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(packed->data, packed->len);
    return g_bytes_hash(bytes);
}

static void add_files(const Dungeon *dungeon, const Cargo *cargoes, Build *build)
{
    static const char *const labels[] = {"level_starts_low", "level_starts_high", "level_seeds_low",
                                         "level_seeds_high", "level_letters"};
    uint8_t tables[G_N_ELEMENTS(labels)][MOST_LEVELS];
    for (guint i = 0; i < dungeon->levels->len; i++) {
        const GByteArray *packed = cargoes[i].packed, *pieces = cargoes[i].pieces;
        int start = dungeon->strips.start + dungeon->strips.size - CHECK_WORD - packed->len;
        int seed = seed_of(packed), letter = 'A' + i;
        outputs_add(build->disk_files, c64_checked_file(start, packed->data, packed->len, seed),
                    "+LEVEL-%c", letter);
        outputs_add(build->cartridge_files, g_bytes_new(pieces->data, pieces->len), "%c", letter);
        const uint8_t entries[] = {start, start >> 8, seed, seed >> 8, letter};
        for (size_t j = 0; j < sizeof entries; j++)
            tables[j][i] = entries[j];
    }
    emit(build->program, "section level_files");
    for (size_t j = 0; j < G_N_ELEMENTS(labels); j++) {
        emit(build->program, "%s:", labels[j]);
        emit_bytes(build->program, tables[j], dungeon->levels->len);
    }
}

static void emit_strips(Dungeon *dungeon, const GByteArray *first, Program *program)
{
    Strips *strips = &dungeon->strips;
    int cargo = game_emit_cargo(dungeon, NULL) + first->len + CHECK_WORD;
    strips->size = MAX(strips->size, cargo);
    program_define(program, "STRIPS_SIZE", strips->size);
    program_define(program, "strips", strips->start);
    emit(program,
         "section strips, at strips\n"
         "; The scaled textures. Until bs_init has made them, this holds what it unpacks.\nds %d",
         strips->size - cargo);
    game_emit_cargo(dungeon, program);
    emit_labelled_bytes(program, "first_level:", first->data, first->len);
    emit(program, "ds %d", CHECK_WORD);
}

void level_data_add(Dungeon *dungeon, Build *build)
{
    int count = dungeon->levels->len, bar_shift = 0, seeds = 0;
    Cargo cargoes[MOST_LEVELS];
    for (int i = 0; i < count; i++)
        cargoes[i] = (Cargo){dungeon, g_byte_array_new(), 0, g_byte_array_new()};
    parallel_for(count, build->options.threads, pack_level, cargoes);
    for (int i = 0; i < count; i++) {
        dungeon->strips.size = MAX(dungeon->strips.size, cargoes[i].room);
        seeds = (seeds * 31 + seed_of(cargoes[i].packed)) & 0xffff;
        while (cargoes[i].packed->len / 256 >> bar_shift >= BAR_CELLS)
            bar_shift++;
    }
    program_define(build->program, "BAR_SHIFT", bar_shift);
    program_define(build->program, "STATE_SEED", seeds); /* a save belongs to these very levels */
    emit_strips(dungeon, cargoes[0].packed, build->program);
    if (count > 1)
        add_files(dungeon, cargoes, build);
    for (int i = 0; i < count; i++) {
        g_byte_array_unref(cargoes[i].packed);
        g_byte_array_unref(cargoes[i].pieces);
    }
}
