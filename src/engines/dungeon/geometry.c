#include "engines/dungeon/geometry.h"

#include <glib.h>
#include <string.h>

/* A face whose side is n pixels stands FOCUS / n from the eye, which is a whole number. */
enum { FOCUS = 192, CENTRE = VIEW_RAYS, HEIGHT_STEP = 4 };

int geometry_texel_row(const Geometry *geometry, int height, int line)
{
    int from_top = line - (HALF_LINES - height / 2);
    return from_top < 0 ? -1 : (2 * from_top + 1) * geometry->texels.height / (2 * height);
}

static void find_rows(const Geometry *geometry, Shape *shape)
{
    for (int line = 0; line < HALF_LINES; line++) {
        bool changes = false;
        for (int ray = 0; ray < RAYS_PER_COLUMN; ray++)
            changes |= geometry_texel_row(geometry, shape->heights[ray], line) !=
                       geometry_texel_row(geometry, shape->heights[ray], line - 1);
        shape->rows += changes;
        shape->row_at[line] = shape->rows - 1;
    }
    shape->rings = ceil_div(shape->heights[0] / 2, RING_LINES);
}

static int add_shape(Geometry *geometry, const int *heights, bool is_front)
{
    int index = 0;
    while (index < geometry->shape_count &&
           memcmp(geometry->shapes[index].heights, heights, sizeof geometry->shapes->heights) != 0)
        index++;
    if (index == geometry->shape_count) {
        Shape *shape = &geometry->shapes[geometry->shape_count++];
        memcpy(shape->heights, heights, sizeof shape->heights);
        shape->is_front = is_front;
        find_rows(geometry, shape);
    }
    return index;
}

static int add_seen(Geometry *geometry, int right, int ahead)
{
    int index = 0;
    while (index < geometry->seen_count &&
           (geometry->seen[index].x != right || geometry->seen[index].y != ahead))
        index++;
    geometry->seen[index] = (Point){right, ahead};
    geometry->seen_count = MAX(geometry->seen_count, index + 1);
    return index;
}

static void add_face(Geometry *geometry, Group *group, int seen, int shape, int strip)
{
    Face *face = &group->faces[group->face_count];
    face->seen = seen;
    face->columns[group->first].shape = shape;
    face->columns[group->first].strip = strip;
    geometry->shapes[shape].can_be_behind |= group->face_count++ > 0;
    geometry->shapes[shape].strip_count = MAX(geometry->shapes[shape].strip_count, strip + 1);
}

static void add_front(Geometry *geometry, Group *group, int side, int lane, int ahead)
{
    int shape = add_shape(geometry, (int[]){side, side, side, side}, true);
    int number = (8 * group->first - (CENTRE + lane * side - side / 2)) / 8;
    for (int ray = 0; ray < RAYS_PER_COLUMN; ray++)
        geometry->shapes[shape].strips[number].texel_columns[ray] =
            (8 * number + 2 * ray + 1) * geometry->texels.width / side;
    add_face(geometry, group, add_seen(geometry, lane, ahead), shape, number);
}

/* A ray takes its height from its outer edge, and its texels from its middle. */
static void add_side(Geometry *geometry, Group *group, int lane, int ahead, int near, int far)
{
    bool right = lane > 0;
    int outer_edge = right ? 8 * (group->first + 1) - CENTRE : CENTRE - 8 * group->first;
    int half_cells = 2 * ABS(lane) - 1, width = geometry->texels.width, heights[RAYS_PER_COLUMN];
    Strip strip = {.mirrored = right};
    for (int i = 0; i < RAYS_PER_COLUMN; i++) {
        int edge = outer_edge - 2 * i, middle = edge - 1;
        heights[i] =
            (4 * edge + HEIGHT_STEP * half_cells) / (2 * HEIGHT_STEP * half_cells) * HEIGHT_STEP;
        int texel = width * (FOCUS / 2 * half_cells - near * middle) / ((far - near) * middle);
        strip.texel_columns[right ? RAYS_PER_COLUMN - 1 - i : i] =
            right ? width - 1 - texel : texel;
    }
    int shape = add_shape(geometry, heights, false);
    geometry->shapes[shape].strips[right] = strip;
    add_face(geometry, group, add_seen(geometry, lane, ahead), shape, right);
}

/* Follows a column's rays away from the eye, through each boundary between two cells. */
static Group trace_column(Geometry *geometry, const Perspective *perspective, int column)
{
    Group group = {.first = column, .end = column + 1};
    int offset = 8 * column + 4 - CENTRE, lane = 0;
    int near = 2 * FOCUS / perspective->fronts[0] - FOCUS / perspective->fronts[1];
    for (int ahead = 0; ahead < perspective->depth; ahead++) {
        int side = perspective->fronts[ahead], far = FOCUS / side;
        while (lane != floor_div(offset + side / 2, side)) {
            lane += offset < 0 ? -1 : 1;
            add_side(geometry, &group, lane, ahead, near, far);
        }
        add_front(geometry, &group, side, lane, ahead + 1);
        near = far;
    }
    return group;
}

static bool joins(const Group *group, const Group *next)
{
    bool same = group->face_count == next->face_count;
    for (int i = 0; same && i < group->face_count; i++)
        same = group->faces[i].seen == next->faces[i].seen;
    return same;
}

void geometry_derive(Geometry *geometry, const Perspective *perspective, Size texels)
{
    *geometry = (Geometry){.texels = texels};
    for (int column = 0; column < VIEW_COLUMNS; column++) {
        Group next = trace_column(geometry, perspective, column);
        if (column == 0 || !joins(&geometry->groups[geometry->group_count - 1], &next))
            geometry->groups[geometry->group_count++] = next;
        Group *group = &geometry->groups[geometry->group_count - 1];
        group->end = next.end;
        for (int i = 0; i < group->face_count; i++)
            group->faces[i].columns[column] = next.faces[i].columns[column];
    }
}
