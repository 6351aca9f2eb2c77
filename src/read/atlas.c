/* A sheet that Aseprite has exported: JSON that says where in one picture each frame lies. */
#include <string.h>

#include "read/file.h"
#include "read/formats.h"
#include "read/json.h"

enum { LONGEST_FRAME = 65535 }; /* milliseconds */

/* Without a name in the file, the picture is the PNG that has the file's own. */
static const Picture *read_picture(Project *project, const Node *root, GError **error)
{
    const Node *named = node_find(node_find(root, "meta"), "image");
    g_autoptr(Node) name = node_new(NODE_TEXT, root->place);
    g_autofree char *own = g_path_get_basename(root->place.file);
    name->text = g_strdup_printf("%.*s.png", (int)(strlen(own) - strlen(".json")), own);
    if (named && named->text && *named->text) {
        /* The name is often a path on the artist's own computer. */
        g_autofree char *path = file_beside(root->place.file, named->text);
        g_free(name->text);
        name->text = g_file_test(path, G_FILE_TEST_EXISTS) ? g_strdup(named->text)
                                                           : g_path_get_basename(path);
    }
    const Animation *file = project_animation(project, name, error);
    return file ? animation_frame(file, 0) : NULL;
}

static bool read_size(const Node *node, Size most, Size *size, GError **error)
{
    return !node || (node_check_map(node, NULL, KEYS("w", "h"), error) &&
                     node_int(node_find(node, "w"), 1, most.width, &size->width, error) &&
                     node_int(node_find(node, "h"), 1, most.height, &size->height, error));
}

static bool read_corner(const Node *node, Size bounds, Size size, Point *corner, GError **error)
{
    return node_int(node_find(node, "x"), 0, bounds.width - size.width, &corner->x, error) &&
           node_int(node_find(node, "y"), 0, bounds.height - size.height, &corner->y, error);
}

/* A trimmed frame gets its transparent edges back. */
static bool read_frame(Animation *animation, const Picture *sheet, const Node *node, GError **error)
{
    const Node *frame = node_find(node, "frame");
    Size size = {0};
    Point corner = {0}, inset = {0};
    bool rotated = false;
    int milliseconds = 0;
    if (!node_check_map(node, NULL, KEYS("frame"), error) ||
        !node_bool(node_find(node, "rotated"), &rotated, error))
        return false;
    if (rotated)
        return fail_at(error, node->place, "this frame is rotated; export the sheet without that");
    if (!read_size(frame, picture_size(sheet), &size, error) ||
        !read_corner(frame, picture_size(sheet), size, &corner, error))
        return false;
    Size whole = size, kept = size;
    const Node *trim = node_find(node, "spriteSourceSize");
    if (!read_size(node_find(node, "sourceSize"),
                   (Size){LARGEST_PICTURE_SIDE, LARGEST_PICTURE_SIDE}, &whole, error) ||
        !read_size(trim, size, &kept, error) || !read_corner(trim, whole, kept, &inset, error) ||
        !node_int(node_find(node, "duration"), 0, LONGEST_FRAME, &milliseconds, error) ||
        !animation_make_room(animation, node->place, whole, error) ||
        !picture_check_size(node->place, kept.width, kept.height, error))
        return false;
    /* "Inner padding" makes the frame larger than what it holds. */
    g_autoptr(Picture) trimmed = picture_cut(
        sheet, (Rect){corner.x + (size.width - kept.width) / 2,
                      corner.y + (size.height - kept.height) / 2, kept.width, kept.height});
    animation_add(animation,
                  picture_cut(trimmed, (Rect){-inset.x, -inset.y, whole.width, whole.height}),
                  milliseconds);
    return true;
}

static bool read_tag(Animation *animation, const Node *node, GError **error)
{
    const char *name = NULL;
    int first = 0, last = 0, order = PLAY_FORWARD;
    return node_check_map(node, NULL, KEYS("name", "from", "to"), error) &&
           node_text(node_find(node, "name"), &name, error) &&
           node_int(node_find(node, "from"), 0, MOST_FILE_FRAMES, &first, error) &&
           node_int(node_find(node, "to"), 0, MOST_FILE_FRAMES, &last, error) &&
           node_choice(node_find(node, "direction"),
                       KEYS("forward", "reverse", "pingpong", "pingpong_reverse"), &order, error) &&
           animation_add_tag(animation, (Tag){(char *)name, first, last, order},
                             animation->frames->len, node->place, error);
}

/* Where the last number in a frame's name starts, or 0. */
static size_t number_in(const char *name)
{
    size_t at = strlen(name);
    while (at > 0 && !g_ascii_isdigit(name[at - 1]))
        at--;
    while (at > 0 && g_ascii_isdigit(name[at - 1]))
        at--;
    return at;
}

static int by_number(const void *left, const void *right)
{
    const char *a = (*(Node *const *)left)->key, *b = (*(Node *const *)right)->key;
    guint64 first = g_ascii_strtoull(a + number_in(a), NULL, 10),
            second = g_ascii_strtoull(b + number_in(b), NULL, 10);
    return (first > second) - (first < second);
}

/* Other tools reorder a map's keys. Where those are one name with numbers, the numbers decide. */
static void restore_order(const Node *frames)
{
    const char *first = node_child(frames, 0)->key;
    size_t stem = number_in(first);
    for (int i = 0; i < node_count(frames); i++) {
        const char *name = node_child(frames, i)->key;
        if (number_in(name) != stem || strncmp(name, first, stem) != 0)
            return;
    }
    g_ptr_array_sort(frames->children, by_number);
}

Animation *atlas_read(Project *project, const char *path, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, error);
    g_autoptr(Node) root = file ? json_decode(path, file, error) : NULL;
    if (!root)
        return NULL;
    const Node *frames = node_find(root, "frames"); /* a list or a map */
    if (!frames || node_count(frames) == 0) {
        fail_at(error, root->place, "this has no 'frames'; name the JSON of a sheet from Aseprite");
        return NULL;
    }
    restore_order(frames);
    const Picture *sheet = read_picture(project, root, error);
    g_autoptr(Animation) animation = animation_new();
    bool read = sheet;
    for (int i = 0; read && i < node_count(frames); i++)
        read = read_frame(animation, sheet, node_child(frames, i), error);
    const Node *tags = node_find(node_find(root, "meta"), "frameTags");
    for (int i = 0; read && tags && i < node_count(tags); i++)
        read = read_tag(animation, node_child(tags, i), error);
    return read ? g_steal_pointer(&animation) : NULL;
}
