#include "support/reassemble.h"

#include "write/assembly.h"

void must_run(Outcome outcome)
{
    g_assert_cmpstr(outcome.output, ==, "");
    g_assert_cmpint(outcome.status, ==, 0);
}

static void assert_engine_bytes(const Build *build, Scratch *scratch)
{
    g_autoptr(GBytes) file = scratch_read(scratch, "code.bin");
    const uint8_t *bytes = g_bytes_get_data(file, NULL);
    for (guint i = 0; i < build->program->sections->len; i++) {
        const Section *section = program_section_at(build->program, i);
        if (section->owner != OWNER_ENGINE || section->blank || section->size == 0)
            continue;
        g_assert_cmpint(section->address + section->size, <=, g_bytes_get_size(file));
        for (int at = section->address; at < section->address + section->size; at++)
            if (bytes[at] != build->binary->bytes[at])
                g_error("%s differs at $%04x", section->name, at);
    }
}

void assert_reassembles(const Build *build)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GString) for_pasmo = assembly_write(build, &pasmo_dialect);
    scratch_write(scratch, "code.asm", " org 0\n nop\n%s", for_pasmo->str);
    must_run(RUN(scratch, "pasmo", "code.asm", "code.bin"));
    assert_engine_bytes(build, scratch);

    g_autoptr(GString) for_sdas = assembly_write(build, &sdas_dialect);
    scratch_write(scratch, "code.s", "%s", for_sdas->str);
    must_run(RUN(scratch, "sdasz80", "-o", "code.s"));
    must_run(RUN(scratch, "sdldz80", "-ni", "code.ihx", "code.rel"));
    must_run(RUN(scratch, "makebin", "-s", "65536", "code.ihx", "code.bin"));
    assert_engine_bytes(build, scratch);
}
