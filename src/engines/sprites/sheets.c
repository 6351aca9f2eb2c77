#include "engines/sprites/sheets.h"

#include "art/planes.h"
#include "base/names.h"

enum { HEAVIEST = 1000 };

typedef struct {
    Build *build;
    GPtrArray *images;
    GHashTable *symbols; /* of sequences */
    const Node *node;
    Picture *picture;
    Size frame;
    int frame_count;
    int style;
    Point hot_spot;
    int weight;
    int directions; /* in fours */
    bool mirror;
} Sheet;

/* Frames of a sheet that become consecutive images. */
typedef struct {
    const char *name;
    const Node *frames; /* a list of their numbers, or NULL for the whole sheet */
    bool walk;
} Sequence;

static bool is_tall(const Sheet *sheet)
{
    return sheet->style == STYLE_DOUBLED || sheet->style == STYLE_SCANLINE;
}

static Art *restyle(const Sheet *sheet, const Art *frame, bool mirrored)
{
    int width = frame->size.width, lines = is_tall(sheet) ? 2 : 1;
    Art *art = art_new((Size){width, frame->size.height * lines}, TRANSPARENT);
    for (int y = 0; y < art->size.height; y += sheet->style == STYLE_SCANLINE ? 2 : 1)
        for (int x = 0; x < width; x++)
            *art_pen(art, x, y) = *art_pen(frame, mirrored ? width - 1 - x : x, y / lines);
    return art;
}

static bool check_style(const Sheet *sheet, const Art *frame, Rect part, GError **error)
{
    const Machine *machine = sheet->build->machine;
    int plane;
    return sheet->style != STYLE_ONE_PLANE || !machine->bitmap ||
           planes_find_single(frame, sheet->picture->path, (Point){part.x, part.y}, machine, &plane,
                              error);
}

static Image *cut_image(const Sheet *sheet, int index, bool mirrored, GError **error)
{
    Rect part = art_frame(sheet->picture, sheet->frame, index);
    g_autoptr(Art) frame = art_from_picture(sheet->picture, part, sheet->build->machine, error);
    if (!frame || !check_style(sheet, frame, part, error))
        return NULL;
    Image *image = g_new(Image, 1);
    *image = (Image){.art = restyle(sheet, frame, mirrored),
                     .sheet = sheet->node,
                     .style = sheet->style,
                     .hot_spot = sheet->hot_spot,
                     .weight = sheet->weight,
                     .directions = 4 * sheet->directions};
    image->hot_spot.y *= is_tall(sheet) ? 2 : 1;
    if (mirrored && node_find(sheet->node, "hot-spot"))
        image->hot_spot.x = sheet->frame.width - 1 - sheet->hot_spot.x;
    return image;
}

static bool add_images(const Sheet *sheet, Sequence sequence, bool mirrored, GError **error)
{
    int first = sheet->images->len;
    int count = sequence.frames ? node_count(sequence.frames) : sheet->frame_count;
    if (first + count > MOST_IMAGES)
        return fail_at(error, sheet->node->key_place,
                       "'%s' brings the images to %d, and the limit is %d; name the frames that "
                       "the game needs under 'animations'",
                       sheet->node->key, first + count, MOST_IMAGES);
    g_autofree char *name = g_strconcat(sequence.name, mirrored ? "_mirrored" : "", NULL);
    const char *symbol = name_to_symbol(name, sheet->symbols);
    api_add_constant(sheet->build->api, first, "BS_IMAGE_%s", symbol);
    api_add_constant(sheet->build->api, count, "BS_FRAMES_%s", symbol);

    for (int i = 0; i < count; i++) {
        int index = i;
        if (sequence.frames &&
            !node_int(node_child(sequence.frames, i), 0, sheet->frame_count - 1, &index, error))
            return false;
        Image *image = cut_image(sheet, index, mirrored, error);
        if (!image)
            return false;
        image->name = g_strdup_printf("%s_%d", symbol, i);
        image->next = first + (sequence.walk ? (i + 1) % count : i);
        g_ptr_array_add(sheet->images, image);
    }
    return true;
}

static bool add_sequence(const Sheet *sheet, Sequence sequence, GError **error)
{
    return add_images(sheet, sequence, false, error) &&
           (!sheet->mirror || add_images(sheet, sequence, true, error));
}

static bool add_named_sequences(const Sheet *sheet, const Node *map, bool walks, GError **error)
{
    if (map && !node_check_map(map, NULL, NULL, error))
        return false;
    for (int i = 0; map && i < node_count(map); i++) {
        const Node *frames = node_child(map, i);
        if (frames->kind != NODE_LIST || node_count(frames) == 0)
            return fail_at(error, frames->place, "'%s' must be a list of frames, such as [0, 1]",
                           frames->key);
        g_autofree char *name = g_strconcat(sheet->node->key, "_", frames->key, NULL);
        if (!add_sequence(sheet, (Sequence){name, frames, walks}, error))
            return false;
    }
    return true;
}

static bool read_frame(Sheet *sheet, GError **error)
{
    const Node *node = node_find(sheet->node, "frame");
    sheet->frame = (Size){sheet->picture->width, sheet->picture->height};
    if (!node && MAX(sheet->frame.width, sheet->frame.height) > LARGEST_FRAME)
        return fail_at(error, sheet->node->key_place,
                       "%s is %dx%d, and a sprite is at most %dx%d; give the size of one 'frame'",
                       sheet->picture->path, sheet->frame.width, sheet->frame.height, LARGEST_FRAME,
                       LARGEST_FRAME);
    return node_size(node, LARGEST_FRAME, &sheet->frame, error) &&
           art_count_frames(sheet->picture, sheet->frame, (node ? node : sheet->node)->place,
                            &sheet->frame_count, error);
}

static bool read_hot_spot(Sheet *sheet, GError **error)
{
    const Node *node = node_find(sheet->node, "hot-spot");
    Point *spot = &sheet->hot_spot;
    return !node || (node_check_map(node, KEYS("x", "y"), NULL, error) &&
                     node_int(node_find(node, "x"), 0, sheet->frame.width - 1, &spot->x, error) &&
                     node_int(node_find(node, "y"), 0, sheet->frame.height - 1, &spot->y, error));
}

static bool read_sheet(Sheet sheet, GError **error)
{
    const Node *node = sheet.node;
    if (!node_check_map(node,
                        KEYS("image", "frame", "style", "hot-spot", "mirror", "weight",
                             "directions", "animations", "walks"),
                        KEYS("image"), error))
        return false;
    g_autoptr(Picture) picture =
        project_picture(sheet.build->project, node_find(node, "image"), error);
    sheet.picture = picture;
    sheet.weight = 1;
    sheet.directions = DIRECTIONS / 4;
    if (!picture || !read_frame(&sheet, error) || !read_hot_spot(&sheet, error) ||
        !node_choice(node_find(node, "style"), KEYS("full", "doubled", "scanline", "one-plane"),
                     &sheet.style, error) ||
        !node_choice(node_find(node, "directions"), KEYS("0", "4", "8"), &sheet.directions,
                     error) ||
        !node_bool(node_find(node, "mirror"), &sheet.mirror, error) ||
        !node_int(node_find(node, "weight"), 1, HEAVIEST, &sheet.weight, error))
        return false;

    guint before = sheet.images->len;
    return add_named_sequences(&sheet, node_find(node, "animations"), false, error) &&
           add_named_sequences(&sheet, node_find(node, "walks"), true, error) &&
           (sheet.images->len > before ||
            add_sequence(&sheet, (Sequence){.name = node->key}, error));
}

bool sheets_read(Build *build, const Node *sheets, GPtrArray *images, GError **error)
{
    if (!node_check_map(sheets, NULL, NULL, error))
        return false;
    if (node_count(sheets) == 0)
        return fail_at(error, sheets->place, "'sheets' is empty; add 'hero: {image: hero.png}'");
    g_autoptr(GHashTable) symbols = name_set_new();
    for (int i = 0; i < node_count(sheets); i++) {
        Sheet sheet = {build, images, symbols, .node = node_child(sheets, i)};
        if (!read_sheet(sheet, error))
            return false;
    }
    return true;
}
