/* What a routine does to the screen, as a request to the store search. */
#pragma once

#include "engines/sprites/bitmap/stage.h"

/* Positions are bytes and rows from the hot spot of `after`. */
typedef struct {
    const Shape *before, *after; /* either may be NULL */
    Point before_at;
    bool masks;   /* it draws over whatever is there, and not only over the background */
    Point anchor; /* where HL starts */
} Change;

/* The caller says which low bytes the anchor can have. */
Request *change_to_request(Change change, const Stage *stage);
