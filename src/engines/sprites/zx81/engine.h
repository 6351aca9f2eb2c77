/* Sprites on the ZX81, where a pixel is a quarter of a character cell. */
#pragma once

#include "engines/engine.h"
#include "engines/sprites/cast.h"

extern const Engine zx81_sprite_engine;

/* Sets moves[image] to the time of one sprite's update, and adds the figures to the report. */
bool zx81_prove_sprites(Build *build, const Cast *cast, Tally *moves, GError **error);
