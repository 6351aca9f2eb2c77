#include "read/picture.h"

#include "read/animation.h"
#include "read/marks.h"

bool picture_check_size(Place place, int width, int height, GError **error)
{
    return (MAX(width, height) <= LARGEST_PICTURE_SIDE && width * height <= MOST_PICTURE_PIXELS) ||
           fail_at(error, place, "%dx%d is over the limit of %d pixels a side and %d in all", width,
                   height, LARGEST_PICTURE_SIDE, MOST_PICTURE_PIXELS);
}

Picture *picture_new(const char *path, int width, int height)
{
    Picture *picture = g_atomic_rc_box_new(Picture);
    *picture = (Picture){g_strdup(path), width, height, .pixels = g_new0(Colour, width * height)};
    return picture;
}

Picture *picture_share(const Picture *picture)
{
    return g_atomic_rc_box_acquire((Picture *)picture);
}

static void picture_clear(void *data)
{
    Picture *picture = data;
    g_clear_pointer(&picture->source, picture_free);
    g_free(picture->path);
    g_free(picture->pixels);
    g_free(picture->indices);
    g_free(picture->table);
}

void picture_free(Picture *picture)
{
    g_atomic_rc_box_release_full(picture, picture_clear);
}

Picture *picture_read(const char *path, GError **error)
{
    g_autoptr(Animation) animation = animation_read(path, error);
    return animation ? g_ptr_array_steal_index(animation->frames, 0) : NULL;
}

void picture_set_table(Picture *picture, const Colour *table, int size)
{
    picture->indices = g_malloc0(picture->width * picture->height);
    picture->table = g_memdup2(table, size * sizeof *table);
    picture->table_size = size;
}

static Point source_pixel(Cutting cutting, int x, int y)
{
    return (Point){cutting.origin.x + x * cutting.across.x + y * cutting.down.x,
                   cutting.origin.y + x * cutting.across.y + y * cutting.down.y};
}

static Picture *cut(const Picture *source, Size size, Cutting cutting)
{
    Picture *picture = picture_new(source->path, size.width, size.height);
    picture->convertible = source->convertible;
    picture->source = picture_share(source);
    picture->cutting = cutting;
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            Point from = source_pixel(cutting, x, y);
            if (rect_holds(picture_bounds(source), from.x, from.y))
                picture->pixels[y * size.width + x] = picture_at(source, from.x, from.y);
        }
    }
    return picture;
}

Picture *picture_cut(const Picture *source, Rect part)
{
    return picture_cut_flipped(source, part, (Flips){0});
}

Picture *picture_cut_flipped(const Picture *source, Rect part, Flips flips)
{
    int across = flips.across ? -1 : 1, down = flips.down ? -1 : 1;
    Size size = {part.width, part.height};
    Cutting cutting = {{part.x, part.y}, {across, 0}, {0, down}};
    if (flips.diagonal) {
        size = (Size){part.height, part.width};
        cutting = (Cutting){cutting.origin, {0, across}, {down, 0}};
    }
    cutting.origin =
        source_pixel(cutting, flips.across ? 1 - size.width : 0, flips.down ? 1 - size.height : 0);
    return cut(source, size, cutting);
}

static bool check_blocks(const Picture *picture, Size block, GError **error)
{
    g_auto(Marks) marks = {0};
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            Colour colour = picture_at(picture, x, y);
            Colour first = picture_at(picture, x - x % block.width, y - y % block.height);
            if (colour != first && colour_alpha(colour | first) > 0)
                marks_add(&marks, picture, x, y);
        }
    }
    return marks.count == 0 ||
           fail_at_marks(error, &marks,
                         "each %dx%d pixels here make one of the machine's, but this one differs "
                         "from the first of them; give them one colour",
                         block.width, block.height);
}

Picture *picture_shrink(const Picture *source, Size block, GError **error)
{
    if (source->width % block.width || source->height % block.height) {
        fail_at(error, (Place){.file = source->path},
                "%dx%d is not a whole number of pixels of %dx%d; sizes count as in the file",
                source->width, source->height, block.width, block.height);
        return NULL;
    }
    if (!source->convertible && !check_blocks(source, block, error))
        return NULL;
    return cut(source, (Size){source->width / block.width, source->height / block.height},
               (Cutting){{0, 0}, {block.width, 0}, {0, block.height}});
}

int picture_clear_colour(Picture *picture, Colour colour)
{
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (picture->pixels[i] == colour) {
            picture->pixels[i] = 0;
            count++;
        }
    }
    return count;
}

const Picture *picture_file(const Picture *picture, Point *pixel)
{
    for (; picture->source; picture = picture->source)
        if (pixel)
            *pixel = source_pixel(picture->cutting, pixel->x, pixel->y);
    return picture;
}

int picture_index(const Picture *picture, int x, int y)
{
    Point pixel = {x, y};
    const Picture *file = picture_file(picture, &pixel);
    if (!file->indices || !rect_holds(picture_bounds(file), pixel.x, pixel.y))
        return -1;
    int index = file->indices[pixel.y * file->width + pixel.x];
    return index < file->table_size && file->table[index] == picture_at(picture, x, y) ? index : -1;
}
