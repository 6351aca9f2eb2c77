#include "engines/sprites/bitmap/change.h"

#include "art/planes.h"

static bool changes_plane(const Cell *cell, int plane)
{
    return cell && cell->changes >> plane & 1;
}

static void add_store(Request *request, const Stage *stage, Change change, Point at, int plane)
{
    const Cell *before =
        shape_cell(change.before, at.x - change.before_at.x, at.y - change.before_at.y);
    const Cell *after = shape_cell(change.after, at.x, at.y);
    if (!before && !after)
        return;
    Store store = {bitmap_offset(stage->bitmap, at.x - change.anchor.x, at.y - change.anchor.y, 0),
                   at.y,
                   plane,
                   after ? after->keep : 0xff,
                   after ? after->values[plane] : 0,
                   !changes_plane(before, plane) && !changes_plane(after, plane)};
    if (change.masks) {
        store.optional = store.keep == 0xff;
    } else if (!stage->restores) {
        store.value |= planes_fill(stage->floor, plane, stage->bitmap) & store.keep;
        store.keep = 0;
    }
    if (!store.optional || !store.keep)
        g_array_append_val(request->stores, store);
}

static Rect reach_of(Change change)
{
    if (!change.before)
        return change.after->box;
    Rect before = change.before->box;
    before.x += change.before_at.x;
    before.y += change.before_at.y;
    return change.after ? rects_hull(before, change.after->box) : before;
}

Request *change_to_request(Change change, const Stage *stage)
{
    Surface surface = stage_surface(stage);
    if (change.masks)
        surface = (Surface){surface.screen, surface.plane_stride, surface.screen, false};
    Request *request = request_new(surface);
    Rect reach = reach_of(change);
    for (int row = reach.y; row < reach.y + reach.height; row++)
        for (int plane = 0; plane < stage->bitmap->planes; plane++)
            for (int column = reach.x; column < reach.x + reach.width; column++)
                add_store(request, stage, change, (Point){column, row}, plane);
    return request;
}
