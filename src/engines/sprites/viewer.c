#include "engines/sprites/viewer.h"

#include "asm/source.h"

void viewer_emit(const Cast *cast, Program *program)
{
    Rect window = cast->window;
    Size largest = {0, 0};
    for (guint i = 0; i < cast->images->len; i++) {
        largest.width = MAX(largest.width, cast_image(cast, i)->art->size.width);
        largest.height = MAX(largest.height, cast_image(cast, i)->art->size.height);
    }
    program_define(program, "VIEWER_SLOTS", cast->count);
    program_define(program, "VIEWER_IMAGES", cast->images->len);
    program_define(program, "VIEWER_LEFT", window.x);
    program_define(program, "VIEWER_TOP", window.y);
    program_define(program, "VIEWER_WIDTH", CLAMP(window.width - largest.width, 1, 255));
    program_define(program, "VIEWER_HEIGHT", CLAMP(window.height - largest.height, 1, 255));
    emit_file(program, "engines/sprites/viewer.asm");
}
