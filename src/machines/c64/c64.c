#include "machines/c64/c64.h"

#include "asm/mos6502.h"
#include "asm/source.h"
#include "game/game.h"
#include "link/cc65.h"
#include "machines/c64/emulator.h"
#include "machines/c64/palette.h"

/* clang-format off */
const char c64_keys[C64_KEYS] = {
    '\b', '\r', KEY_RIGHT, 0, 0, 0, 0, KEY_DOWN,
    '3',  'W',  'A', '4', 'Z', 'S', 'E', 0,
    '5',  'R',  'D', '6', 'C', 'F', 'T', 'X',
    '7',  'Y',  'G', '8', 'B', 'H', 'U', 'V',
    '9',  'I',  'J', '0', 'M', 'K', 'O', 'N',
    '+',  'P',  'L', '-', '.', ':', '@', ',',
    0,    '*',  ';', 0,   0,   '=', '^', '/',
    '1',  0,    0,   '2', ' ', 0,   'Q', '\033',
};
/* clang-format on */

/* The zero page below ours is cc65's, and that above is the KERNAL's. */
enum { VARIABLES_START = 0x1c, VARIABLES_END = 0x90 };

static const Region regions[] = {
    {BASIC_START, ORDINARY_END, 0},
    {VARIABLES_START, VARIABLES_END, ZERO_PAGE},
    {0},
};

void c64_emit_names(Program *program)
{
    for (int page = 0; page < 2; page++)
        emit(program, "BITMAP_%d equ %d\nSCREEN_%d equ %d", page, c64_bitmap(page), page,
             c64_screen(page));
    program_define(program, "ZERO_PAGE", ZERO_PAGE);
    program_define(program, "VARIABLES_START", VARIABLES_START);
    program_define(program, "VARIABLES_END", VARIABLES_END);
    program_define(program, "BASIC_START", BASIC_START);
    program_define(program, "CHARSET", CHARSET);
    program_define(program, "PICTURE_ROWS", PICTURE_ROWS);
    program_define(program, "PANEL_ROW", PANEL_ROW);
    emit_file(program, "machines/c64/names.asm");
}

void c64_emit_unpacker(Program *program)
{
    emit_file(program, "pack/zx0_mos6502.asm");
}

void c64_emit_files(Program *program)
{
    emit_file(program, "machines/c64/load.asm");
    emit_file(program, "machines/c64/files.asm");
}

static bool add_system(Build *build, GError **error)
{
    (void)error;
    Program *program = build->program;
    game_declare(build);
    api_define_constants(build->api, program);
    c64_emit_names(program);
    program_define(program, "KEY_UP", KEY_UP);
    program_define(program, "KEY_DOWN", KEY_DOWN);
    program_define(program, "KEY_LEFT", KEY_LEFT);
    program_define(program, "KEY_RIGHT", KEY_RIGHT);
    program_define(program, "HAS_FLIP_HOOK", program_has(program, "WANTS_FLIP_HOOK"));
    program_define(program, "HAS_SOUND", node_find(build->project->root, "sound") != NULL);
    emit_file(program, "machines/c64/system.asm");
    emit_file(program, "machines/c64/game.asm");
    emit_bytes(program, (const uint8_t *)c64_keys, C64_KEYS);
    return true;
}

static const Meaning meanings[] = {
    {"free_cycles_pal", "What bad lines and interrupts leave of a PAL frame"},
    {"free_cycles_ntsc", "The same on NTSC"},
    {"free_bytes", "Bytes left for a program"},
    {0},
};

const Machine c64_machine = {
    .name = "c64",
    .isa_new = mos6502_isa_new,
    .cycles = mos6502_cycles,
    .time_unit = "cycles",
    .longest_safe_di = 6 * 63, /* the rest of the black row in which the mode changes */
    .palette = c64_palette,
    .pen_count = C64_PENS,
    .other_palettes = c64_other_palettes,
    .regions = regions,
    .add_system = add_system,
    .add_images = c64_add_images,
    .toolchain = &cc65_toolchain,
    .hardware = &c64_hardware,
    .free_time_field = "free_cycles_pal",
    .meanings = meanings,
};
