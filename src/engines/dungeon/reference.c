#include "engines/dungeon/reference.h"

#include <math.h>
#include <string.h>

#include "engines/dungeon/thing_place.h"
#include "machines/c64/palette.h"

typedef struct {
    uint8_t block;
    int height;      /* in pixels */
    double across;   /* from 0 at the face's left edge to 1 at its right */
    double distance; /* in cells ahead */
} Hit;

Scene scene_of(const Perspective *perspective, const Level *level)
{
    Scene scene = {.perspective = perspective, .level = level, .blocks = level->blocks};
    for (int i = 0; i < level->texture_count; i++)
        memcpy(scene.pens[i], level->textures[i].pens, sizeof scene.pens[i]);
    return scene;
}

/* How far the back of a row of cells is from the eye, in units that make a wall 1 / depth high. */
static double depth_of(const Perspective *perspective, int row)
{
    return row < 0 ? 2 * depth_of(perspective, 0) - depth_of(perspective, 1)
                   : 1.0 / perspective->fronts[row];
}

/* Walks from cell to cell, and returns the number of visible blocks met, up to two. */
static int cast(const Scene *scene, Pose pose, int ray, Hit *hits)
{
    double slope = 2 * ray + 1 - VIEW_RAYS;
    int step = slope < 0 ? -1 : 1, count = 0;
    for (int row = 0, lane = 0; count < 2 && row < scene->perspective->depth;) {
        double near = depth_of(scene->perspective, row - 1),
               far = depth_of(scene->perspective, row);
        double wall = lane + step * 0.5, depth = wall / slope;
        Hit hit;
        if (depth < far) {
            double along = (depth - near) / (far - near);
            hit = (Hit){.height = 4 * lround((slope + step) / wall / 4),
                        .across = step < 0 ? along : 1 - along,
                        .distance = row + along};
            lane += step;
        } else {
            hit = (Hit){
                .height = lround(1 / far), .across = slope * far - lane + 0.5, .distance = ++row};
        }
        hit.block = level_block(scene->level, scene->blocks, pose_offset(pose, row, lane));
        if (hit.block & BLOCK_VISIBLE)
            hits[count++] = hit;
    }
    return count;
}

/* The bottom half of a wall picks its texels as the top half does, from the other end. */
static int sample(const Scene *scene, const Hit *hit, int line)
{
    const Texture *texture = &scene->level->textures[hit->block & BLOCK_TEXTURE];
    bool below = line >= VIEW_LINES / 2;
    int from_end = (below ? VIEW_LINES - 1 - line : line) - (VIEW_LINES - hit->height) / 2;
    if (from_end < 0)
        return TEXEL_BLACK;
    int x = hit->across * texture->size.width + 1e-9;
    int y = (from_end + 0.5) * texture->size.height / hit->height;
    return texture->texels[(below ? texture->size.height - 1 - y : y) * texture->size.width + x];
}

void reference_view(const Scene *scene, Pose pose, View *view)
{
    *view = (View){0};
    for (int ray = 0; ray < VIEW_RAYS; ray++) {
        Hit hits[2];
        int count = cast(scene, pose, ray, hits);
        if (count == 0)
            continue;
        int front = hits[0].block & BLOCK_TEXTURE;
        bool see_through = scene->level->textures[front].see_through;
        const uint8_t pens[] = {0, scene->pens[front][0], scene->pens[front][1],
                                scene->level->shared_pen};
        view->heights[ray] = hits[0].height;
        view->has_see_through |= see_through;
        for (int line = 0; line < VIEW_LINES; line++) {
            int texel = sample(scene, &hits[0], line);
            if (texel == TEXEL_BLACK && see_through && count == 2)
                texel = sample(scene, &hits[1], line);
            view->pens[line][ray] = pens[texel];
        }
    }
}

static const Art *thing_in(const Scene *scene, Point cell)
{
    if (!level_locate(scene->level, &cell) ||
        level_block(scene->level, scene->blocks, cell) & BLOCK_VISIBLE)
        return NULL;
    for (const Standing *thing = scene->things; thing < scene->things + scene->thing_count; thing++)
        if (thing->cell.x == cell.x && thing->cell.y == cell.y)
            return thing->art;
    return NULL;
}

/* Whether a ray gets some cells ahead, if only through the holes of a see-through wall. That wall
 * is then `*veil`, which otherwise has no height. */
static bool reaches(const Scene *scene, Pose pose, int ray, int ahead, Hit *veil)
{
    Hit hits[2];
    int count = cast(scene, pose, ray, hits);
    *veil = (Hit){0};
    if (count == 0 || hits[0].distance > ahead)
        return true;
    *veil = hits[0];
    return scene->level->textures[veil->block & BLOCK_TEXTURE].see_through &&
           (count == 1 || hits[1].distance > ahead);
}

/* A thing's pixel may be larger than a wall's. It is covered if any in its first line is. */
static bool is_veiled(const Scene *scene, const Hit *veils, int rays, int line)
{
    for (const Hit *veil = veils; veil < veils + rays; veil++)
        if (veil->height && sample(scene, veil, line) != TEXEL_BLACK)
            return true;
    return false;
}

/* Returns whether any ray gets as far as its box. */
static bool paint_thing(const Scene *scene, Pose pose, const Art *art, int ahead, int right,
                        View *view, bool (*painted)[VIEW_RAYS])
{
    ThingPlace place = thing_place(scene->perspective, ahead, right);
    bool reached = false, in_sight[VIEW_RAYS];
    Hit veils[VIEW_RAYS];
    for (int ray = 0; ray < VIEW_RAYS; ray++)
        in_sight[ray] = reaches(scene, pose, ray, ahead, &veils[ray]);
    for (int ray = 0; ray < VIEW_RAYS; ray++) {
        int x = floor_div(2 * ray - place.corner.x, 2 * place.scale);
        if (x < 0 || x >= THING_WIDTH || !in_sight[ray])
            continue;
        reached = true;
        for (int i = 0; i < THING_HEIGHT * place.scale; i++) {
            int line = place.corner.y + i;
            if (is_veiled(scene, veils + ray - ray % place.scale, place.scale,
                          line - i % place.scale))
                continue;
            int pen = thing_pen(art, place.size, x, i / place.scale);
            if (pen != TRANSPARENT && !painted[line][ray])
                view->pens[line][ray] = pen;
            painted[line][ray] |= pen != TRANSPARENT;
        }
    }
    return reached;
}

bool reference_things(const Scene *scene, Pose pose, View *view)
{
    bool painted[VIEW_LINES][VIEW_RAYS] = {{false}};
    int shown = 0;
    for (int i = 0; i < 3 * thing_rows(scene->perspective) && shown < MOST_THINGS_SHOWN; i++) {
        int ahead = 1 + i / 3, right = thing_lane(i % 3);
        const Art *art = thing_in(scene, pose_offset(pose, ahead, right));
        shown += art && paint_thing(scene, pose, art, ahead, right, view, painted);
    }
    return shown > 0;
}
