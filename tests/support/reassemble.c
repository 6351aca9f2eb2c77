#include "support/reassemble.h"

#include "link/toolchain.h"
#include "machines/machine.h"
#include "write/assembly.h"
#include "write/excerpt.h"

void must_run(Outcome outcome)
{
    g_assert_cmpstr(outcome.output, ==, "");
    g_assert_cmpint(outcome.status, ==, 0);
}

/* Each of these makes code.bin from code.txt, and returns the address of its first byte. */
typedef int (*Assembler)(Scratch *scratch, int first);

static int run_pasmo(Scratch *scratch, int first)
{
    must_run(RUN(scratch, "pasmo", "code.txt", "code.bin"));
    return first;
}

static int run_sdas(Scratch *scratch, G_GNUC_UNUSED int first)
{
    must_run(RUN(scratch, "sdasz80", "-o", "code.rel", "code.txt"));
    must_run(RUN(scratch, "sdldz80", "-ni", "code.ihx", "code.rel"));
    must_run(RUN(scratch, "makebin", "-s", "65536", "code.ihx", "code.bin"));
    return 0;
}

static int run_ca65(Scratch *scratch, int first)
{
    scratch_write(scratch, "code.cfg",
                  "MEMORY { A: file = \"\", start = 0, size = 256;\n"
                  "         B: file = %%O, start = %d, size = $f000; }\n"
                  "SEGMENTS { HEADER: load = A; BLITSMITH: load = B; }\n",
                  first);
    must_run(RUN(scratch, "ca65", "-o", "code.o", "code.txt"));
    must_run(RUN(scratch, "ld65", "-C", "code.cfg", "-D", "__STARTUP_RUN__=4096", "-o", "code.bin",
                 "code.o"));
    return first;
}

static int run_acme(Scratch *scratch, int first)
{
    must_run(RUN(scratch, "acme", "-f", "plain", "-o", "code.bin", "code.txt"));
    return first;
}

static int run_64tass(Scratch *scratch, int first)
{
    must_run(RUN(scratch, "64tass", "-q", "-b", "-o", "code.bin", "code.txt"));
    return first;
}

static void assert_assembles(const Build *build, const Dialect *dialect, Assembler assembler)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GString) text = assembly_write(build, dialect);
    g_autoptr(Excerpt) excerpt = excerpt_new(build->program);
    g_autoptr(GPtrArray) filled = g_ptr_array_new();
    for (guint i = 0; i < excerpt->sections->len; i++) {
        Section *section = excerpt->sections->pdata[i];
        if (!section->blank && section->size > 0)
            g_ptr_array_add(filled, section);
    }
    g_assert_cmpint(filled->len, >, 0);
    scratch_write(scratch, "code.txt", "%s", text->str);
    int base = assembler(scratch, ((const Section *)filled->pdata[0])->address);
    g_autoptr(GBytes) file = scratch_read(scratch, "code.bin");
    const uint8_t *bytes = g_bytes_get_data(file, NULL);
    for (guint i = 0; i < filled->len; i++) {
        const Section *section = filled->pdata[i];
        g_assert_cmpint(section->address + section->size - base, <=, g_bytes_get_size(file));
        for (int at = section->address; at < section->address + section->size; at++)
            if (bytes[at - base] != build->binary->bytes[at])
                g_error("%s: %s differs at $%04x", dialect->name, section->name, at);
    }
}

void assert_reassembles(const Build *build)
{
    if (build->machine->toolchain->assemblers == z80_assemblers) {
        assert_assembles(build, &pasmo_dialect, run_pasmo);
        assert_assembles(build, &sdas_dialect, run_sdas);
    } else {
        assert_assembles(build, &ca65_dialect, run_ca65);
        assert_assembles(build, &acme_dialect, run_acme);
        assert_assembles(build, &tass_dialect, run_64tass);
    }
}
