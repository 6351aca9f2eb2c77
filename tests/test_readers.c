/* The project file and PNG pictures, as people save them and as they go wrong. */
#include <string.h>
#include <zlib.h>

#include "base/names.h"
#include "read/yaml.h"
#include "support/pictures.h"

#define CORPUS SOURCE_DIR "/../shared/corpus/png/"

static void assert_yaml_refused(Scratch *scratch, const char *text, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Project) project = project_read(scratch_write(scratch, "p.yaml", "%s", text), &error);
    g_assert_null(project);
    g_assert_error(error, BLITSMITH_ERROR, FAULT_INPUT);
    assert_matches(error->message, pattern);
}

static void test_yaml_mistakes(void)
{
    const char *cases[][2] = {
        {"", "*p.yaml: the file is empty*"},
        {"# only a comment\n", "*the file is empty*"},
        {"words", "*must hold 'key: value' pairs"},
        {"a: 1\nb:\n\tc: 2", "*p.yaml:3:1: not valid YAML*tabs*"},
        {"a: 1\nb: 2\na: 3", "*:3:1: 'a' is already given on line 1*"},
        {"a: 1\n---\nb: 2", "*:3:1: a second document*"},
        {"a: 1\nb: caf\xe9\n", "*p.yaml:2: *UTF-8"},
        {"a:\u00a01\nb: 2", "*line 1 has a no-break space*"},
        {"[a]: 1", "*a key must be a plain name"},
        {"a: &x [*x]", "*include itself?"},
        {"name: \"a\\0b\"", "*:1:7: *zero*"},
        {"name: ../up", "*:1:7: 'name' names the output files*"},
        {"name: #1", "*:1:1: 'name' has no value*"},
        {"budget: 12x", "*:1:9: 'budget' must be a number of bytes*"},
        {"budget: k", "*must be a number of bytes*"},
        {"budget: -1", "*must be a number of bytes*"},
        {"budget: 99999999999k", "*must be a number of bytes*"},
        {"budget: [1]", "*takes one value*"},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_yaml_refused(scratch, cases[i][0], cases[i][1]);

    g_autoptr(GString) bomb = g_string_new("a0: &a0 [x]\n");
    for (int i = 0; i < 25; i++)
        g_string_append_printf(bomb, "a%d: &a%d [*a%d, *a%d]\n", i + 1, i + 1, i, i);
    assert_yaml_refused(scratch, bomb->str, "*more than*values*");
    g_autofree char *brackets = g_strnfill(200000, '[');
    assert_yaml_refused(scratch, brackets, "*levels*");
    g_autofree char *long_text = g_strnfill(100000, 'x');
    g_string_printf(bomb, "a: &a %s\nb: [*a", long_text);
    for (int i = 0; i < 30000; i++)
        g_string_append(bomb, ",*a");
    assert_yaml_refused(scratch, g_string_append(bomb, "]")->str, "*more than*");
}

static void test_values(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Node) root = yaml_read(
        scratch_write(scratch, "p.yaml",
                      "\xef\xbb\xbf---\r\nnumbers: [010, 0xA, $a, +10]\r\n"
                      "sizes: [6x12, 6X12, 6 x 12, 6×12]\r\nbytes: [2048, 2k, 2K, 2 KiB]\r\n"
                      "truths: [true, Yes, ON, True]\r\nrect: &r {x: 2, height: 3}\r\ncopy: *r\r\n"
                      "wide: {x: 2, width: 9}\r\ntypo: {widht: 1}\r\n...\r\n"),
        NULL);
    for (int i = 0; i < 4; i++) {
        int number = 0, bytes = 0;
        Size size = {0};
        bool truth = false;
        g_assert_true(node_int(node_child(node_find(root, "numbers"), i), 0, 10, &number, NULL));
        g_assert_true(node_size(node_child(node_find(root, "sizes"), i), 64, &size, NULL));
        g_assert_true(node_bytes(node_child(node_find(root, "bytes"), i), &bytes, NULL));
        g_assert_true(node_bool(node_child(node_find(root, "truths"), i), &truth, NULL));
        g_assert_true(number == 10 && size.width == 6 && size.height == 12 && bytes == 2048 &&
                      truth);
    }
    Rect rect = {0};
    g_assert_true(node_rect(node_find(root, "copy"), (Size){10, 10}, &rect, NULL));
    g_assert_true(rect.x == 2 && rect.y == 0 && rect.width == 8 && rect.height == 3);

    g_autoptr(GError) too_wide = NULL;
    g_autoptr(GError) typo = NULL;
    g_assert_false(node_rect(node_find(root, "wide"), (Size){10, 10}, &rect, &too_wide));
    assert_matches(too_wide->message,
                   "*:8:21: 'width' must be a whole number from 1 to 8, not '9'");
    g_assert_false(node_rect(node_find(root, "typo"), (Size){10, 10}, &rect, &typo));
    assert_matches(typo->message, "*:9:8: unknown key 'widht' in 'typo'; did you mean 'width'?");
}

static void test_symbols(void)
{
    static const char *const cases[][2] = {
        {"Größe", "grosse"}, {"Герой 1", "geroj_1"}, {"猫", "u732b"},          {"a-b", "a_b"},
        {"A B", "a_b_2"},    {"a_b_2", "a_b_2_2"},   {"cafe\xcc\x81", "cafe"}, {"\xff;\n", "___"}};
    g_autoptr(GHashTable) taken = name_set_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpstr(name_to_symbol(cases[i][0], taken), ==, cases[i][1]);
}

static void assert_png_refused(Scratch *scratch, const void *bytes, size_t size,
                               const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(picture_read(scratch_write_bytes(scratch, "bad.png", bytes, size), &error));
    g_assert_error(error, BLITSMITH_ERROR, FAULT_INPUT);
    assert_matches(error->message, pattern);
}

static void test_bad_pictures(void)
{
    enum { HEADER = 12, WIDTH = 16, HEIGHT = 20, CHECKSUM = 29, END_CHUNK = 12 };
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write_png(scratch, "good.png", "01\n.0", (Colour[]){0xff102030, 0xff405060});
    g_autoptr(Picture) good = must_read_picture(scratch_path(scratch, "good.png"));
    g_assert_cmphex(picture_at(good, 1, 0), ==, 0xff405060);

    gsize size;
    g_autofree uint8_t *bytes = g_bytes_unref_to_data(scratch_read(scratch, "good.png"), &size);
    for (gsize length = 0; length < size - END_CHUNK; length++)
        assert_png_refused(scratch, bytes, length, "*bad.png: not a readable PNG*");
    bytes[WIDTH + 2] = bytes[HEIGHT + 2] = 0x70;
    assert_png_refused(scratch, bytes, size, "*not a readable PNG*CRC*");
    uint32_t checksum = GUINT32_TO_BE(crc32(0, bytes + HEADER, CHECKSUM - HEADER));
    memcpy(bytes + CHECKSUM, &checksum, sizeof checksum);
    assert_png_refused(scratch, bytes, size, "*28674x28674 is over the limit*");
}

static void assert_twins(const char *first, const char *second)
{
    g_autofree char *first_path = g_strconcat(CORPUS, first, NULL);
    g_autofree char *second_path = g_strconcat(CORPUS, second, NULL);
    g_autoptr(Picture) a = must_read_picture(first_path);
    g_autoptr(Picture) b = must_read_picture(second_path);
    assert_same_picture(a, b);
}

/* In PngSuite's names, the fourth letter says whether a file is interlaced. */
static void test_png_suite(void)
{
    g_autoptr(GDir) listing = g_dir_open(CORPUS, 0, NULL);
    if (!listing) {
        g_test_skip("PngSuite is not here");
        return;
    }
    int count = 0;
    for (const char *name; (name = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(name, ".png"))
            continue;
        g_autofree char *twin = g_strdup(name);
        if (g_pattern_match_simple("basi*", name) || g_pattern_match_simple("s??i*", name))
            twin[3] = 'n';
        assert_twins(name, twin);
        count++;
    }
    g_assert_cmpint(count, ==, 161);
    assert_twins("z00n2c08.png", "z09n2c08.png");
    assert_twins("oi9n2c16.png", "basn2c16.png");

    g_autoptr(Picture) keyed = must_read_picture(CORPUS "tbrn2c08.png");
    g_autoptr(Picture) indexed = must_read_picture(CORPUS "tbbn3p08.png");
    g_autoptr(Picture) grey = must_read_picture(CORPUS "basn0g08.png");
    g_assert_cmphex(picture_at(keyed, 0, 0) & OPAQUE, ==, 0);
    g_assert_cmphex(picture_at(indexed, 0, 0) & OPAQUE, ==, 0);
    g_assert_cmphex(picture_at(grey, 5, 2), ==, 0xff454545); /* no gamma is applied */
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/readers/values", test_values);
    g_test_add_func("/readers/symbols", test_symbols);
    g_test_add_func("/readers/bad-pictures", test_bad_pictures);
    g_test_add_func("/readers/png-suite", test_png_suite);
    g_test_add_func("/readers/yaml-mistakes", test_yaml_mistakes);
    return g_test_run();
}
