#include "play/play.h"

#include "cpu/z80.h"

const Machine *machine_of_image(const char *path)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    for (const Machine *const *machine = machines; *machine; machine++)
        for (const char *const *suffix = (*machine)->hardware->image_suffixes; *suffix; suffix++)
            if (g_str_has_suffix(name, *suffix))
                return *machine;
    return NULL;
}

Emulator *play_start_build(const Build *build, GError **error)
{
    return build->machine->hardware->start(outputs_image(build->outputs), error);
}

bool play(Emulator *emulator, PlayOptions options, GError **error)
{
    const Hardware *hardware = emulator->machine->hardware;
    for (int frame = 0; frame < options.frames; frame++) {
        if (!hardware->run_frame(emulator, recording_at(options.input, frame), error)) {
            g_prefix_error(error, "in frame %d: ", frame);
            return false;
        }
        if (options.on_frame)
            options.on_frame(emulator, frame, options.context);
    }
    return true;
}

int play_return_address(const Emulator *emulator)
{
    uint16_t sp = emulator->z80->sp;
    return emulator->memory[sp] | emulator->memory[(uint16_t)(sp + 1)] << 8;
}

Picture *play_shot(const Emulator *emulator)
{
    const Hardware *hardware = emulator->machine->hardware;
    const uint8_t *pens = hardware->picture(emulator);
    Picture *shot = picture_new("the screen", hardware->picture_size.width * hardware->pixel_width,
                                hardware->picture_size.height);
    for (int i = 0; i < shot->width * shot->height; i++)
        shot->pixels[i] = OPAQUE | emulator->machine->palette[pens[i / hardware->pixel_width]];
    return shot;
}

Gif *play_gif_new(const Emulator *emulator)
{
    const Machine *machine = emulator->machine;
    const Hardware *hardware = machine->hardware;
    return gif_new((GifFormat){hardware->picture_size, hardware->pixel_width, machine->palette,
                               machine->pen_count, emulator_frame_rate(emulator)});
}
