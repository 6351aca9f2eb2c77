/* A plain ray caster, pixel by pixel. It shares nothing with the compiler but the art. */
#pragma once

#include "art/art.h"
#include "engines/dungeon/level.h"

typedef struct {
    Point cell;
    const Art *art;
} Standing;

/* A level as it is now. */
typedef struct {
    const Perspective *perspective;
    const Level *level;
    const uint8_t *blocks;
    uint8_t pens[MOST_TEXTURES][2];
    const Standing *things; /* of those in one cell, the first shows */
    int thing_count;
} Scene;

typedef struct {
    uint8_t pens[VIEW_LINES][VIEW_RAYS];
    int heights[VIEW_RAYS];
    bool has_see_through;
} View;

/* The level as it starts. */
Scene scene_of(const Perspective *perspective, const Level *level);

void reference_view(const Scene *scene, Pose pose, View *view);

/* Paints the things over a view. Returns whether any is in sight. */
bool reference_things(const Scene *scene, Pose pose, View *view);
