#include "engines/sprites/bitmap/shape.h"

#include "art/planes.h"

static Cell make_cell(const Art *art, int x, int y, int floor, const Bitmap *bitmap)
{
    Cell cell = {0};
    for (int plane = 0; plane < bitmap->planes; plane++) {
        cell.values[plane] = planes_byte(art, x, y, plane, bitmap, &cell.keep);
        bool changes = floor == TRANSPARENT
                           ? cell.keep != 0xff
                           : (planes_fill(floor, plane, bitmap) & ~cell.keep) != cell.values[plane];
        cell.changes |= changes << plane;
    }
    return cell;
}

Shape *shape_new(const Image *image, int phase, int step, int floor, const Bitmap *bitmap)
{
    int across = bitmap->pixels_per_byte, left = phase * step - image->hot_spot.x;
    Size size = image->art->size;
    Rect box = {floor_div(left, across), -image->hot_spot.y, 0, size.height};
    box.width = ceil_div(left + size.width, across) - box.x;

    Shape *shape = g_new(Shape, 1);
    *shape =
        (Shape){box, image->style == STYLE_SCANLINE ? 2 : 1, g_new(Cell, box.width * box.height)};
    for (int row = 0; row < box.height; row++)
        for (int column = 0; column < box.width; column++)
            shape->cells[row * box.width + column] = make_cell(
                image_pose(image, phase), (box.x + column) * across - left, row, floor, bitmap);
    return shape;
}

Shape *shape_copy(const Shape *shape)
{
    Shape *copy = g_memdup2(shape, sizeof *shape);
    copy->cells = g_memdup2(shape->cells, shape->box.width * shape->box.height * sizeof(Cell));
    return copy;
}

void shape_free(Shape *shape)
{
    g_free(shape->cells);
    g_free(shape);
}

Cell *shape_cell(const Shape *shape, int column, int row)
{
    if (!shape || !rect_holds(shape->box, column, row) || (row - shape->box.y) % shape->row_step)
        return NULL;
    return &shape->cells[(row - shape->box.y) * shape->box.width + column - shape->box.x];
}

void shape_absorb(Shape *shape, const Shape *other, Point at, const Shape *within)
{
    Rect box = shape->box;
    for (int row = box.y; row < box.y + box.height; row += shape->row_step) {
        for (int column = box.x; column < box.x + box.width; column++) {
            const Cell *cell = shape_cell(other, column - at.x, row - at.y);
            int allowed = within ? shape_cell(within, column, row)->changes : 0xff;
            shape_cell(shape, column, row)->changes |= cell ? cell->changes & allowed : 0;
        }
    }
}

Rect shape_extent(const Shape *shape)
{
    Rect box = shape->box, extent = {0};
    for (int i = 0; i < box.width * box.height; i++) {
        Rect cell = {box.x + i % box.width, box.y + i / box.width, 1, 1};
        if (shape->cells[i].changes)
            extent = extent.width ? rects_hull(extent, cell) : cell;
    }
    return extent;
}

void shape_fill_extent(Shape *shape)
{
    Rect extent = shape_extent(shape);
    uint8_t planes = 0;
    for (int i = 0; i < shape->box.width * shape->box.height; i++)
        planes |= shape->cells[i].changes;
    for (int row = extent.y; row < extent.y + extent.height; row += shape->row_step)
        for (int column = extent.x; column < extent.x + extent.width; column++)
            shape_cell(shape, column, row)->changes = planes;
}

Shape *shape_less(const Shape *shape, const Shape *other, Point at)
{
    Shape *rest = shape_copy(shape);
    Rect box = shape->box;
    for (int i = 0; i < box.width * box.height; i++) {
        const Cell *cell =
            shape_cell(other, box.x + i % box.width - at.x, box.y + i / box.width - at.y);
        rest->cells[i].changes &= cell ? ~cell->changes : 0xff;
    }
    return rest;
}

Shape *shape_crop(const Shape *shape, Rect part)
{
    Shape *cropped = g_new(Shape, 1);
    *cropped = (Shape){part, shape->row_step, g_new0(Cell, part.width * part.height)};
    for (int row = part.y; row < part.y + part.height; row += shape->row_step)
        for (int column = part.x; column < part.x + part.width; column++)
            *shape_cell(cropped, column, row) = *shape_cell(shape, column, row);
    return cropped;
}
