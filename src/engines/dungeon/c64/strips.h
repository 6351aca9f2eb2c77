/* The scaled textures: where their rows lie, and the tables from which the C64 makes them. */
#pragma once

#include "engines/dungeon/c64/dungeon.h"

/* Places the rows from `start` on and in the gaps of video memory, and emits names for them. */
void strips_place(Dungeon *dungeon, int start, Program *program);

int strips_bytes_per_texture(const Dungeon *dungeon);

void strips_emit_scaler(const Dungeon *dungeon, Program *program);

/* Such as "front_64", or "side_128_116" by its tallest and shortest rays. */
char *shape_name(const Dungeon *dungeon, int shape);

/* The address of a row's table, as an expression. */
char *strips_row(const Dungeon *dungeon, int shape, int half, int row);

/* A level's texels in the form that the scaler takes. */
GBytes *strips_texels(const Dungeon *dungeon, const Level *level);

/* Adds a level's finished strips to a cartridge's file. */
void strips_add_scaled(const Dungeon *dungeon, const Level *level, GByteArray *file);
