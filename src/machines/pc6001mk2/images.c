/* Both images hold one payload, the loader and the packed game, behind a little code that brings it
 * into RAM. */
#include "machines/pc6001mk2/images.h"

#include <string.h>

#include "asm/source.h"
#include "machines/pc6001mk2/pc6001mk2.h"
#include "machines/pc6001mk2/tape.h"
#include "pack/zx0.h"

enum { LOADER = 0x2000, GAME = P6_QUARTER, TAPE_READER = 0xe800, ERASED = 0xff };

static Program *boot_program_new(const Build *build)
{
    Program *program = program_new(build->isa);
    emit_file(program, "machines/pc6001mk2/ports.asm");
    program_define(program, "LOADER", LOADER);
    return program;
}

static GByteArray *assemble(Program *program, GError **error)
{
    g_autofree Binary *binary = g_new0(Binary, 1);
    if (!program_resolve(program, error) || !program_encode(program, binary, error))
        return NULL;
    return g_byte_array_append(g_byte_array_new(), binary->bytes + binary->start,
                               binary->end - binary->start);
}

/* All memory above the screen is packed, so that blank sections start as zeros. */
static GByteArray *make_payload(const Build *build, GError **error)
{
    g_assert(build->binary->start >= GAME);
    g_autoptr(GBytes) packed = zx0_pack(build->binary->bytes + GAME, ADDRESS_SPACE - GAME, NULL);
    g_autoptr(Program) program = boot_program_new(build);
    program_define(program, "GAME", GAME);
    program_define(program, "GAME_START", program_symbol(build->program, "start"));
    program_define(program, "PACKED_SIZE", g_bytes_get_size(packed));
    emit_file(program, "machines/pc6001mk2/loader.asm");
    emit_file(program, "pack/zx0_z80.asm");
    emit(program, "packed:");
    GByteArray *payload = assemble(program, error);
    if (payload)
        g_byte_array_append(payload, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    return payload;
}

/* Compiled drawing code packs to between a half and a third. Assuming a half closes in on the
 * largest plan from above. */
static bool fail_to_fit(Build *build, int size, GError **error)
{
    build->image_excess = (size - P6_QUARTER) * 2 + 256;
    return fail_at(error, (Place){.file = build->project->path},
                   "the game has outgrown the cartridge: packed, and with the smallest drawing "
                   "code, it takes %d bytes of %d. Use less art or a smaller program, or add "
                   "'cartridge: false' to build only the tape, which holds all of it",
                   size, P6_QUARTER);
}

static bool add_cartridge(Build *build, const GByteArray *payload, GError **error)
{
    g_autoptr(Program) program = boot_program_new(build);
    program_define(program, "PAYLOAD_SIZE", payload->len);
    emit_file(program, "machines/pc6001mk2/cartridge.asm");
    g_autoptr(GByteArray) image = assemble(program, error);
    if (!image)
        return false;
    int used = g_byte_array_append(image, payload->data, payload->len)->len;
    if (used > P6_QUARTER)
        return fail_to_fit(build, used, error);
    memset(g_byte_array_set_size(image, P6_QUARTER)->data + used, ERASED, P6_QUARTER - used);
    report_set(build->report, "cartridge_bytes", used);
    if (build->most_planned < ADDRESS_SPACE)
        report_warn(build->report,
                    "some drawing code is slower than memory allows, so that the game "
                    "fits the cartridge; 'cartridge: false' builds a faster tape");
    outputs_add(build->outputs, g_bytes_new(image->data, image->len), "%s.rom",
                build->project->name);
    return true;
}

static bool add_tape(Build *build, const GByteArray *payload, GError **error)
{
    g_autoptr(Program) program = boot_program_new(build);
    program_define(program, "PAYLOAD_SIZE", payload->len);
    program_define(program, "TAPE_READER", TAPE_READER);
    tape_define_symbols(program);
    emit_file(program, "machines/pc6001mk2/tape.asm");
    g_autoptr(GByteArray) reader = assemble(program, error);
    if (reader)
        outputs_add(build->outputs, tape_make(build->project->name, TAPE_READER, reader, payload),
                    "%s.p6", build->project->name);
    return reader;
}

bool pc6001mk2_add_images(Build *build, GError **error)
{
    bool wants_cartridge = true;
    if (!node_bool(node_find(build->project->root, "cartridge"), &wants_cartridge, error))
        return false;
    g_autoptr(GByteArray) payload = make_payload(build, error);
    return payload && (!wants_cartridge || add_cartridge(build, payload, error)) &&
           add_tape(build, payload, error);
}

bool pc6001mk2_prove_images(Build *build, GError **error)
{
    for (guint i = 0; i < build->outputs->files->len; i++) {
        const Output *image = build->outputs->files->pdata[i];
        if (!g_str_has_suffix(image->name, ".rom") && !g_str_has_suffix(image->name, ".p6"))
            continue;
        g_autoptr(Emulator) emulator =
            pc6001mk2_hardware.start_at(image, program_symbol(build->program, "start"), NULL);
        if (!emulator ||
            memcmp(emulator->memory + GAME, build->binary->bytes + GAME, ADDRESS_SPACE - GAME) != 0)
            return fail(error, FAULT_OURS, "the proof failed: %s does not load the game",
                        image->name);
    }
    return true;
}
