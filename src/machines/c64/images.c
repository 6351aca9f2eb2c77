/* The three bootable forms. The .prg unpacks itself; the disk and the cartridge each put that same
 * file in place and start it. */
#include <string.h>

#include "asm/source.h"
#include "machines/c64/c64.h"
#include "machines/c64/cartridge.h"
#include "machines/c64/disk.h"
#include "machines/c64/filter.h"
#include "pack/zx0.h"

enum {
    LOADER_HOME = 0xce00,
    TAPE_BUFFER_SIZE = 192,
    LONGEST_BAR = 38,
    FILE_TABLE =
        0x200, /* in the cartridge's first bank: an address, a bank and a spare byte each */
    FIRST_FILE = 0x300,
};

static void append_word(GByteArray *bytes, int value)
{
    g_byte_array_append(bytes, (uint8_t[]){value, value >> 8}, 2);
}

static void append_bytes(GByteArray *bytes, GBytes *more)
{
    g_byte_array_append(bytes, g_bytes_get_data(more, NULL), g_bytes_get_size(more));
}

GBytes *c64_checked_file(int address, const uint8_t *contents, int size, uint16_t seed)
{
    GByteArray *file = g_byte_array_new();
    append_word(file, address);
    g_byte_array_append(file, contents, size);
    uint8_t low = seed, high = seed >> 8;
    for (int i = 0; i < size; i++) {
        int sum = low + contents[i];
        low = sum;
        high += low + (sum >> 8);
    }
    append_word(file, low | high << 8);
    return g_byte_array_free_to_bytes(file);
}

void c64_add_piece(GByteArray *file, int address, const uint8_t *bytes, int size)
{
    append_word(file, address);
    append_word(file, -size);
    g_byte_array_append(file, bytes, size);
}

static Program *boot_program(const Build *build)
{
    Program *program = program_new(build->isa);
    c64_emit_names(program);
    return program;
}

/* Lays a small program out from `home`, and gives its bytes. */
static GBytes *assemble_at(Program *program, int home, GError **error)
{
    const Region regions[] = {{home, ADDRESS_SPACE, 0}, c64_machine.regions[1], {0}};
    g_autofree Binary *binary = g_new0(Binary, 1);
    if (!layout_place(program, regions, error) || !program_resolve(program, error) ||
        !program_encode(program, binary, error))
        return NULL;
    return g_bytes_new(binary->bytes + binary->start, binary->end - binary->start);
}

/* Appends the code of `opening`, and then a payload that it copies to `home` and enters. */
static bool append_boot(GByteArray *image, const Build *build, const char *opening,
                        Program *payload, int home, const char *entry, GError **error)
{
    g_autoptr(GBytes) payload_bytes = assemble_at(payload, home, error);
    if (!payload_bytes)
        return false;
    g_autoptr(Program) program = boot_program(build);
    program_define(program, "PAYLOAD_HOME", home);
    program_define(program, "PAYLOAD_SIZE", g_bytes_get_size(payload_bytes));
    program_define(program, "ENTRY", program_symbol(payload, entry));
    emit_file(program, opening);
    g_autoptr(GBytes) opening_bytes = assemble_at(program, 0, error);
    if (!opening_bytes)
        return false;
    append_bytes(image, opening_bytes);
    append_bytes(image, payload_bytes);
    return true;
}

/* The .prg's bytes from BASIC_START on. The opening's size does not depend on where the packed
 * bytes are, so a first pass finds that. */
static GByteArray *self_unpacking(const Build *build, GError **error)
{
    g_autofree Binary *filtered = g_memdup2(build->binary, sizeof *filtered);
    g_autoptr(GString) tables = filter_apply(build->program, filtered);
    g_autoptr(GBytes) packed =
        zx0_pack(filtered->bytes + BASIC_START, filtered->end - BASIC_START, NULL);
    g_autoptr(GByteArray) image = g_byte_array_new();
    for (int pass = 0; pass < 2; pass++) {
        g_autoptr(Program) program = boot_program(build);
        program_define(program, "PACKED", BASIC_START + image->len);
        program_define(program, "PACKED_PAGES", ceil_div(g_bytes_get_size(packed), 256));
        c64_emit_unpacker(program);
        emit_file(program, "machines/c64/boot_unpack.asm");
        emit(program, "%s", tables->str);
        g_byte_array_set_size(image, 0);
        if (!append_boot(image, build, "machines/c64/boot_copy.asm", program, SPARE_START, "boot",
                         error))
            return NULL;
    }
    append_bytes(image, packed);
    return g_steal_pointer(&image);
}

static bool add_loader(const Build *build, const GByteArray *game, const char *title,
                       Outputs *files, GError **error)
{
    int pages = (BASIC_START % 256 + game->len + 2) / 256, shift = 0;
    while (pages >> shift >= LONGEST_BAR)
        shift++;
    g_autoptr(Program) program = boot_program(build);
    program_define(program, "GAME_END", BASIC_START + game->len + 2);
    program_define(program, "GAME_SEED", 0);
    program_define(program, "BAR_SHIFT", shift);
    program_define(program, "BAR_CELLS", (pages >> shift) + 1);
    emit_file(program, "machines/c64/load.asm");
    emit_file(program, "machines/c64/boot_disk.asm");
    g_autoptr(GByteArray) loader = g_byte_array_new();
    append_word(loader, BASIC_START);
    if (!append_boot(loader, build, "machines/c64/boot_copy.asm", program, LOADER_HOME, "boot",
                     error))
        return false;
    outputs_add(files, g_bytes_new(loader->data, loader->len), "%s", title);
    return true;
}

static GBytes *make_disk(const Build *build, const GByteArray *game, const char *title,
                         GError **error)
{
    Outputs *files = outputs_new();
    GBytes *disk = NULL;
    if (add_loader(build, game, title, files, error)) {
        outputs_add(files, c64_checked_file(BASIC_START, game->data, game->len, 0), "+GAME");
        for (guint i = 0; i < build->disk_files->files->len; i++) {
            const Output *file = build->disk_files->files->pdata[i];
            outputs_add(files, g_bytes_ref(file->contents), "%s", file->name);
        }
        disk = disk_write(title, files, error);
    }
    outputs_free(files);
    return disk;
}

static void add_to_rom(GByteArray *rom, int number, const uint8_t *pieces, int size)
{
    int address = CARTRIDGE_START + rom->len % CARTRIDGE_BANK;
    memcpy(rom->data + FILE_TABLE + 4 * number,
           (uint8_t[]){address, address >> 8, rom->len / CARTRIDGE_BANK}, 3);
    g_byte_array_append(rom, pieces, size);
    append_word(rom, 0);
}

static GBytes *make_cartridge(const Build *build, const GByteArray *game, const char *title,
                              GError **error)
{
    g_autoptr(Program) reader = boot_program(build);
    program_define(reader, "FILE_TABLE", CARTRIDGE_START + FILE_TABLE);
    emit_file(reader, "machines/c64/cartridge_reader.asm");
    g_autoptr(GByteArray) rom = g_byte_array_new();
    if (!append_boot(rom, build, "machines/c64/boot_cartridge.asm", reader,
                     program_symbol(reader, "CARTRIDGE_READER"), "start_game", error))
        return NULL;
    g_assert(rom->len <= FILE_TABLE && program_size(reader, OWNER_SYSTEM) <= TAPE_BUFFER_SIZE);
    while (rom->len < FIRST_FILE)
        g_byte_array_append(rom, &(uint8_t){0}, 1);

    g_autoptr(GByteArray) first = g_byte_array_new();
    c64_add_piece(first, BASIC_START, game->data, game->len);
    add_to_rom(rom, 0, first->data, first->len);
    for (guint i = 0; i < build->cartridge_files->files->len; i++) {
        GBytes *pieces = ((const Output *)build->cartridge_files->files->pdata[i])->contents;
        add_to_rom(rom, 1 + i, g_bytes_get_data(pieces, NULL), g_bytes_get_size(pieces));
    }
    return cartridge_write(title, rom, error);
}

bool c64_add_images(Build *build, GError **error)
{
    const char *name = build->project->name;
    g_autofree char *title = disk_name(name);
    g_autoptr(GByteArray) game = self_unpacking(build, error);
    g_autoptr(GBytes) disk = game ? make_disk(build, game, title, error) : NULL;
    GBytes *cartridge = disk ? make_cartridge(build, game, title, error) : NULL;
    if (!cartridge)
        return false;
    GByteArray *program = g_byte_array_new();
    append_word(program, BASIC_START);
    g_byte_array_append(program, game->data, game->len);
    outputs_add(build->outputs, g_steal_pointer(&disk), "%s.d64", name);
    outputs_add(build->outputs, g_byte_array_free_to_bytes(program), "%s.prg", name);
    outputs_add(build->outputs, cartridge, "%s.crt", name);
    return true;
}
