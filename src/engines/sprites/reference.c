#include "engines/sprites/reference.h"

void reference_init(Reference *reference, const Cast *cast)
{
    reference->cast = cast;
    for (int slot = 0; slot < cast->count; slot++)
        reference->sprites[slot] = (Sprite){.heading = STILL};
}

static Point on_grid(const Cast *cast, Point position)
{
    return (Point){floor_div(position.x, cast->step.width) * cast->step.width,
                   floor_div(position.y, cast->step.height) * cast->step.height};
}

void reference_show(Reference *reference, int slot, int image, Point position)
{
    Sprite *sprite = &reference->sprites[slot];
    *sprite = (Sprite){true, image, on_grid(reference->cast, position), sprite->heading};
}

void reference_hide(Reference *reference, int slot)
{
    reference->sprites[slot].visible = false;
    reference->sprites[slot].heading = STILL;
}

void reference_move(Reference *reference, int slot, Point position)
{
    Sprite *sprite = &reference->sprites[slot];
    position = on_grid(reference->cast, position);
    if (position.x != sprite->position.x || position.y != sprite->position.y)
        sprite->image = cast_image(reference->cast, sprite->image)->next;
    sprite->position = position;
}

void reference_step(Reference *reference)
{
    const Cast *cast = reference->cast;
    for (int slot = 0; slot < cast->count; slot++) {
        const Sprite *sprite = &reference->sprites[slot];
        Point step = heading_steps[sprite->heading];
        if (sprite->visible)
            reference_move(reference, slot,
                           (Point){sprite->position.x + step.x * cast->step.width,
                                   sprite->position.y + step.y * cast->step.height});
    }
}

Rect reference_frame(const Reference *reference, int slot)
{
    const Sprite *sprite = &reference->sprites[slot];
    const Image *image = cast_image(reference->cast, sprite->image);
    if (!sprite->visible)
        return (Rect){0};
    return (Rect){sprite->position.x - image->hot_spot.x, sprite->position.y - image->hot_spot.y,
                  image->art->size.width, image->art->size.height};
}

int reference_hit(const Reference *reference, int slot, int first)
{
    Rect frame = reference_frame(reference, slot);
    for (int other = first; other < reference->cast->count; other++)
        if (other != slot && rects_intersect(frame, reference_frame(reference, other)).width)
            return other;
    return NO_SLOT;
}

void reference_paint(const Reference *reference, Art *canvas)
{
    const Cast *cast = reference->cast;
    for (int slot = 0; slot < cast->count; slot++) {
        Rect frame = reference_frame(reference, slot);
        const Sprite *sprite = &reference->sprites[slot];
        if (frame.width)
            art_paint(
                canvas,
                image_pose(cast_image(cast, sprite->image), sprite->position.x / cast->step.width),
                (Point){frame.x, frame.y}, cast->window);
    }
}
