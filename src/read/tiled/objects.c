/* Objects, their templates, and references between them. */
#include <math.h>

#include "read/tiled/reader.h"

enum { MOST_OBJECTS = 1 << 16 };

/* An object in the map, and the one in its template, or NULL. */
typedef struct {
    const Node *own, *base;
} Instance;

static const Node *holder(Instance instance, const char *key)
{
    return node_find(instance.own, key) ? instance.own : instance.base;
}

static bool real_of(Instance instance, const char *key, double *value, GError **error)
{
    return read_real(node_find(holder(instance, key), key), value, error);
}

static const Node *read_template(TiledReader *reader, const Node *name, GError **error)
{
    const char *path = project_file(reader->project, name, error);
    const Node *template = path ? reader_document(reader, path, "template", error) : NULL;
    if (!template || !node_check_map(template, NULL, KEYS("object"), error))
        return NULL;
    if (!node_find(node_find(template, "object"), "template"))
        return template;
    fail_at(error, template->place, "a template cannot name a further template");
    return NULL;
}

static bool read_tile(TiledMap *map, Instance instance, const Node *template, TiledObject *object,
                      GError **error)
{
    const Node *owner = holder(instance, "gid");
    guint64 gid;
    if (!node_find(owner, "gid"))
        return true;
    if (!g_ascii_string_to_unsigned(text_at(owner, "gid"), 10, 0, G_MAXUINT32, &gid, NULL))
        return fail_at(error, owner->place, "'gid' must be a tile's number");
    return (object->tile = owner == instance.own
                               ? tiled_tile(map, gid, owner->place, error)
                               : template_tile(map, template, gid, owner->place, error));
}

/* Where in its box an object's position lies, in halves of the box. */
static Point anchor_of(const TiledObject *object)
{
    static const char *const alignments[] = {"topleft",    "top",    "topright",
                                             "left",       "center", "right",
                                             "bottomleft", "bottom", "bottomright"};
    if (!object->tile)
        return (Point){0, 0};
    const Node *tileset = ((const Tileset *)object->tile->tileset)->node;
    for (int i = 0; i < (int)G_N_ELEMENTS(alignments); i++)
        if (g_str_equal(text_at(tileset, "objectalignment"), alignments[i]))
            return (Point){i % 3, i / 3};
    return (Point){0, 2};
}

static bool read_box(const TiledMap *map, Instance instance, Object *object, GError **error)
{
    TiledObject *face = &object->face;
    double x = 0, y = 0, width = 0, height = 0, degrees = 0;
    if (!real_of(instance, "x", &x, error) || !real_of(instance, "y", &y, error) ||
        !real_of(instance, "width", &width, error) ||
        !real_of(instance, "height", &height, error) ||
        !real_of(instance, "rotation", &degrees, error))
        return false;
    if (face->tile && (width == 0 || height == 0)) {
        width = face->tile->picture->width;
        height = face->tile->picture->height;
    }
    x += face->layer->offset.x - (double)map->reader->origin.x * map->tile_size.width;
    y += face->layer->offset.y - (double)map->reader->origin.y * map->tile_size.height;
    if (MAX(fabs(x), fabs(y)) > FARTHEST)
        return fail_at(error, face->place, "the object is over %d pixels from the map", FARTHEST);

    object->depth = lround(y);

    /* The object turns about its anchor, which carries its middle along. */
    Point anchor = anchor_of(face);
    double right = width * (1 - anchor.x) / 2, down = height * (1 - anchor.y) / 2;
    double angle = degrees * G_PI / 180;
    x += right * cos(angle) - down * sin(angle);
    y += right * sin(angle) + down * cos(angle);
    face->box =
        (Rect){lround(x - width / 2), lround(y - height / 2), lround(width), lround(height)};
    face->cell = (Point){floor(x / map->tile_size.width), floor(y / map->tile_size.height)};
    object->rotated = fmod(degrees, 360) != 0;
    return true;
}

static bool read_object(TiledMap *map, const Node *node, Object *object, GError **error)
{
    TiledObject *face = &object->face;
    const Node *template = NULL;
    if (node_find(node, "template") &&
        !(template = read_template(map->reader, node_find(node, "template"), error)))
        return false;
    Instance instance = {node, node_find(template, "object")};
    if (!node_int(node_find(node, "id"), 0, G_MAXINT, &face->id, error) ||
        !read_tile(map, instance, template, face, error) || !read_box(map, instance, object, error))
        return false;
    const Node *owners[] = {face->tile ? tile_entry(face->tile) : NULL, instance.base, node};
    face->class_name = "";
    for (size_t i = 0; i < G_N_ELEMENTS(owners); i++)
        face->class_name = *class_of(owners[i]) ? class_of(owners[i]) : face->class_name;
    face->name = text_at(holder(instance, "name"), "name");
    face->visible = face->layer->visible && flag_at(holder(instance, "visible"), "visible", true);
    return (face->properties = reader_properties(map->reader, owners, G_N_ELEMENTS(owners), error));
}

bool layer_read_objects(TiledMap *map, const Layer *layer, GError **error)
{
    for (int i = 0; i < count_at(layer->node, "objects"); i++) {
        const Node *node = item_at(layer->node, "objects", i);
        if (map->objects->len == MOST_OBJECTS)
            return fail_at(error, node->place, "the map is over the limit of %d objects",
                           MOST_OBJECTS);
        Object *object = g_new(Object, 1);
        *object = (Object){.face = {.layer = &layer->face, .place = node->place}};
        g_ptr_array_add(map->objects, object);
        if (!read_object(map, node, object, error))
            return false;
    }
    return true;
}

bool tiled_object_of(const TiledMap *map, const Node *property, const TiledObject **object,
                     GError **error)
{
    if (!property || (property->text && g_strv_contains(KEYS("", "0"), property->text)))
        return true;
    const char *text;
    if (!node_text(property, &text, error))
        return false;
    gint64 id;
    bool by_id = g_ascii_string_to_signed(text, 10, 1, G_MAXINT, &id, NULL);
    const TiledObject *found = NULL;
    for (guint i = 0; i < map->objects->len; i++) {
        const TiledObject *candidate = map->objects->pdata[i];
        if (by_id ? candidate->id != id : !g_str_equal(candidate->name, text))
            continue;
        if (found)
            return fail_at(error, property->place,
                           "'%s' could mean object %d or %d, which are both '%s'; rename one",
                           property->key, found->id, candidate->id, text);
        found = candidate;
    }
    if (!found)
        return fail_at(error, property->place, "'%s' names the object '%s', but there is none",
                       property->key, text);
    *object = found;
    return true;
}
