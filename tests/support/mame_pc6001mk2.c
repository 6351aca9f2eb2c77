#include "support/mame_pc6001mk2.h"

#include "asm/source.h"
#include "asm/z80.h"
#include "support/bare.h"

static void write_stand_in_roms(Scratch *scratch)
{
    g_autoptr(InstructionSet) isa = z80_isa_new();
    g_autoptr(Program) program = program_new(isa);
    g_autofree char *source = source_with_constants("pc6001mk2/stand_in_rom.asm", "; none");
    g_autofree Binary *rom = g_new0(Binary, 1);
    emit(program, "%s", source);
    g_assert_true(program_resolve(program, NULL) && program_encode(program, rom, NULL));
    const uint8_t *zeros = rom->bytes + 0x8000;
    scratch_write_bytes(scratch, "roms/pc6001mk2/basicrom.62", rom->bytes, 0x8000);
    scratch_write_bytes(scratch, "roms/pc6001mk2/voicerom.62", zeros, 0x4000);
    scratch_write_bytes(scratch, "roms/pc6001mk2/cgrom60.62", zeros, 0x2000);
    scratch_write_bytes(scratch, "roms/pc6001mk2/cgrom60m.62", zeros, 0x2000);
    scratch_write_bytes(scratch, "roms/pc6001mk2/kanjirom.62", zeros, 0x8000);
}

Picture *mame_run_pc6001mk2(Scratch *scratch, const Output *image, int frames, const char *script)
{
    write_stand_in_roms(scratch);
    scratch_write_bytes(scratch, image->name, g_bytes_get_data(image->contents, NULL),
                        g_bytes_get_size(image->contents));
    const char *slot = g_str_has_suffix(image->name, ".p6") ? "-cart2" : "-cart1";
    return mame_run(scratch, (MameRun){"pc6001mk2", KEYS(slot, image->name), script, frames});
}
