#include "machines/zx81/zx81.h"

#include <string.h>

#include "asm/source.h"
#include "asm/z80.h"
#include "game/game.h"
#include "machines/zx81/characters.h"
#include "machines/zx81/computer.h"
#include "machines/zx81/toolchain.h"
#include "write/png.h"

enum { TRIAL_FRAMES = 50 };

void zx81_emit_definitions(Program *program)
{
    emit_file(program, "machines/zx81/definitions.asm");
}

void zx81_claim_display(Build *build)
{
    program_define(build->program, "ZX81_OWN_DISPLAY", true);
}

void zx81_claim_driver(Build *build)
{
    program_define(build->program, "ZX81_OWN_PICTURE", true);
}

void zx81_emit_rows(Program *program, const uint8_t *codes, int rows)
{
    emit(program, "db %d", ZX81_HALT);
    for (int row = 0; row < rows; row++) {
        emit_bytes(program, codes + row * ZX81_COLUMNS, ZX81_COLUMNS);
        emit(program, "db %d", ZX81_HALT);
    }
}

static bool add_system(Build *build, GError **error G_GNUC_UNUSED)
{
    Program *program = build->program;
    for (const char *const *claim = KEYS("ZX81_OWN_DISPLAY", "ZX81_OWN_PICTURE"); *claim; claim++)
        if (!program_has(program, *claim))
            program_define(program, *claim, false);
    game_declare(build);
    zx81_emit_definitions(program);
    emit_file(program, "machines/zx81/system.asm");
    game_emit_z80_random(program);
    if (!program_symbol(program, "ZX81_OWN_DISPLAY")) {
        static const uint8_t blank[ZX81_ROWS * ZX81_COLUMNS];
        emit(program, "section display, screen\nzx81_display:");
        zx81_emit_rows(program, blank, ZX81_ROWS);
    }
    return true;
}

static void set_word(GByteArray *file, int address, int value)
{
    file->data[address - ZX81_LOAD] = value & 0xff;
    file->data[address - ZX81_LOAD + 1] = value >> 8;
}

static int end_of(const GByteArray *file)
{
    return ZX81_LOAD + file->len;
}

/* A .p file is memory from the system variables on: here `1 REM` with the code, `2 RAND USR` to
 * run it, an empty display file and no variables. */
static GBytes *make_p_file(const Binary *binary, bool sixty_hertz)
{
    /* clang-format off */
    static const uint8_t start[ZX81_ENTRY - ZX81_LOAD] = {
        [0x401f - ZX81_LOAD] = 0x5d, 0x40,    /* MEM */
        [0x4022 - ZX81_LOAD] = 2,             /* DF_SZ */
        [0x4025 - ZX81_LOAD] = 0xff, 0xff,    /* LAST_K */
        [0x4034 - ZX81_LOAD] = 0xff, 0xff,    /* FRAMES */
        [0x4038 - ZX81_LOAD] = 0xbc, 33, 24,  /* PR_CC, S_POSN */
        [0x403b - ZX81_LOAD] = 0x40,          /* CDFLAG: SLOW */
        [0x405c - ZX81_LOAD] = ZX81_HALT,     /* the end of PRBUFF */
        [0x407d - ZX81_LOAD] = 0, 1, 0, 0, 0xea,
    };
    static const uint8_t run[] = {ZX81_HALT, 0, 2, 11, 0, /* RAND USR VAL "16514" */
        0xf9, 0xd4, 0xc5, 0x0b, 0x1d, 0x22, 0x21, 0x1d, 0x20, 0x0b, ZX81_HALT};
    /* clang-format on */
    GByteArray *file = g_byte_array_append(g_byte_array_new(), start, sizeof start);
    g_byte_array_append(file, binary->bytes + ZX81_ENTRY, binary->end - ZX81_ENTRY);
    int second_line = end_of(file) + 1;
    g_byte_array_append(file, run, sizeof run);
    int display = end_of(file);
    for (int i = 0; i <= ZX81_ROWS; i++)
        g_byte_array_append(file, &(uint8_t){ZX81_HALT}, 1);
    int variables = end_of(file);
    g_byte_array_append(file, &(uint8_t){0x80}, 1);

    file->data[ZX81_MARGIN - ZX81_LOAD] = sixty_hertz ? ZX81_MARGIN_60 : ZX81_MARGIN_50;
    set_word(file, 0x407f, second_line - (ZX81_ENTRY - 1)); /* the length of line 1 */
    set_word(file, ZX81_D_FILE, display);
    set_word(file, 0x400e, display + 1);     /* DF_CC */
    set_word(file, 0x4010, variables);       /* VARS */
    set_word(file, 0x4014, end_of(file));    /* E_LINE */
    set_word(file, 0x4016, second_line - 1); /* CH_ADD */
    set_word(file, 0x401a, end_of(file));    /* STKBOT */
    set_word(file, 0x401c, end_of(file));    /* STKEND */
    set_word(file, 0x4029, second_line);     /* NXTLIN, which makes it run on loading */
    return g_byte_array_free_to_bytes(file);
}

static bool add_images(Build *build, GError **error)
{
    int sixty_hertz = false;
    if (!node_choice(node_find(build->project->root, "hertz"), KEYS("50", "60"), &sixty_hertz,
                     error))
        return false;
    outputs_add(build->outputs, make_p_file(build->binary, sixty_hertz), "%s.p",
                build->project->name);
    g_autoptr(Picture) characters = characters_picture();
    outputs_add(build->outputs, png_encode(characters), "characters.png");
    return true;
}

static int64_t programs_time(const Zx81 *computer)
{
    return computer->cpu.time - computer->emulator.display_time;
}

/* Runs the start of the whole program under the display, with and without buttons held. */
static bool run_briefly(Build *build, bool sixty_hertz, GError **error)
{
    g_autoptr(Zx81) computer = zx81_new(outputs_image(build->outputs), error);
    if (!computer)
        return false;
    computer->sixty_hertz = sixty_hertz;
    int64_t before_last = 0;
    for (int frame = 0; frame < TRIAL_FRAMES; frame++) {
        before_last = programs_time(computer);
        Input input = {.buttons = frame / 10 % 2 * (BUTTON_FIRE | BUTTON_UP)};
        if (zx81_run_frame(computer, input, error))
            continue;
        if (!computer->called_rom || !build->game)
            return false;
        if (!sixty_hertz)
            report_warn(build->report, "%s; play it with --rom", computer->fault->message);
        g_clear_error(error);
        return true;
    }
    report_set(build->report, sixty_hertz ? "free_per_frame_60hz" : "free_per_frame_50hz",
               programs_time(computer) - before_last);
    return true;
}

static bool prove(Build *build, GError **error)
{
    g_autoptr(GError) fault = NULL;
    if (run_briefly(build, false, &fault) && run_briefly(build, true, &fault))
        return true;
    const Node *program = node_find(build->project->root, "program");
    if (program)
        return fail_at(error, program->place, "the program would stop the display: %s",
                       fault->message);
    return fail(error, FAULT_OURS, "the proof failed: %s", fault->message);
}

static int cycles(const Opcode *opcode, bool taken)
{
    return z80_t_states(opcode, taken, 0);
}

static const Meaning meanings[] = {
    {"free_per_frame_50hz", "What the display leaves of a frame at 50 Hz"},
    {"free_per_frame_60hz", "The same at 60 Hz"},
    {0},
};

const Machine zx81_machine = {
    .name = "zx81",
    .keys = KEYS("hertz", "lettering"),
    .isa_new = z80_isa_new,
    .cycles = cycles,
    .time_unit = "T-states",
    .palette = (const Colour[]){[ZX81_WHITE] = OPAQUE | RGB_BITS, [ZX81_BLACK] = OPAQUE},
    .pen_count = 2,
    .regions = (const Region[]){{ZX81_ENTRY, ZX81_STACK, 0}, {0}},
    .add_system = add_system,
    .add_images = add_images,
    .prove = prove,
    .toolchain = &zx81_toolchain,
    .hardware = &zx81_hardware,
    .free_time_field = "free_per_frame_50hz",
    .coverage = "The start of the whole program ran at 50 and at 60 Hz, and never touched the "
                "display's registers.",
    .meanings = meanings,
};
