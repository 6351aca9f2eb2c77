#include "support/zx81.h"

#include <string.h>

#include "machines/zx81/font.h"

Zx81 *must_start_zx81(const Build *build)
{
    g_autoptr(GError) error = NULL;
    Zx81 *computer = zx81_new(outputs_image(build->outputs), &error);
    g_assert_no_error(error);
    return computer;
}

void zx81_must_run(Zx81 *computer, int frames, Input input)
{
    g_autoptr(GError) error = NULL;
    while (frames-- > 0 && zx81_run_frame(computer, input, &error))
        continue;
    g_assert_no_error(error);
}

char *zx81_row_text(const Zx81 *computer, int row)
{
    const uint8_t *memory = computer->memory;
    const uint8_t *codes =
        memory + (memory[ZX81_D_FILE] | memory[ZX81_D_FILE + 1] << 8) + 1 + row * ZX81_STRIDE;
    char *text = g_strnfill(ZX81_COLUMNS, '?');
    for (int i = 0; i < ZX81_COLUMNS; i++) {
        if (codes[i] % GLYPH_COUNT == 0)
            text[i] = ' ';
        else if (character_is_text(codes[i]))
            text[i] = FONT_ASCII[codes[i] % GLYPH_COUNT - CODE_FIRST_TEXT];
    }
    return text;
}

Picture *zx81_in_mame(Scratch *scratch, const Build *build, bool sixty_hertz, int frames,
                      const char *script)
{
    uint8_t rom[ZX81_ROM_BYTES];
    zx81_make_rom(rom);
    scratch_write_bytes(scratch, "roms/zx81/zx81a.rom", rom, sizeof rom);
    GBytes *image = outputs_image(build->outputs)->contents;
    scratch_write_bytes(scratch, "game.p", g_bytes_get_data(image, NULL), g_bytes_get_size(image));
    g_autofree char *lua =
        g_strdup_printf("if frame == 2 then\n"
                        "  machine.ioport.ports[':CONFIG'].fields['TV system'].user_value = %d\n"
                        "elseif frame == 4 then\n"
                        "  load_file('game.p', 0x4009)\n"
                        "  memory:write_u8(0x4000, 0xa5)\n"
                        "end\n%s",
                        sixty_hertz ? 0 : 0x40, script);
    g_autoptr(Picture) whole =
        mame_run(scratch, (MameRun){"zx81", KEYS("-bios", "2nd", "-ramsize", "16K"), lua, frames});

    /* Where MAME shows the picture of Sinclair's own driver. */
    Point corner = {54, 1 + (sixty_hertz ? ZX81_MARGIN_60 : ZX81_MARGIN_50)};
    Picture *picture = picture_new("mame", ZX81_WIDTH, ZX81_HEIGHT);
    for (int y = 0; y < ZX81_HEIGHT; y++)
        memcpy(picture->pixels + y * ZX81_WIDTH,
               whole->pixels + (corner.y + y) * whole->width + corner.x,
               ZX81_WIDTH * sizeof(Colour));
    return picture;
}
