#include "machines/pc6001mk2/pc6001mk2.h"

#include <string.h>

#include "asm/source.h"
#include "asm/z80.h"
#include "game/game.h"
#include "link/sdcc.h"
#include "machines/pc6001mk2/images.h"

/* Pens 0 and 8 are both black. */
static const Colour palette[] = {
    0xff000000, 0xffaf00ff, 0xffffaf00, 0xffff00af, 0xff00ffaf, 0xff00afff, 0xffafff00, 0xffafafaf,
    0xff000000, 0xff0000ff, 0xffff0000, 0xffff00ff, 0xff00ff00, 0xff00ffff, 0xffffff00, 0xffffffff,
};

static uint8_t pen_bits(int pen, int plane, int position)
{
    return (pen >> 2 * plane & 3) << (6 - 2 * position);
}

static uint8_t pixel_mask(int position)
{
    return 0xc0 >> 2 * position;
}

static const Bitmap bitmap = {
    .size = {P6_WIDTH, P6_HEIGHT},
    .pixels_per_byte = 4,
    .row_stride = P6_ROW_BYTES,
    .planes = 2,
    .plane_stride = P6_PLANE_STRIDE,
    .pen_bits = pen_bits,
    .pixel_mask = pixel_mask,
    .blocks = {0x0000, 0x4000, 0x8000},
    .default_step = {2, 4},
};

static const Region regions[] = {{P6_QUARTER, ADDRESS_SPACE, 0}, {0}};

/* Opcode fetches and ports wait one T-state. RAM does not. */
static int cycles(const Opcode *opcode, bool taken)
{
    return z80_t_states(opcode, taken, 1) + (strchr(opcode->cycles, 'p') != NULL);
}

/* The bits of the system latch that show the screen at `address`. */
static int video_base(int address)
{
    return (address ^ 0x8000) / P6_QUARTER << 1;
}

static bool add_system(Build *build, G_GNUC_UNUSED GError **error)
{
    Program *program = build->program;
    program_define(program, "HAS_SOUND", node_find(build->project->root, "sound") != NULL);
    if (!program_has(program, "FLIPS_PAGES"))
        program_define(program, "FLIPS_PAGES", false);
    const int *blocks = build->machine->bitmap->blocks;
    program_define(program, "FIRST_PAGE", blocks[0]);
    program_define(program, "FIRST_BASE", video_base(blocks[0]));
    program_define(program, "SECOND_BASE", video_base(blocks[1]));
    program_define(program, "AY_CLOCK", P6_CLOCK / 2);
    program_define(program, "FRAME_TIME", P6_FRAME_TIME);
    emit_file(program, "machines/pc6001mk2/ports.asm");
    emit_file(program, "machines/pc6001mk2/start.asm");
    emit_file(program, "machines/pc6001mk2/frames.asm");
    emit_file(program, "machines/pc6001mk2/input.asm");
    game_declare(build);
    game_emit_z80_random(program);
    json_object_set_new(build->report, "display",
                        json_pack("{si si si}", "frame", P6_FRAME_TIME, "taken", P6_DMA_TIME,
                                  "left", P6_FRAME_TIME - P6_DMA_TIME));
    return true;
}

static const Meaning meanings[] = {
    {"display.left", "What the video chip leaves of a frame"},
    {"interrupts_off", "The longest stretch with interrupts off"},
    {"cartridge_bytes", "Bytes used of the cartridge's 16,384, packed"},
    {0},
};

const Machine pc6001mk2_machine = {
    .name = "pc6001mk2",
    .keys = KEYS("cartridge"),
    .isa_new = z80_isa_new,
    .cycles = cycles,
    .time_unit = "T-states",
    /* The timer keeps one request, so a stretch must end well within a frame's usable time. */
    .longest_safe_di = 22000,
    .palette = palette,
    .pen_count = G_N_ELEMENTS(palette),
    .bitmap = &bitmap,
    .regions = regions,
    .add_system = add_system,
    .add_images = pc6001mk2_add_images,
    .prove = pc6001mk2_prove_images,
    .toolchain = &sdcc_toolchain,
    .hardware = &pc6001mk2_hardware,
    .free_time_field = "display.left",
    .coverage = "Each image was booted, and left exactly the proved bytes in memory.",
    .meanings = meanings,
};
