/* A project's sprites as the user describes them: the slots, the rules, and the images in the
 * machine's pens. Every back end starts from this. */
#pragma once

#include "art/art.h"

enum { MOST_SLOTS = 96, MOST_IMAGES = 256, LARGEST_FRAME = 64, NO_SLOT = 255 };

typedef enum { STYLE_FULL, STYLE_DOUBLED, STYLE_SCANLINE, STYLE_ONE_PLANE } Style;

/* Headings count clockwise from north. */
enum { DIRECTIONS = 8, STILL = DIRECTIONS };
extern const Point heading_steps[DIRECTIONS + 1];
extern const char *const heading_names[DIRECTIONS + 1];

typedef struct {
    char *name; /* a legal symbol, distinct from the other images' */
    Art *art;   /* as the screen shows it, so twice as high if doubled or scanline */
    const Node *sheet;
    Style style;
    Point hot_spot; /* the pixel of `art` that a sprite's position names */
    int weight;     /* how much of the time it is on screen, beside other images */
    int directions; /* that it is expected to head in: all 8, the 4 straight ones, or 0 */
    int duration;   /* in frames of the display, or 0 if its file gives none */
    int next;       /* the image that a step leads to: itself, unless it is part of a walk */
    Art *more_poses[MOST_PHASES - 1]; /* of a pace, whose first pose is `art` */
    int more_pose_count;
} Image;

/* What an image shows so many steps from the left of the screen. */
static inline const Art *image_pose(const Image *image, int steps)
{
    int pose = steps & image->more_pose_count;
    return pose ? image->more_poses[pose - 1] : image->art;
}

typedef struct {
    int count;
    Rect window;
    Size step; /* powers of two */
    bool exact;
    bool collisions;
    GPtrArray *images;
} Cast;

/* The keys that cast_read knows. A back end checks the settings against these and its own. */
#define CAST_KEYS "count", "window", "step", "overlap", "collisions", "sheets"

/* Also declares the calls and the images' constants. The window defaults to the whole `screen`. */
Cast *cast_read(Build *build, const Node *settings, Size screen, Size default_step, GError **error);
void cast_free(Cast *cast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cast, cast_free)

static inline const Image *cast_image(const Cast *cast, int index)
{
    return cast->images->pdata[index];
}

bool cast_has_walks(const Cast *cast);
bool cast_has_hot_spots(const Cast *cast);
