/* GIF, Aseprite, Koala and Multipaint: sound files, damaged ones, and ones past the limits. */
#include <gif_lib.h>
#include <string.h>

#include "art/match.h"
#include "machines/c64/palette.h"
#include "read/file.h"
#include "read/formats.h"
#include "support/picture_files.h"

#define CORPUS SOURCE_DIR "/../shared/corpus/"

static const Colour table[] = {0xff000000, 0xffff0000, 0xff00ff00, 0xff0000ff};

static Animation *must_read(const char *path)
{
    g_autoptr(GError) error = NULL;
    Animation *animation = animation_read(path, &error);
    g_assert_no_error(error);
    return animation;
}

static void assert_unreadable(const char *path, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(animation_read(path, &error));
    g_assert_error(error, BLITSMITH_ERROR, FAULT_INPUT);
    assert_matches(error->message, pattern);
}

static void assert_frame(const Animation *animation, int index, const char *rows, int milliseconds)
{
    g_autoptr(Picture) expected = picture_from_rows(rows, table);
    assert_same_picture(animation->frames->pdata[index], expected);
    g_assert_cmpint(g_array_index(animation->milliseconds, int, index), ==, milliseconds);
}

typedef struct {
    Rect area;
    const char *indices; /* in the file's order; 0 is transparent */
    int disposal;
    bool interlaced;
} GifFrame;

static const char *write_gif(Scratch *scratch, Size size, const GifFrame *frames, int count)
{
    const GifColorType colours[] = {{0, 0, 0}, {255, 0, 0}, {0, 255, 0}, {0, 0, 255}};
    ColorMapObject *map = GifMakeMapObject(4, colours);
    const char *path = scratch_path(scratch, "a.gif");
    GifFileType *gif = EGifOpenFileName(path, false, NULL);
    EGifPutScreenDesc(gif, size.width, size.height, 2, 0, map);
    for (const GifFrame *frame = frames; frame < frames + count; frame++) {
        GifByteType block[4];
        EGifGCBToExtension(&(GraphicsControlBlock){frame->disposal, false, 7, 0}, block);
        EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof block, block);
        Rect area = frame->area;
        EGifPutImageDesc(gif, area.x, area.y, area.width, area.height, frame->interlaced, NULL);
        for (const char *c = frame->indices; *c; c++)
            EGifPutPixel(gif, *c - '0');
    }
    g_assert_true(EGifCloseFile(gif, NULL));
    GifFreeMapObject(map);
    return path;
}

static const GifFrame gif_frames[] = {{{0, 0, 2, 3}, "113022", DISPOSE_DO_NOT, true},
                                      {{0, 0, 2, 1}, "03", DISPOSE_PREVIOUS, false},
                                      {{0, 1, 1, 2}, "10", DISPOSE_BACKGROUND, false},
                                      {{1, 2, 1, 1}, "2", DISPOSE_DO_NOT, false}};

static void test_gif(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Animation) animation = must_read(write_gif(scratch, (Size){2, 3}, gif_frames, 4));
    assert_frame(animation, 0, "11\n22\n3.", 70);
    assert_frame(animation, 1, "13\n22\n3.", 70);
    assert_frame(animation, 2, "11\n12\n3.", 70);
    assert_frame(animation, 3, "11\n.2\n.2", 70);

    assert_unreadable(write_gif(scratch, (Size){2, 2}, gif_frames, 1), "*not a readable GIF*");
    assert_unreadable(write_gif(scratch, (Size){2, 2}, gif_frames, 0), "*not a readable GIF*");
    assert_unreadable(write_gif(scratch, (Size){65535, 65535}, gif_frames, 1), "*over the limit*");
    assert_unreadable(write_gif(scratch, (Size){4096, 4096}, gif_frames, 2), "*pixels in all");
}

static const char *write_layers(Scratch *scratch, Size size, int blend_mode)
{
    AsepriteFile file = aseprite_begin(size, table, 4, 100);
    aseprite_layer(&file, ASEPRITE_VISIBLE, 0, 0, 0);
    aseprite_layer(&file, 0, ASEPRITE_GROUP, 0, 0);
    aseprite_layer(&file, ASEPRITE_VISIBLE, 0, 1, 1);
    aseprite_layer(&file, ASEPRITE_VISIBLE, 0, 0, blend_mode);
    aseprite_tag(&file, "walk", 0, 2, PLAY_PINGPONG_REVERSE);
    aseprite_cel(&file, 0, (Point){-1, 0}, 0, "311\n310");
    aseprite_cel(&file, 2, (Point){0, 0}, 0, "333");
    aseprite_cel(&file, 3, (Point){1, 0}, 0, "22");
    aseprite_next_frame(&file, 250);
    aseprite_link(&file, 0, (Point){-1, 0}, 0);
    aseprite_cel(&file, 3, (Point){1, 0}, -4, "22");
    aseprite_next_frame(&file, 20);
    return scratch_write_aseprite(scratch, "a.aseprite", &file);
}

static void test_aseprite(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Animation) animation = must_read(write_layers(scratch, (Size){3, 2}, 0));
    assert_frame(animation, 0, "122\n1..", 100);
    assert_frame(animation, 1, "112\n1..", 250);
    assert_frame(animation, 2, "...\n...", 20);
    g_autoptr(GArray) order = tag_frames(&g_array_index(animation->tags, Tag, 0));
    g_assert_cmpmem(order->data, order->len * sizeof(int), ((int[]){2, 1, 0, 1}), 4 * sizeof(int));

    assert_unreadable(write_layers(scratch, (Size){3, 2}, 1), "*layer 'shade' has a blend mode*");
    assert_unreadable(write_layers(scratch, (Size){65535, 65535}, 0), "*over the limit*");
    assert_unreadable(write_layers(scratch, (Size){0, 2}, 0), "*no pixels");

    AsepriteFile file = aseprite_begin((Size){1, 1}, table, 4, 100);
    aseprite_layer(&file, ASEPRITE_VISIBLE, 0, 0, 0);
    aseprite_link(&file, 0, (Point){0, 0}, 0);
    assert_unreadable(scratch_write_aseprite(scratch, "loop.ase", &file), "*damaged*frame 1*");

    enum { CEL_SIZE = 22 };
    file = aseprite_begin((Size){1, 1}, table, 4, 100);
    aseprite_layer(&file, ASEPRITE_VISIBLE, 0, 0, 0);
    int cel = file.bytes->len;
    aseprite_cel(&file, 0, (Point){0, 0}, 0, "1");
    memset(file.bytes->data + cel + CEL_SIZE, 0xff, 4);
    assert_unreadable(scratch_write_aseprite(scratch, "vast.ase", &file), "*cels*over the limit*");
}

/* Whatever happens to a file, it is read or refused, and the sanitizers see nothing. */
static void damage(const char *path)
{
    g_autoptr(GBytes) sound = file_read(path, NULL);
    gsize size = g_bytes_get_size(sound);
    for (gsize i = 0; i < 4 * size; i++) {
        gsize length = i < size ? i + 1 : size;
        uint8_t *bytes = g_memdup2(g_bytes_get_data(sound, NULL), length);
        bytes[i % size] += (int[]){0, 1, -1, 0x80}[i / size];
        g_autoptr(GBytes) file = g_bytes_new_take(bytes, length);
        g_autoptr(GError) error = NULL;
        g_autoptr(Animation) animation = animation_decode(path, file, &error);
        g_assert_true(animation ? !error : g_error_matches(error, BLITSMITH_ERROR, FAULT_INPUT));
        g_assert_true(!animation || length == size);
    }
}

static void test_damage(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    damage(write_layers(scratch, (Size){3, 2}, 0));
    damage(write_gif(scratch, (Size){2, 3}, gif_frames, 4));
    assert_unreadable(scratch_write(scratch, "a.png", "\xff\xd8\xff JFIF"), "*save it as one of*");
}

static void assert_pens(const char *path, Point at, const char *pens)
{
    g_autoptr(Picture) picture = must_read_picture(path);
    for (int x = 0; pens[x]; x++)
        g_assert_cmphex(picture_at(picture, at.x + x, at.y), ==,
                        c64_palette[g_ascii_xdigit_value(pens[x])]);
}

/* The second line of the cell at column 1, row 1 has the four pairs of bits in order. */
static void test_c64_formats(void)
{
    enum { CELL = 41 };
    g_autoptr(Scratch) scratch = scratch_new();
    static uint8_t koala[KOALA_BYTES], multipaint[MULTIPAINT_BYTES];
    koala[2 + 8 * CELL + 1] = 0x1b;
    koala[8002 + CELL] = 0x27;
    koala[9002 + CELL] = 0xfe;
    koala[10002] = 6;
    assert_pens(scratch_write_bytes(scratch, "a.kla", koala, sizeof koala), (Point){8, 9},
                "662277ee");

    multipaint[1] = 6;
    multipaint[3] = 10;
    memcpy(&multipaint[1024 + 9 * 320 + 8], (uint8_t[]){0, 0, 0, 1, 1, 0, 1, 1}, 8);
    multipaint[66536 + CELL] = 2;
    multipaint[65536 + CELL] = 7;
    multipaint[67536 + CELL] = 14;
    assert_pens(scratch_write_bytes(scratch, "a.bin", multipaint, sizeof multipaint), (Point){8, 9},
                "662277ee");
    multipaint[3] = 6;
    assert_unreadable(scratch_write_bytes(scratch, "a.bin", multipaint, sizeof multipaint),
                      "*in mode 6*");
}

static void assert_looks_like(const Picture *actual, const Picture *expected)
{
    g_assert_cmpint(actual->width, ==, expected->width);
    g_assert_cmpint(actual->height, ==, expected->height);
    for (int i = 0; i < actual->width * actual->height; i++) {
        Colour a = actual->pixels[i], b = expected->pixels[i];
        int alphas = ABS(colour_alpha(a) - colour_alpha(b));
        if (alphas > 1 ||
            (colour_alpha(b) && colour_distance(a, b) > (colour_alpha(b) < 255 ? 3 : 2)))
            g_error("%s: pixel %d is %08x, not %08x", expected->path, i, a, b);
    }
}

/* Against what Aseprite and Multipaint themselves exported. */
static void test_corpus(void)
{
    static const struct {
        const char *name, *suffix;
        int frame;
    } exports[] = {{"basic-16x16", "", 0},
                   {"background", "", 0},
                   {"grayscale", "", 0},
                   {"tilemap", "", 0},
                   {"tilemap_indexed", "", 0},
                   {"indexed", "_01", 0},
                   {"256_color_old_palette_chunk", "", 0},
                   {"transparency", "_01", 0},
                   {"transparency", "_02", 1},
                   {"linked_cels", "_02", 1},
                   {"linked_cels", "_03", 2},
                   {"layers_and_tags", "_01", 0},
                   {"layers_and_tags", "_02", 1},
                   {"layers_and_tags", "_03", 2},
                   {"layers_and_tags", "_04", 3}};
    if (!g_file_test(CORPUS "aseprite", G_FILE_TEST_IS_DIR)) {
        g_test_skip("the corpus is not here");
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(exports); i++) {
        g_autofree char *source =
            g_strconcat(CORPUS "aseprite/asefile/", exports[i].name, ".aseprite", NULL);
        g_autofree char *png = g_strconcat(CORPUS "aseprite/asefile/", exports[i].name,
                                           exports[i].suffix, ".png", NULL);
        g_autoptr(Animation) animation = must_read(source);
        g_autoptr(Picture) expected = must_read_picture(png);
        assert_looks_like(animation->frames->pdata[exports[i].frame], expected);
    }

    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Project) project = project_read(scratch_write(scratch, "p.yaml", "a: b"), NULL);
    static const char *const twins[][2] = {
        {CORPUS "aseprite/ggez/boonga.ase", CORPUS "aseprite/ggez/boonga.json"},
        {CORPUS "aseprite/goaseprite/16x16Deliveryman.aseprite",
         CORPUS "aseprite/goaseprite/16x16Deliveryman.json"}};
    for (size_t i = 0; i < G_N_ELEMENTS(twins); i++) {
        g_autoptr(Animation) own = must_read(twins[i][0]);
        g_autoptr(Animation) sheet = atlas_read(project, twins[i][1], NULL);
        g_assert_cmpint(own->tags->len, ==, sheet->tags->len);
        g_assert_cmpmem(own->milliseconds->data, own->frames->len * sizeof(int),
                        sheet->milliseconds->data, sheet->frames->len * sizeof(int));
        for (guint j = 0; j < own->frames->len; j++)
            assert_looks_like(own->frames->pdata[j], sheet->frames->pdata[j]);
    }

    /* The two differ in palette and in revision, but not in the side walls. */
    g_autoptr(GPtrArray) walls = art_list_new();
    for (const char *const *name = KEYS(CORPUS "c64/hoc/walls0.bin", CORPUS "c64/hoc/walls0.png");
         *name; name++) {
        g_autoptr(Picture) picture = must_read_picture(*name);
        g_autoptr(Picture) part = picture_cut(picture, (Rect){240, 100, 64, 64});
        g_ptr_array_add(walls, art_from_picture(part, c64_colours(), NULL));
    }
    g_assert_cmpmem(((Art *)walls->pdata[0])->pens, 64 * 64, ((Art *)walls->pdata[1])->pens,
                    64 * 64);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/gif", test_gif);
    g_test_add_func("/formats/aseprite", test_aseprite);
    g_test_add_func("/formats/damage", test_damage);
    g_test_add_func("/formats/c64", test_c64_formats);
    g_test_add_func("/formats/corpus", test_corpus);
    return g_test_run();
}
