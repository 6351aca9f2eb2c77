/* Pictures as the project names them: with a part to cut, a transparent colour, and a grid. */
#include "read/sheet.h"

#include "read/formats.h"
#include "read/tiled.h"

enum { LARGEST_PIXEL = 16 };

static Animation *render_map(Project *project, const char *path, GError **error)
{
    g_autoptr(TiledMap) map = tiled_read(project, path, error);
    Picture *picture = map ? tiled_render(map, error) : NULL;
    if (!picture)
        return NULL;
    Animation *animation = animation_new();
    animation_add(animation, picture, 0);
    return animation;
}

/* JSON is Aseprite's where a sheet is wanted, and Tiled's elsewhere. */
static Animation *read_file(Project *project, const Node *name, bool is_sheet, GError **error)
{
    const char *path = project_file(project, name, error);
    if (!path)
        return NULL;
    if (is_sheet && g_regex_match_simple("\\.json\\z", path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return atlas_read(project, path, error);
    if (tiled_is_map(path))
        return render_map(project, path, error);
    const Animation *file = project_animation(project, name, error);
    return file ? animation_share(file) : NULL;
}

static int clear_index(Picture *picture, int index)
{
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (picture_index(picture, i % picture->width, i / picture->width) == index) {
            picture->pixels[i] = 0;
            count++;
        }
    }
    return count;
}

/* A picture's own key must name something in it; the project's need not. */
static bool clear_transparent(Animation *animation, const Node *node, bool is_own, GError **error)
{
    Colour colour = 0;
    int index, count = 0;
    if (!node)
        return true;
    if (!node_colour(node, &colour, &index, error))
        return false;
    const Picture *file = picture_file(animation->frames->pdata[0], NULL);
    if (is_own && index != NO_NUMBER && !file->indices)
        return fail_at(error, node->place,
                       "%s is not indexed, so it has no colour %d; give one such as \"#ff00ff\"",
                       file->path, index);
    bool was_clear = false;
    for (guint i = 0; i < animation->frames->len; i++) {
        Picture *frame = animation->frames->pdata[i];
        for (int j = 0; !was_clear && j < frame->width * frame->height; j++)
            was_clear = colour_alpha(frame->pixels[j]) == 0;
        count +=
            index == NO_NUMBER ? picture_clear_colour(frame, colour) : clear_index(frame, index);
    }
    return count > 0 || was_clear || !is_own ||
           fail_at(error, node->place, "no pixel of %s is %s; its first is #%06x", file->path,
                   node->text, animation_frame(animation, 0)->pixels[0] & RGB_BITS);
}

/* This also gives the animation frames of its own, which it can change. */
static bool cut_frames(Animation *animation, const Node *node, bool converts, GError **error)
{
    for (guint i = 0; i < animation->frames->len; i++) {
        Picture *whole = animation_frame(animation, i);
        Rect part = picture_bounds(whole);
        if (!node_rect(node, picture_size(whole), &part, error))
            return false;
        animation->frames->pdata[i] = picture_cut(whole, part);
        animation_frame(animation, i)->convertible = converts;
        picture_free(whole);
    }
    return true;
}

static const Node *file_of(const Node *node)
{
    return node->kind == NODE_MAP ? node_find(node, "image") : node;
}

/* Applies all PICTURE_KEYS but `pixel`, which it only reads. */
static Animation *read_frames(Project *project, const Node *node, bool is_sheet, Size *pixel,
                              GError **error)
{
    bool converts = project->converts_colours;
    *pixel = (Size){1, 1};
    if ((node->kind == NODE_MAP && !node_check_map(node, NULL, KEYS("image"), error)) ||
        !project_read_colours(node, &converts, error) ||
        !node_size(node_find(node, "pixel"), LARGEST_PIXEL, pixel, error))
        return NULL;
    const Node *own = node_find(node, "transparent");
    const Node *key = own || !is_sheet ? own : node_find(project->root, "transparent");
    g_autoptr(Animation) animation = read_file(project, file_of(node), is_sheet, error);
    bool is_none = key && key->text && g_ascii_strcasecmp(key->text, "none") == 0;
    return animation && cut_frames(animation, node_find(node, "cut"), converts, error) &&
                   (is_none || clear_transparent(animation, key, own, error))
               ? g_steal_pointer(&animation)
               : NULL;
}

bool project_is_one_picture(const Node *node)
{
    return node->kind != NODE_MAP || node_find(node, "image");
}

Picture *project_picture(Project *project, const Node *node, GError **error)
{
    Size pixel;
    if (node->kind == NODE_MAP && !node_check_map(node, KEYS(PICTURE_KEYS), NULL, error))
        return NULL;
    g_autoptr(Animation) animation = read_frames(project, node, false, &pixel, error);
    if (!animation)
        return NULL;
    return node_find(node, "pixel") ? picture_shrink(animation->frames->pdata[0], pixel, error)
                                    : g_ptr_array_steal_index(animation->frames, 0);
}

Picture *project_screen_picture(Project *project, const Node *node, Size screen, GError **error)
{
    g_autoptr(Picture) picture = project_picture(project, node, error);
    if (!picture || picture->width % screen.width || picture->height % screen.height)
        return g_steal_pointer(&picture);
    return picture_shrink(
        picture, (Size){picture->width / screen.width, picture->height / screen.height}, error);
}

Picture *project_original(Project *project, const Node *node)
{
    enum { WIDEST_ROW = 1024 };
    g_autoptr(Animation) file = read_file(project, file_of(node), true, NULL);
    if (!file && !(file = read_file(project, file_of(node), false, NULL)))
        return NULL;
    if (node_find(node, "cut"))
        cut_frames(file, node_find(node, "cut"), false, NULL);
    const Picture *first = animation_frame(file, 0);
    int count = MIN((int)file->frames->len, WIDEST_ROW / first->width);
    if (count <= 1)
        return g_ptr_array_steal_index(file->frames, 0);
    Picture *row = picture_new(first->path, count * first->width, first->height);
    for (int i = 0; i < row->width * row->height; i++) {
        int x = i % row->width;
        const Picture *frame = animation_frame(file, x / first->width);
        if (rect_holds(picture_bounds(frame), x % first->width, i / row->width))
            row->pixels[i] = picture_at(frame, x % first->width, i / row->width);
    }
    return row;
}

/* The cells along one side, or 0 if they do not fit. Programs differ on whether the far edge has
 * the margin, and on whether the last cell has spacing after it. */
static int count_cells(const Sheet *sheet, int length, int cell)
{
    int margin = sheet->margin, spacing = sheet->spacing;
    const int ends[] = {margin, 0, spacing, margin + spacing};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        int span = length - margin - ends[i] + spacing;
        if (span > 0 && span % (cell + spacing) == 0)
            return span / (cell + spacing);
    }
    return 0;
}

static bool read_grid(Sheet *sheet, const Node *node, int largest, GError **error)
{
    const Node *frame = node_find(node, "frame");
    const Picture *first = sheet->file->frames->pdata[0];
    Place place = frame ? frame->place : node->key_place;
    if (!node_int(node_find(node, "margin"), 0, LARGEST_PICTURE_SIDE, &sheet->margin, error) ||
        !node_int(node_find(node, "spacing"), 0, LARGEST_PICTURE_SIDE, &sheet->spacing, error))
        return false;
    if (!sheet->cell.width)
        sheet->cell = (Size){MAX(1, first->width - 2 * sheet->margin),
                             MAX(1, first->height - 2 * sheet->margin)};
    Size most = {largest * sheet->pixel.width, largest * sheet->pixel.height}, *cell = &sheet->cell;
    if (!node_size(frame, MAX(most.width, most.height), cell, error))
        return false;
    if (cell->width > most.width || cell->height > most.height)
        return fail_at(error, place,
                       "%s is %dx%d, and a frame is at most %dx%d; give the size of one 'frame'",
                       sheet->path, first->width, first->height, most.width, most.height);
    sheet->grid = (Size){count_cells(sheet, first->width, cell->width),
                         count_cells(sheet, first->height, cell->height)};
    return (sheet->grid.width && sheet->grid.height) ||
           fail_at(error, place,
                   "frames of %dx%d do not divide %s, which is %dx%d; change the frame's size, or "
                   "give the sheet's 'margin' and 'spacing', or the part to 'cut'",
                   cell->width, cell->height, sheet->path, first->width, first->height);
}

static bool check_same_sizes(const Animation *file, GError **error)
{
    const Picture *first = file->frames->pdata[0];
    for (guint i = 1; i < file->frames->len; i++) {
        const Picture *frame = file->frames->pdata[i];
        if (frame->width != first->width || frame->height != first->height)
            return fail_at(
                error, (Place){.file = first->path},
                "frame %u is %dx%d, but the first is %dx%d; export one sprite to a sheet", i + 1,
                frame->width, frame->height, first->width, first->height);
    }
    return true;
}

Sheet *sheet_read(Project *project, const Node *node, Size usual, int largest, GError **error)
{
    g_autoptr(Sheet) sheet = g_new0(Sheet, 1);
    if (!(sheet->file = read_frames(project, node, true, &sheet->pixel, error)))
        return NULL;
    sheet->path = animation_frame(sheet->file, 0)->path;
    sheet->cell = (Size){usual.width * sheet->pixel.width, usual.height * sheet->pixel.height};
    if (!check_same_sizes(sheet->file, error) || !read_grid(sheet, node, largest, error))
        return NULL;
    sheet->frame = (Size){ceil_div(sheet->cell.width, sheet->pixel.width),
                          ceil_div(sheet->cell.height, sheet->pixel.height)};
    sheet->is_grid = sheet->grid.width * sheet->grid.height > 1;
    sheet->frame_count = sheet->grid.width * sheet->grid.height * sheet->file->frames->len;
    return g_steal_pointer(&sheet);
}

void sheet_free(Sheet *sheet)
{
    g_clear_pointer(&sheet->file, animation_free);
    g_free(sheet);
}

static Picture *cut_frame(const Sheet *sheet, int index, GError **error)
{
    Size cell = sheet->cell;
    int cells = sheet->grid.width * sheet->grid.height;
    int column = index % sheet->grid.width, row = index % cells / sheet->grid.width;
    g_autoptr(Picture) frame = picture_cut(
        sheet->file->frames->pdata[index / cells],
        (Rect){sheet->margin + column * (cell.width + sheet->spacing),
               sheet->margin + row * (cell.height + sheet->spacing), cell.width, cell.height});
    return picture_shrink(frame, sheet->pixel, error);
}

GPtrArray *sheet_frames(const Sheet *sheet, const int *numbers, int count, GError **error)
{
    g_autoptr(GPtrArray) frames = g_ptr_array_new_with_free_func((GDestroyNotify)picture_free);
    for (int i = 0; i < count; i++) {
        Picture *frame = cut_frame(sheet, numbers ? numbers[i] : i, error);
        if (!frame)
            return NULL;
        g_ptr_array_add(frames, frame);
    }
    return g_steal_pointer(&frames);
}

int sheet_milliseconds(const Sheet *sheet, int index)
{
    bool moves = !sheet->is_grid && sheet->frame_count > 1;
    return moves ? g_array_index(sheet->file->milliseconds, int, index) : 0;
}
