#include "engines/bitmap/screen.h"

#include "art/planes.h"
#include "asm/source.h"
#include "pack/zx0.h"

void screen_define_multiply(Program *program, const char *name, int factor, int most)
{
    int shift = g_bit_nth_lsf(factor, -1), odd = factor >> shift;
    bool fits_a = odd * most <= UINT8_MAX && shift < 8;
    emit(program, "macro %s\n%s", name, fits_a ? "ld a,b" : "ld l,b\nld h,0");
    for (int bit = log2_of(odd) - 1; bit >= 0; bit--) {
        emit(program, fits_a ? "add a,a" : "add hl,hl");
        if (odd >> bit & 1)
            emit(program, fits_a ? "add a,b" : "ld a,l\nadd a,b\nld l,a\nadc a,h\nsub l\nld h,a");
    }
    if (fits_a)
        emit(program, "rept %d\n%s\nendm\nld h,a\nand $%02x\nld l,a\nxor h\nld h,a",
             MIN(shift, 8 - shift), shift > 4 ? "rrca" : "rlca", 0xff << shift & 0xff);
    else
        emit(program, "rept %d\nadd hl,hl\nendm", shift);
    emit(program, "endm");
}

void screen_declare(Build *build, int pages, bool clean_copy)
{
    const Bitmap *bitmap = build->machine->bitmap;
    Program *program = build->program;
    if (program_has(program, "PAGES"))
        return;
    program_define(program, "HAS_SPRITES", node_find(build->project->root, "sprites") != NULL);
    program_define(program, "PAGES", pages);
    program_define(program, "FLIPS_PAGES", pages > 1);
    program_define(program, "BLOCKS", pages + clean_copy);
    program_define(program, "BLOCK_BYTES", bitmap_bytes(bitmap));
    program_define(program, "PLANES", bitmap->planes);
    program_define(program, "PLANE_STRIDE", bitmap->plane_stride);
    program_define(program, "PLANE_BIT", log2_of(bitmap->plane_stride) - 8);
    program_define(program, "ROW_BYTES", bitmap->row_stride);
    program_define(program, "BYTE_SHIFT", log2_of(bitmap->pixels_per_byte));
    for (int block = 0; block < pages + clean_copy; block++) {
        if (block > 0)
            emit(program, "section bs_%s, blank, at %d\nds BLOCK_BYTES",
                 block < pages ? "second_page" : "clean_copy", bitmap->blocks[block]);
        g_autofree char *name = g_strdup_printf("BLOCK_%d", block);
        program_define(program, name, bitmap->blocks[block]);
    }
    screen_define_multiply(program, "times_row_bytes", bitmap->row_stride, bitmap->size.height);
    emit_file(program, "engines/bitmap/screen.asm");
}

int screen_pages(const Program *program)
{
    return program_symbol(program, "PAGES");
}

int screen_blocks(const Program *program)
{
    return program_symbol(program, "BLOCKS");
}

static void need_file(Program *program, const char *path, const char *mark)
{
    if (program_has(program, mark))
        return;
    program_define(program, mark, true);
    emit_file(program, path);
}

void screen_need_interrupts(Program *program)
{
    need_file(program, "engines/bitmap/interrupts.asm", "HAS_INTERRUPT_CODE");
}

void screen_need_pictures(Program *program)
{
    need_file(program, "engines/bitmap/pictures.asm", "HAS_PICTURE_CODE");
    need_file(program, "pack/zx0_z80.asm", "HAS_UNPACKER");
}

void screen_emit_packed(Program *program, const char *label, const uint8_t *bytes, int count)
{
    g_autoptr(GBytes) packed = zx0_pack(bytes, count, NULL);
    emit(program, "section %s\n%s:", label, label);
    emit_bytes(program, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
}

void screen_emit_picture(Build *build, const char *label, const Art *art)
{
    const Bitmap *bitmap = build->machine->bitmap;
    g_autofree uint8_t *memory = g_malloc0(bitmap_bytes(bitmap));
    planes_encode(art, art_bounds(art), bitmap, memory);
    screen_emit_packed(build->program, label, memory, bitmap_bytes(bitmap));
}

void screen_emit_block(Program *program, const Bitmap *bitmap, const Art *art, int first, int last)
{
    g_autoptr(GByteArray) data = g_byte_array_new();
    for (int plane = first; plane <= last; plane++)
        for (int y = 0; y < art->size.height; y++)
            for (int x = 0; x < art->size.width; x += bitmap->pixels_per_byte)
                g_byte_array_append(data, &(uint8_t){planes_byte(art, x, y, plane, bitmap, NULL)},
                                    1);
    emit_bytes(program, data->data, data->len);
}

Z80Rig *screen_rig_new(const Build *build, GError **error)
{
    Z80Rig *rig = z80_rig_new(build, error);
    for (guint i = 0; rig && i < build->program->sections->len; i++) {
        const Section *section = program_section_at(build->program, i);
        if (section->owner == OWNER_ENGINE && g_str_has_suffix(section->name, STATE_SUFFIX))
            z80_rig_permit_writes(rig, section->address, section->size, true);
    }
    if (rig)
        z80_rig_set_interrupts(rig, INTERRUPTS_ON);
    return rig;
}

void screen_permit_blocks(Z80Rig *rig, const Bitmap *bitmap, int blocks, bool permitted)
{
    for (int block = 0; block < blocks; block++)
        z80_rig_permit_writes(rig, bitmap->blocks[block], bitmap_bytes(bitmap), permitted);
}

bool screen_holds(Z80Rig *rig, const Bitmap *bitmap, int blocks, const Art *art, GError **error)
{
    g_autofree uint8_t *expected = g_malloc0(bitmap_bytes(bitmap));
    planes_encode(art, art_bounds(art), bitmap, expected);
    for (int block = 0; block < blocks; block++) {
        const uint8_t *memory = z80_rig_memory(rig) + bitmap->blocks[block];
        for (int offset = 0; offset < bitmap_bytes(bitmap); offset++)
            if (memory[offset] != expected[offset])
                return fail_at_byte(error, bitmap, offset, memory[offset], expected[offset]);
    }
    return true;
}

bool fail_at_byte(GError **error, const Bitmap *bitmap, int offset, int got, int wanted)
{
    int within = offset % bitmap->plane_stride;
    return fail(error, FAULT_OURS,
                "the pixels from (%d, %d) are wrong: plane %d holds $%02x, not $%02x",
                within % bitmap->row_stride * bitmap->pixels_per_byte, within / bitmap->row_stride,
                offset / bitmap->plane_stride, got, wanted);
}

bool screen_report_interrupts(Build *build, int longest_di, GError **error)
{
    int safe = build->machine->longest_safe_di;
    report_interrupts_off(build->report, longest_di);
    return longest_di <= safe ||
           fail(error, FAULT_OURS, "interrupts stay off for %d, and only %d is safe", longest_di,
                safe);
}
