/* What the player's eye sees, as the art, the compiler and the reference all understand it. */
#pragma once

#include "base/geometry.h"

/* The viewport has 64 rays, each two pixels wide, in 16 columns of bytes. */
enum { VIEW_RAYS = 64, VIEW_LINES = 128, VIEW_COLUMNS = 16, RAYS_PER_COLUMN = 4, DEEPEST = 4 };

/* A block straight ahead shows a square face whose side is fronts[n] pixels, n + 1 cells away. The
 * sides are multiples of 16, so that faces meet only between bytes. */
typedef struct {
    const char *name;
    int depth;
    int fronts[DEEPEST];
} Perspective;

typedef enum { NORTH, EAST, SOUTH, WEST, FACINGS } Facing;

typedef struct {
    Point cell;
    Facing facing;
} Pose;

/* The cell that is `ahead` in front of a pose and `right` to its right. */
static inline Point pose_offset(Pose pose, int ahead, int right)
{
    static const int east[] = {0, 1, 0, -1}, south[] = {-1, 0, 1, 0};
    return (Point){pose.cell.x + ahead * east[pose.facing] - right * south[pose.facing],
                   pose.cell.y + ahead * south[pose.facing] + right * east[pose.facing]};
}
