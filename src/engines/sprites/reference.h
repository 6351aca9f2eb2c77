/* What the sprite calls mean, pixel by pixel. It shares no code with any back end, and the proofs
 * hold the generated code against it. */
#pragma once

#include "engines/sprites/cast.h"

typedef struct {
    bool visible;
    int image;
    Point position; /* of the hot spot, in screen pixels on the grid */
    int heading;
} Sprite;

typedef struct {
    const Cast *cast;
    Sprite sprites[MOST_SLOTS];
} Reference;

void reference_init(Reference *reference, const Cast *cast);
void reference_show(Reference *reference, int slot, int image, Point position);
void reference_hide(Reference *reference, int slot);
void reference_move(Reference *reference, int slot, Point position);
/* The steps that bs_update takes. */
void reference_step(Reference *reference);
int reference_hit(const Reference *reference, int slot, int first);

/* The whole frame of a sprite on the screen, or an empty one if it is hidden. */
Rect reference_frame(const Reference *reference, int slot);

/* Paints the sprites in slot order over what the canvas holds. */
void reference_paint(const Reference *reference, Art *canvas);
