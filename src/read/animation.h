/* All that a picture file holds: one frame or several, with their times and tags. */
#pragma once

#include "read/picture.h"

enum { MOST_FILE_FRAMES = 4096, MOST_TAGS = 1024 };

/* In the order of Aseprite's own numbers. */
typedef enum { PLAY_FORWARD, PLAY_REVERSE, PLAY_PINGPONG, PLAY_PINGPONG_REVERSE } PlayOrder;

typedef struct {
    char *name;
    int first, last;
    PlayOrder order;
} Tag;

typedef struct {
    GPtrArray *frames;    /* of Picture; at least one */
    GArray *milliseconds; /* an int for each frame; 0 if the file gives none */
    GArray *tags;
    int pixels; /* in all frames */
} Animation;

Animation *animation_new(void);
void animation_free(Animation *animation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Animation, animation_free)

/* Another animation of the same frames and tags. */
Animation *animation_share(const Animation *animation);

/* The contents tell the format, not the name. */
Animation *animation_read(const char *path, GError **error);
Animation *animation_decode(const char *path, GBytes *file, GError **error);

/* Counts a frame against the limits, before it is made. */
bool animation_make_room(Animation *animation, Place place, Size size, GError **error);
/* Takes over the picture. */
void animation_add(Animation *animation, Picture *frame, int milliseconds);
/* Both of those, for a transparent frame, which the animation owns. */
Picture *animation_add_blank(Animation *animation, const char *path, Size size, int milliseconds,
                             GError **error);
/* Copies the name. `frame_count` is the number of frames that the file will have. */
bool animation_add_tag(Animation *animation, Tag tag, int frame_count, Place place, GError **error);

/* The frames of one round of a tag, as ints. */
GArray *tag_frames(const Tag *tag);

static inline Picture *animation_frame(const Animation *animation, int index)
{
    return animation->frames->pdata[index];
}
