#include "engines/sprites/bitmap/stage.h"

void stage_prepare(Stage *stage)
{
    const Cast *cast = stage->cast;
    Size step = cast->step;
    stage->phases = bitmap_phases(stage->bitmap, step.width);
    stage->first = (Point){ceil_div(cast->window.x, step.width) * step.width,
                           ceil_div(cast->window.y, step.height) * step.height};
    stage->shapes = g_ptr_array_new_with_free_func((GDestroyNotify)shape_free);
    int floor = stage->restores ? TRANSPARENT : stage->floor;
    for (guint image = 0; image < cast->images->len; image++)
        for (int phase = 0; phase < stage->phases; phase++)
            g_ptr_array_add(stage->shapes, shape_new(cast_image(cast, image), phase, step.width,
                                                     floor, stage->bitmap));
}

void stage_clear(Stage *stage)
{
    g_clear_pointer(&stage->shapes, g_ptr_array_unref);
}

Rect stage_inside(const Stage *stage, int index)
{
    const Image *image = cast_image(stage->cast, index);
    Rect window = stage->cast->window;
    Size step = stage->cast->step, size = image->art->size;
    Point least = {window.x + image->hot_spot.x - stage->first.x,
                   window.y + image->hot_spot.y - stage->first.y};
    Point first = {ceil_div(least.x, step.width), ceil_div(least.y, step.height)};
    Point last = {floor_div(least.x + window.width - size.width, step.width),
                  floor_div(least.y + window.height - size.height, step.height)};
    if (last.x < first.x || last.y < first.y)
        return (Rect){0};
    return (Rect){first.x + 1, first.y + 1, last.x - first.x + 1, last.y - first.y + 1};
}

Rect stage_extent(const Stage *stage)
{
    const Cast *cast = stage->cast;
    Point least = {0, 0}, most = {0, 0};
    for (guint i = 0; i < cast->images->len; i++) {
        const Image *image = cast_image(cast, i);
        least = (Point){MIN(least.x, -image->hot_spot.x), MIN(least.y, -image->hot_spot.y)};
        most = (Point){MAX(most.x, image->art->size.width - image->hot_spot.x),
                       MAX(most.y, image->art->size.height - image->hot_spot.y)};
    }
    return (Rect){least.x, least.y, most.x - least.x, most.y - least.y};
}

Point stage_reach(const Stage *stage)
{
    Rect all = stage_extent(stage);
    Size step = stage->cast->step;
    int across = 0;
    for (int x = 0; x < stage->phases * step.width; x += step.width) {
        int last_in_byte = (x + all.x + all.width - 1) | (stage->bitmap->pixels_per_byte - 1);
        across = MAX(across, (last_in_byte - all.x - x) / step.width);
    }
    return (Point){across, (all.height - 1) / step.height};
}

Arrival stage_arrival(const Stage *stage, int image, int phase, int heading)
{
    Size step = stage->cast->step;
    Point way = heading_steps[heading];
    Arrival arrival = {
        .image = heading == STILL ? image : cast_image(stage->cast, image)->next,
        .phase = (phase + way.x) & (stage->phases - 1),
        .cells = {floor_div((phase + way.x) * step.width, stage->bitmap->pixels_per_byte),
                  way.y * step.height}};
    int columns = arrival.cells.x + stage_shape(stage, image, arrival.phase)->box.x -
                  stage_shape(stage, image, phase)->box.x;
    arrival.corner_moves = bitmap_offset(stage->bitmap, columns, arrival.cells.y, 0);
    return arrival;
}

int stage_offset(const Stage *stage, Point steps)
{
    Size step = stage->cast->step;
    int x = stage->first.x + (steps.x - 1) * step.width;
    int y = stage->first.y + (steps.y - 1) * step.height;
    return bitmap_offset(stage->bitmap, x / stage->bitmap->pixels_per_byte, y, 0);
}

Surface stage_surface(const Stage *stage)
{
    const int *blocks = stage->bitmap->blocks;
    return (Surface){blocks[0], stage->bitmap->plane_stride,
                     stage->restores ? blocks[1 + stage->paged] : blocks[0],
                     stage->restores && stage->paged};
}
