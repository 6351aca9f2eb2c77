#include "engines/sprites/sheets.h"

#include <math.h>

#include "art/planes.h"
#include "base/names.h"
#include "machines/hardware.h"
#include "read/sheet.h"

enum { HEAVIEST = 1000 };

typedef struct {
    Build *build;
    GPtrArray *images;
    GHashTable *symbols; /* of sequences */
    const Node *node;
    const Sheet *sheet;
    GArray *sequences;
    int most_poses;
    int style;
    Point hot_spot;
    int weight;
    int directions; /* in fours */
    bool mirror;
} Reader;

typedef enum { ANIMATION, WALK, PACE } Playing;

/* Frames of a sheet that become consecutive images or, for a pace, the poses of one. */
typedef struct {
    char *name;
    GArray *frames; /* their numbers */
    Playing playing;
} Sequence;

static bool is_tall(const Reader *reader)
{
    return reader->style == STYLE_DOUBLED || reader->style == STYLE_SCANLINE;
}

static Art *restyle(const Reader *reader, const Art *frame, bool mirrored)
{
    int width = frame->size.width, lines = is_tall(reader) ? 2 : 1;
    Art *art = art_new((Size){width, frame->size.height * lines}, TRANSPARENT);
    for (int y = 0; y < art->size.height; y += reader->style == STYLE_SCANLINE ? 2 : 1)
        for (int x = 0; x < width; x++)
            *art_pen(art, x, y) = *art_pen(frame, mirrored ? width - 1 - x : x, y / lines);
    return art;
}

static int frames_shown(const Reader *reader, int index)
{
    int milliseconds = sheet_milliseconds(reader->sheet, index);
    int hertz = lround(reader->build->machine->hardware->frames_per_second);
    node_int(node_find(reader->build->project->root, "hertz"), 1, G_MAXUINT8, &hertz, NULL);
    return milliseconds ? CLAMP((milliseconds * hertz + 500) / 1000, 1, G_MAXUINT8) : 0;
}

static Image *image_new(const Reader *reader, const Art *frame, bool mirrored)
{
    Image *image = g_new(Image, 1);
    *image = (Image){.art = restyle(reader, frame, mirrored),
                     .sheet = reader->node,
                     .style = reader->style,
                     .hot_spot = reader->hot_spot,
                     .weight = reader->weight,
                     .directions = 4 * reader->directions};
    image->hot_spot.y *= is_tall(reader) ? 2 : 1;
    if (mirrored && node_find(reader->node, "hot-spot"))
        image->hot_spot.x = frame->size.width - 1 - reader->hot_spot.x;
    return image;
}

static int image_count(const Sequence *sequence)
{
    return sequence->playing == PACE ? 1 : sequence->frames->len;
}

static void add_images(const Reader *reader, const Sequence *sequence, void *const *arts,
                       bool mirrored)
{
    int first = reader->images->len, count = image_count(sequence);
    g_autofree char *name = g_strconcat(sequence->name, mirrored ? "_mirrored" : "", NULL);
    const char *symbol = name_to_symbol(name, reader->symbols);
    api_add_constant(reader->build->api, first, "BS_IMAGE_%s", symbol);
    api_add_constant(reader->build->api, count, "BS_FRAMES_%s", symbol);
    for (int i = 0; i < count; i++) {
        Image *image = image_new(reader, arts[i], mirrored);
        image->name = g_strdup_printf("%s_%d", symbol, i);
        image->next = first + (sequence->playing == WALK ? (i + 1) % count : i);
        image->duration = frames_shown(reader, g_array_index(sequence->frames, int, i));
        for (guint pose = 1; sequence->playing == PACE && pose < sequence->frames->len; pose++)
            image->more_poses[image->more_pose_count++] = restyle(reader, arts[pose], mirrored);
        g_ptr_array_add(reader->images, image);
    }
}

/* The frames of all sequences are converted together, so that they agree on their colours. */
static GPtrArray *convert_frames(const Reader *reader, GError **error)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < reader->sequences->len; i++) {
        const GArray *frames = g_array_index(reader->sequences, Sequence, i).frames;
        g_array_append_vals(numbers, frames->data, frames->len);
    }
    g_autoptr(GPtrArray) pictures =
        sheet_frames(reader->sheet, (int *)numbers->data, numbers->len, error);
    if (!pictures)
        return NULL;
    const Machine *machine = reader->build->machine;
    int plane;
    return reader->style == STYLE_ONE_PLANE && machine->bitmap
               ? planes_convert_single(pictures_of(pictures), TRANSPARENT, machine, &plane, error)
               : art_convert(pictures_of(pictures), palette_of(machine), error);
}

static bool add_all_images(const Reader *reader, GError **error)
{
    g_autoptr(GPtrArray) arts = convert_frames(reader, error);
    for (guint i = 0, first = 0; arts && i < reader->sequences->len; i++) {
        const Sequence *sequence = &g_array_index(reader->sequences, Sequence, i);
        add_images(reader, sequence, arts->pdata + first, false);
        if (reader->mirror)
            add_images(reader, sequence, arts->pdata + first, true);
        first += sequence->frames->len;
    }
    return arts;
}

static void sequence_clear(void *data)
{
    Sequence *sequence = data;
    g_free(sequence->name);
    g_array_unref(sequence->frames);
}

static bool check_room(const Reader *reader, int more, GError **error)
{
    for (guint i = 0; i < reader->sequences->len; i++)
        more += image_count(&g_array_index(reader->sequences, Sequence, i));
    int count = reader->images->len + more * (reader->mirror ? 2 : 1);
    return count <= MOST_IMAGES ||
           fail_at(error, reader->node->key_place,
                   "'%s' brings the images to %d, and the limit is %d; name the frames that "
                   "the game needs under 'animations'",
                   reader->node->key, count, MOST_IMAGES);
}

/* Takes over the frames. `name` is NULL for the whole sheet. */
static bool add_sequence(const Reader *reader, const char *name, GArray *frames, Playing playing,
                         GError **error)
{
    Sequence sequence = {g_strjoin("_", reader->node->key, name, NULL), frames, playing};
    g_array_append_val(reader->sequences, sequence);
    return check_room(reader, 0, error);
}

static int tag_count(const Reader *reader)
{
    return reader->sheet->is_grid ? 0 : reader->sheet->file->tags->len;
}

static const Tag *tag_at(const Reader *reader, int index)
{
    return &g_array_index(reader->sheet->file->tags, Tag, index);
}

/* A list of numbers, or the name of a tag. */
static GArray *read_frames(const Reader *reader, const Node *node, GError **error)
{
    for (int i = 0; node->text && i < tag_count(reader); i++)
        if (g_str_equal(node->text, tag_at(reader, i)->name))
            return tag_frames(tag_at(reader, i));
    if (node->kind != NODE_LIST || node_count(node) == 0) {
        fail_at(error, node->place, "'%s' must be a list of frames, such as [0, 1]%s%s%s",
                node->key, tag_count(reader) ? ", or one of the file's tags, such as '" : "",
                tag_count(reader) ? tag_at(reader, 0)->name : "", tag_count(reader) ? "'" : "");
        return NULL;
    }
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0, index; i < node_count(node); i++) {
        if (!node_int(node_child(node, i), 0, reader->sheet->frame_count - 1, &index, error))
            return NULL;
        g_array_append_val(frames, index);
    }
    return g_steal_pointer(&frames);
}

static bool check_pace(const Reader *reader, const Node *node, int poses, GError **error)
{
    return reader->most_poses % poses == 0 ||
           fail_at(
               error, node->place,
               "'%s' has %d frames, but a pace takes one for each place where a sprite can stand "
               "within a byte, and here there are %d; use a finer 'step', or 'walks'",
               node->key, poses, reader->most_poses);
}

static bool add_named_sequences(const Reader *reader, const Node *map, Playing playing,
                                GError **error)
{
    if (map && !node_check_map(map, NULL, NULL, error))
        return false;
    for (int i = 0; map && i < node_count(map); i++) {
        GArray *frames = read_frames(reader, node_child(map, i), error);
        if (!frames || !add_sequence(reader, node_child(map, i)->key, frames, playing, error) ||
            (playing == PACE && !check_pace(reader, node_child(map, i), frames->len, error)))
            return false;
    }
    return true;
}

/* One for each of the file's tags, or else one of all its frames. */
static bool add_default_sequences(const Reader *reader, GError **error)
{
    for (int i = 0; i < tag_count(reader); i++)
        if (!add_sequence(reader, tag_at(reader, i)->name, tag_frames(tag_at(reader, i)), ANIMATION,
                          error))
            return false;
    Tag all = {.last = reader->sheet->frame_count - 1};
    return tag_count(reader) > 0 ||
           (check_room(reader, reader->sheet->frame_count, error) &&
            add_sequence(reader, NULL, tag_frames(&all), ANIMATION, error));
}

static bool read_hot_spot(Reader *reader, GError **error)
{
    const Node *node = node_find(reader->node, "hot-spot");
    Point *spot = &reader->hot_spot;
    return !node ||
           (node_check_map(node, KEYS("x", "y"), NULL, error) &&
            node_int(node_find(node, "x"), 0, reader->sheet->frame.width - 1, &spot->x, error) &&
            node_int(node_find(node, "y"), 0, reader->sheet->frame.height - 1, &spot->y, error));
}

static bool read_sheet(Reader reader, GError **error)
{
    const Node *node = reader.node;
    if (node->kind != NODE_TEXT &&
        !node_check_map(node,
                        KEYS(SHEET_KEYS, "style", "hot-spot", "mirror", "weight", "directions",
                             "animations", "walks", "paces"),
                        NULL, error))
        return false;
    g_autoptr(Sheet) sheet =
        sheet_read(reader.build->project, node, (Size){0, 0}, LARGEST_FRAME, error);
    g_autoptr(GArray) sequences = g_array_new(FALSE, FALSE, sizeof(Sequence));
    g_array_set_clear_func(sequences, sequence_clear);
    reader.sheet = sheet;
    reader.sequences = sequences;
    reader.weight = 1;
    reader.directions = DIRECTIONS / 4;
    if (!sheet || !read_hot_spot(&reader, error) ||
        !node_choice(node_find(node, "style"), KEYS("full", "doubled", "scanline", "one-plane"),
                     &reader.style, error) ||
        !node_choice(node_find(node, "directions"), KEYS("0", "4", "8"), &reader.directions,
                     error) ||
        !node_bool(node_find(node, "mirror"), &reader.mirror, error) ||
        !node_int(node_find(node, "weight"), 1, HEAVIEST, &reader.weight, error))
        return false;

    return add_named_sequences(&reader, node_find(node, "animations"), ANIMATION, error) &&
           add_named_sequences(&reader, node_find(node, "walks"), WALK, error) &&
           add_named_sequences(&reader, node_find(node, "paces"), PACE, error) &&
           (sequences->len > 0 || add_default_sequences(&reader, error)) &&
           add_all_images(&reader, error);
}

bool sheets_read(Build *build, const Node *sheets, Cast *cast, GError **error)
{
    if (!node_check_map(sheets, NULL, NULL, error))
        return false;
    if (node_count(sheets) == 0)
        return fail_at(error, sheets->place, "'sheets' is empty; add 'hero: {image: hero.png}'");
    const Bitmap *bitmap = build->machine->bitmap;
    g_autoptr(GHashTable) symbols = name_set_new();
    for (int i = 0; i < node_count(sheets); i++) {
        Reader reader = {build, cast->images, symbols, .node = node_child(sheets, i),
                         .most_poses = bitmap ? bitmap_phases(bitmap, cast->step.width) : 1};
        if (!read_sheet(reader, error))
            return false;
    }
    return true;
}
