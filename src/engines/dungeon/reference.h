/* A plain ray caster, pixel by pixel. It shares nothing with the compiler but the art. */
#pragma once

#include "engines/dungeon/level.h"

/* A level as it is now. */
typedef struct {
    const Perspective *perspective;
    const Level *level;
    const uint8_t *blocks;
    uint8_t pens[MOST_TEXTURES][2];
} Scene;

typedef struct {
    uint8_t pens[VIEW_LINES][VIEW_RAYS];
    int heights[VIEW_RAYS];
    double distances[VIEW_RAYS]; /* of the first wall, in cells ahead; infinite if there is none */
    bool has_see_through;
} View;

/* The level as it starts. */
Scene scene_of(const Perspective *perspective, const Level *level);

void reference_view(const Scene *scene, Pose pose, View *view);
