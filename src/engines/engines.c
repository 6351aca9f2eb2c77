#include "engines/engine.h"

#include "engines/dungeon/c64/engine.h"
#include "engines/routines/routines.h"
#include "engines/screens/bitmap/engine.h"
#include "engines/screens/zx81/engine.h"
#include "engines/scroll/zx81/engine.h"
#include "engines/sound/ay.h"
#include "engines/sound/sid.h"
#include "engines/sprites/bitmap/engine.h"
#include "engines/sprites/zx81/engine.h"
#include "engines/text/bitmap/engine.h"
#include "engines/text/zx81/engine.h"
#include "machines/machine.h"

/* Which engines each machine has, in the order in which they load. */
static const struct {
    const char *machine;
    const Engine *engine;
} pairs[] = {
    {"pc6001mk2", &bitmap_sprites_engine},
    {"pc6001mk2", &bitmap_screens_engine},
    {"pc6001mk2", &bitmap_text_engine},
    {"pc6001mk2", &bitmap_routines_engine},
    {"pc6001mk2", &ay_sound_engine},
    {"c64", &c64_dungeon_engine},
    {"c64", &sid_sound_engine},
    {"zx81", &zx81_scroll_engine},
    {"zx81", &zx81_sprite_engine},
    {"zx81", &zx81_screens_engine},
    {"zx81", &zx81_text_engine},
    {"zx81", &zx81_routines_engine},
    {NULL, NULL},
};

const Engine *engine_next(const Machine *machine, const Engine *previous)
{
    bool passed = !previous;
    for (size_t i = 0; pairs[i].machine; i++) {
        if (!g_str_equal(pairs[i].machine, machine->name))
            continue;
        if (passed)
            return pairs[i].engine;
        passed = pairs[i].engine == previous;
    }
    return NULL;
}
