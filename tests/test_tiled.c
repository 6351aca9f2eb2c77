/* The Tiled reader, on maps made here and on other people's. */
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "read/tiled.h"
#include "support/pictures.h"

#define CORPUS SOURCE_DIR "/../shared/corpus/tiled/"
#define TILESET "name='t' tilewidth='2' tileheight='2'"
#define TILES "<tileset firstgid='1' " TILESET "><image source='tiles.png'/></tileset>"
#define MAP(width, height)                                                                         \
    "<map orientation='orthogonal' tilewidth='2' tileheight='2' width='" #width                    \
    "' height='" #height "'"
#define ONE_CELL(attributes, gid)                                                                  \
    "<layer name='floor' width='1' height='1' " attributes "><data encoding='csv'>" #gid           \
    "</data></layer>"

typedef struct {
    Scratch *scratch;
    Project *project;
    TiledMap *map;
} Fixture;

/* Each pixel's colour is a letter, so that pictures can be compared as text. */
static void write_picture(Scratch *scratch, const char *name, int width, const char *letters)
{
    g_autoptr(Picture) picture = picture_new(name, width, strlen(letters) / width);
    for (int i = 0; letters[i]; i++)
        picture->pixels[i] = letters[i] == '.' ? 0 : OPAQUE | letters[i];
    scratch_write_picture(scratch, name, picture);
}

static void set_up(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    fixture->scratch = scratch_new();
    fixture->project = project_read(scratch_write(fixture->scratch, PROJECT_FILE, "a: b"), NULL);
    write_picture(fixture->scratch, "tiles.png", 4, "abefcdg.");
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    g_clear_pointer(&fixture->map, tiled_free);
    project_free(fixture->project);
    scratch_free(fixture->scratch);
}

static const TiledMap *load(Fixture *fixture, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&fixture->map, tiled_free);
    fixture->map =
        tiled_read(fixture->project, scratch_write(fixture->scratch, "map", "%s", text), &error);
    g_assert_no_error(error);
    return fixture->map;
}

static void assert_shows(Fixture *fixture, const char *text, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Picture) picture = tiled_render(load(fixture, text), &error);
    g_assert_no_error(error);
    g_autoptr(GString) letters = g_string_new(NULL);
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (i > 0 && i % picture->width == 0)
            g_string_append_c(letters, ' ');
        g_string_append_c(letters, picture->pixels[i] ? picture->pixels[i] & 0xff : '.');
    }
    g_assert_cmpstr(letters->str, ==, expected);
}

static void assert_map_refused(Fixture *fixture, const char *text, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TiledMap) map =
        tiled_read(fixture->project, scratch_write(fixture->scratch, "map", "%s", text), &error);
    g_autoptr(Picture) picture = map ? tiled_render(map, &error) : NULL;
    g_assert_null(picture);
    g_assert_error(error, BLITSMITH_ERROR, FAULT_INPUT);
    assert_matches(error->message, pattern);
}

static char *packed_map(const char *compression, const void *gids, size_t size)
{
    uint8_t packed[8192];
    uLongf length = sizeof packed;
    if (g_str_equal(compression, "zlib"))
        g_assert_cmpint(compress(packed, &length, gids, size), ==, Z_OK);
    else
        length = ZSTD_compress(packed, sizeof packed, gids, size, 1);
    g_autofree char *text = g_base64_encode(packed, length);
    return g_strdup_printf(
        MAP(2, 1) ">" TILES "<layer width='2' height='1'><data "
                  "encoding='base64' compression='%s'>\n %s\n</data></layer></map>",
        compression, text);
}

static void test_encodings(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    const char *layers[] = {"<data encoding='csv'>\r\n2,\r\n1\r\n</data>",
                            "<data>\n<tile gid='2'/>\n<tile gid='1'/></data>",
                            "<data encoding='base64'>AgAAAAEAAAA=</data>"};
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autofree char *text = g_strdup_printf(
            MAP(2, 1) ">" TILES "<layer width='2' height='1'>%s</layer></map>", layers[i]);
        assert_shows(fixture, text, "efab g.cd");
    }
    enum { BOMB = 4 << 20 };
    g_autofree uint8_t *gids = g_malloc0(BOMB);
    gids[0] = 2;
    gids[4] = 1;
    for (const char *const *name = KEYS("zlib", "zstd"); *name; name++) {
        g_autofree char *sound = packed_map(*name, gids, 8);
        g_autofree char *short_one = packed_map(*name, gids, 4);
        g_autofree char *bomb = packed_map(*name, gids, BOMB);
        assert_shows(fixture, sound, "efab g.cd");
        assert_map_refused(fixture, short_one, "*map:1:*not 2x1 tiles*");
        assert_map_refused(fixture, bomb, "*not 2x1 tiles*");
    }
}

static void test_flips(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    /* Mirrored across, mirrored down, turned to the right, and turned to the left. */
    assert_shows(fixture,
                 MAP(4, 1) ">" TILES "<layer width='4' height='1'><data encoding='csv'>2147483649,"
                           "1073741825,2684354561,1610612737</data></layer></map>",
                 "bacdcabd dcabdbac");
    g_assert_cmpint(fixture->map->tiles->len, ==, 4);
    g_assert_cmpint(tiled_top_tile(fixture->map, 2, 0)->gid, ==, 1);
}

static void test_layers(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    assert_shows(fixture, MAP(1, 1) ">" TILES ONE_CELL("", 1) ONE_CELL("", 2) "</map>", "ef gd");
    assert_shows(fixture, MAP(1, 1) ">" TILES ONE_CELL("", 1) ONE_CELL("opacity='0.6'", 2) "</map>",
                 "cd ed");
    assert_shows(fixture, MAP(1, 1) ">" TILES ONE_CELL("tintcolor='#000080'", 1) "</map>", "01 12");
    assert_shows(fixture,
                 MAP(1, 1) " backgroundcolor='#00007a'>" TILES "<group offsetx='1'>" ONE_CELL(
                     "offsety='1'", 1) "</group>"
                                       "<group visible='0'>" ONE_CELL("", 2) "</group></map>",
                 "zz za");
    g_assert_cmpint(tiled_top_tile(fixture->map, 0, 0)->gid, ==, 1);
    assert_shows(fixture,
                 MAP(3, 1) "><imagelayer repeatx='1' offsetx='1'>"
                           "<image source='tiles.png' trans='000062'/></imagelayer></map>",
                 "fa.efa .cdg.c");
    assert_shows(fixture,
                 MAP(2, 1) ">" TILES "<objectgroup><object gid='1' x='0' y='2' width='4' "
                           "height='2'/></objectgroup></map>",
                 "aabb ccdd");
}

static void test_tilesets(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    write_picture(fixture->scratch, "art/spaced.png", 7,
                  "-------"
                  "-ab-ef-"
                  "-cd-gh-"
                  "-------");
    scratch_write(fixture->scratch, "art/set.tsx",
                  "<tileset " TILESET " margin='1' spacing='1'><image source='spaced.png'/>"
                  "</tileset>");
    assert_shows(
        fixture,
        MAP(1, 1) "><tileset firstgid='5' source='art\\set.tsx'/>" ONE_CELL("", 6) "</map>",
        "ef gh");
    const GPtrArray *inputs = fixture->project->inputs;
    assert_matches(inputs->pdata[inputs->len - 2], "*art/set.tsx");
    assert_matches(inputs->pdata[inputs->len - 1], "*art/spaced.png");

    assert_shows(fixture,
                 MAP(1, 1) "><tileset firstgid='1' " TILESET "><tile id='7' x='1' width='2' "
                           "height='1'><image source='tiles.png' width='4' height='2'/></tile>"
                           "</tileset>" ONE_CELL("", 8) "</map>",
                 ".. be");
}

static void test_infinite(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    assert_shows(fixture,
                 MAP(9, 9) " infinite='1'>" TILES
                           "<layer width='9' height='9'><data encoding='csv'>"
                           "<chunk x='-2' y='-4' width='2' height='2'>0,0,0,1</chunk>\n"
                           "<chunk x='0' y='-4' width='2' height='2'>0,0,2,0</chunk>\n"
                           "</data></layer><objectgroup><object x='1' y='-5'/></objectgroup></map>",
                 "abef cdg.");
    const TiledObject *object = fixture->map->objects->pdata[0];
    g_assert_true(object->cell.x == 1 && object->cell.y == 0 && object->box.x == 3);
}

static void check_door(const TiledMap *map, int line)
{
    const TiledObject *door = map->objects->pdata[0], *twin = NULL, *by_name = NULL;
    g_assert_cmpstr(door->name, ==, "door");
    g_assert_cmpstr(door->class_name, ==, "teleport");
    g_assert_cmpint(door->place.line, ==, line);
    g_assert_cmpint(door->tile->id, ==, 1);
    g_assert_true(door->cell.x == 2 && door->cell.y == 0);
    const Node *lock = node_find(door->properties, "lock");
    g_assert_cmpstr(node_find(lock, "key")->text, ==, "gold");
    g_assert_cmpstr(node_find(lock, "turns")->text, ==, "2");
    g_assert_cmpstr(node_find(door->properties, "solid")->text, ==, "false");
    g_assert_true(tiled_object_of(map, node_find(door->properties, "to"), &twin, NULL));
    g_assert_true(tiled_object_of(map, node_find(map->properties, "first"), &by_name, NULL));
    g_assert_true(twin == map->objects->pdata[1] && by_name == door);
    g_assert_cmpstr(twin->class_name, ==, "start");
    g_assert_false(tiled_object_of(map, node_find(lock, "key"), &twin, NULL));
}

static void test_objects(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    scratch_write(fixture->scratch, "set.tsx",
                  "<tileset " TILESET "><image source='tiles.png'/><tile id='1' type='teleport'>"
                  "<properties><property name='solid' type='bool' value='false'/></properties>"
                  "</tile></tileset>");
    scratch_write(fixture->scratch, "door.tx",
                  "<template><tileset firstgid='1' source='set.tsx'/><object name='door' gid='2'>"
                  "<properties><property name='lock' type='class'><properties>"
                  "<property name='key' value='iron'/><property name='turns' type='int' value='2'/>"
                  "</properties></property></properties></object></template>");
    check_door(load(fixture,
                    MAP(4, 1) "><properties><property name='first'>door</property></properties>"
                              "<tileset firstgid='9' source='set.tsx'/><objectgroup>\n"
                              "<object id='1' template='door.tx' x='4' y='2'><properties>"
                              "<property name='to' type='object' value='7'/>"
                              "<property name='lock' type='class'><properties>"
                              "<property name='key' value='gold'/></properties></property>"
                              "</properties></object><object id='7' class='start'/>"
                              "</objectgroup></map>"),
               2);
    g_autofree char *json = g_strdelimit(
        g_strdup(
            "\xef\xbb\xbf{'orientation': 'orthogonal', 'width': 4, 'height': 1, 'note': '{\\'',"
            "'tilewidth': 2, 'tileheight': 2, 'properties': [{'name': 'first', 'value': 'door'}],"
            "\n'layers': [{'type': 'objectgroup', 'objects': [\n"
            "{'id': 1, 'template': 'door.tx', 'x': 4.0, 'y': 2, 'properties': ["
            "{'name': 'to', 'type': 'object', 'value': 7},"
            "{'name': 'lock', 'type': 'class', 'value': {'key': 'gold'}}]},"
            "{'id': 7, 'type': 'start'}]}]}"),
        "'", '"');
    check_door(load(fixture, json), 3);
}

static void test_refusals(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    scratch_write(fixture->scratch, "self.tsx", "<tileset source='self.tsx'/>");
    scratch_write(fixture->scratch, "self.tx", "<template><object template='self.tx'/></template>");
    const char *cases[][2] = {
        {"", "*not valid XML*"},
        {"{\n\"a\": 1,,}", "*map:2:8: not valid JSON*"},
        {"{\"layers\": [1, \"a\"]}", "*must be a list of objects*"},
        {"<map orientation='isometric'/>", "*this map is isometric*"},
        {"<tileset/>", "*a Tiled map is needed*"},
        {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "*cannot declare XML entities*"},
        {MAP(1, 1) "><tileset firstgid='1' source='map'/></map>", "*this file is a 'map'"},
        {MAP(1, 1) "><tileset firstgid='1' source='self.tsx'/></map>", "*further 'source'"},
        {MAP(1, 1) "><objectgroup><object template='self.tx'/></objectgroup></map>",
         "*further template"},
        {MAP(1, 1) ">\n<tileset firstgid='1' source='gone.tsx'/></map>", "*map:2:1:*gone.tsx*"},
        {MAP(1, 1) ">" ONE_CELL("", 1) "</map>", "*in none of the map's tilesets"},
        {MAP(1, 1) ">" TILES ONE_CELL("", 3) "</map>", "*tile 2 of*holds only 2"},
        {MAP(1, 1) ">" TILES ONE_CELL("", 1 1) "</map>", "*not 1x1 tiles*"},
        {MAP(1, 1) ">" TILES ONE_CELL("mode='add'", 1) "</map>", "*'floor' has a blend mode*"},
        {MAP(1, 1) "><tileset firstgid='1' columns='3' " TILESET "><image source='tiles.png'/>"
                   "</tileset></map>",
         "*saved with 3 columns*"},
        {MAP(1, 1) "><layer width='30000' height='30000'/></map>", "*limit of 4194304 cells*"},
        {MAP(30000, 30000) "/>", "*60000x60000 is over the limit*"},
        {MAP(1, 1) " infinite='1'/>", "*has no tiles*"},
        {MAP(1, 1) "><objectgroup><object x='nan'/></objectgroup></map>", "*'x' must be a number*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_map_refused(fixture, cases[i][0], cases[i][1]);

    g_autoptr(GString) deep = g_string_new(MAP(1, 1) ">");
    for (int i = 0; i < 1000; i++)
        g_string_append(deep, "<group>");
    assert_map_refused(fixture, deep->str, "*limit on nesting*");
}

/* What a map holds, apart from its pictures and its places. */
static char *describe(const TiledMap *map)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%dx%d", map->size.width, map->size.height);
    for (guint i = 0; i < map->layers->len; i++) {
        const TiledLayer *layer = map->layers->pdata[i];
        for (int j = 0; layer->cells && j < map->size.width * map->size.height; j++)
            g_string_append_printf(text, " %d", layer->cells[j] ? layer->cells[j]->id : -1);
    }
    return g_string_free(text, FALSE);
}

static char *describe_file(Fixture *fixture, const char *name)
{
    g_autofree char *path = g_strconcat(CORPUS, name, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(TiledMap) map = tiled_read(fixture->project, path, &error);
    g_assert_no_error(error);
    return describe(map);
}

/* A map is read, or is refused for one of the reasons that the corpus is known to give. */
static int read_folder(Fixture *fixture, const char *folder)
{
    int read = 0;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        read += read_folder(fixture, path);
        if (!tiled_is_map(path) || strstr(name, "tileset.json"))
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(TiledMap) map = tiled_read(fixture->project, path, &error);
        g_test_message("%s: %s", path, map ? "read" : error->message);
        read += map != NULL;
        if (!map && !strstr(error->message, "only an orthogonal") &&
            !strstr(error->message, "no tiles"))
            assert_matches(error->message, "*there is no file*");
    }
    return read;
}

static void test_corpus(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    if (!g_file_test(CORPUS, G_FILE_TEST_IS_DIR)) {
        g_test_skip("the corpus of maps is not here");
        return;
    }
    g_assert_cmpint(read_folder(fixture, CORPUS), >=, 30);
    const char *twins[][2] = {
        {"rs-tiled/tiled_csv.tmx", "rs-tiled/tiled_base64.tmx"},
        {"rs-tiled/tiled_csv.tmx", "rs-tiled/tiled_base64_gzip.tmx"},
        {"rs-tiled/tiled_base64_external.tmx", "rs-tiled/tiled_base64_zstandard.tmx"},
        {"pytiled-parser/layer_tests/b64_zstd/map.tmx",
         "pytiled-parser/layer_tests/b64_zstd/map.json"},
        {"pytiled-parser/layer_tests/infinite_map_b64/map.tmx",
         "pytiled-parser/layer_tests/infinite_map_b64/map.json"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(twins); i++) {
        g_autofree char *first = describe_file(fixture, twins[i][0]);
        g_autofree char *second = describe_file(fixture, twins[i][1]);
        g_assert_cmpstr(first, ==, second);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/tiled/encodings", Fixture, NULL, set_up, test_encodings, tear_down);
    g_test_add("/tiled/flips", Fixture, NULL, set_up, test_flips, tear_down);
    g_test_add("/tiled/layers", Fixture, NULL, set_up, test_layers, tear_down);
    g_test_add("/tiled/tilesets", Fixture, NULL, set_up, test_tilesets, tear_down);
    g_test_add("/tiled/infinite", Fixture, NULL, set_up, test_infinite, tear_down);
    g_test_add("/tiled/objects", Fixture, NULL, set_up, test_objects, tear_down);
    g_test_add("/tiled/refusals", Fixture, NULL, set_up, test_refusals, tear_down);
    g_test_add("/tiled/corpus", Fixture, NULL, set_up, test_corpus, tear_down);
    return g_test_run();
}
