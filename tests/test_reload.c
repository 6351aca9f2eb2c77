/* The cache, and builds that follow the files. */
#include "play/reloader.h"
#include "support/games.h"
#include "support/random_art.h"

/* A file that has only just been saved is not trusted to have stayed the same. */
static void let_files_rest(void)
{
    g_usleep(G_USEC_PER_SEC / 30);
}

static GBytes *image_of(const char *path, Cache *cache)
{
    let_files_rest();
    g_autoptr(GError) error = NULL;
    g_autoptr(Build) build =
        build_project(path, (BuildOptions){.cache = cache, .haste = 4 * TEST_HASTE}, &error);
    g_assert_no_error(error);
    return g_bytes_ref(outputs_image(build->outputs)->contents);
}

/* Returns how many results had to be worked out. */
static int assert_same_as_fresh(const char *path, Cache *cache)
{
    int before = cache_kept_count(cache);
    g_autoptr(GBytes) cached = image_of(path, cache), fresh = image_of(path, NULL);
    g_assert_true(g_bytes_equal(cached, fresh));
    return cache_kept_count(cache) - before;
}

static void test_cache(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Cache) cache = cache_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    write_random_art(scratch, "a.png", (Size){4, 3}, ANY_PEN, random);
    write_random_art(scratch, "b.png", (Size){4, 3}, ANY_PEN, random);
    scratch_write(scratch, "seed.h", "#define SEED 1\n");
    const char *path = write_game(
        scratch, "pc6001mk2", "main.c", "#include \"seed.h\"\nvoid main(void) { bs_seed(SEED); }\n",
        "sprites: {count: 1, sheets: {a: {image: a.png}, b: {image: b.png}}}");
    g_bytes_unref(image_of(path, cache));
    int all = cache_kept_count(cache);
    scratch_write(scratch, "seed.h", "#define SEED 2\n");
    g_assert_cmpint(assert_same_as_fresh(path, cache), ==, 1);
    write_random_art(scratch, "b.png", (Size){4, 3}, ANY_PEN, random);
    int again = assert_same_as_fresh(path, cache);
    g_assert_cmpint(again, >, 0);
    g_assert_cmpint(again, <, all * 2 / 3);
}

static News next_news(Reloader *reloader, NewsKind expected)
{
    News news = {0};
    for (int ms = 0; ms < 60000 && news.kind <= NEWS_BUILDING; ms++) {
        news = reloader_poll(reloader);
        g_usleep(1000);
    }
    g_assert_cmpint(news.kind, ==, expected);
    return news;
}

static void assert_rebuilt(Reloader *reloader, const Bootable *first)
{
    g_auto(News) image = next_news(reloader, NEWS_IMAGE), proof = next_news(reloader, NEWS_PROVED);
    g_assert_false(g_bytes_equal(image.bootable->image.contents, first->image.contents));
    g_assert_null(proof.error);
}

static void test_reloader(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = write_game(scratch, "pc6001mk2", "main.asm", "main: ret\n", "");
    let_files_rest();
    int64_t start = g_get_real_time();
    g_autoptr(Build) build = must_build(path);
    g_autoptr(Bootable) first = bootable_of_build(build);
    g_clear_pointer(&build, build_free); /* a game outlives its build */
    g_assert_cmpstr(first->machine->name, ==, "pc6001mk2");

    scratch_write(scratch, "main.asm", "main: nop\n ret\n"); /* as if during that build */
    let_files_rest();
    g_autoptr(Reloader) reloader = reloader_new(path, (BuildOptions){0}, first, start);
    assert_rebuilt(reloader, first);

    /* The file that mends this is not yet one of the inputs. */
    scratch_write(scratch, "main.asm", " include \"more.inc\"\n");
    g_auto(News) failure = next_news(reloader, NEWS_FAILED);
    assert_matches(failure.error->message, "*more.inc*");
    scratch_write(scratch, "more.inc", "main: di\n ret\n");
    assert_rebuilt(reloader, first);

    scratch_write(scratch, "notes.txt", "no input");
    for (int ms = 0; ms < 200; ms++, g_usleep(1000))
        g_assert_cmpint(reloader_poll(reloader).kind, ==, NEWS_NONE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reload/cache", test_cache);
    g_test_add_func("/reload/reloader", test_reloader);
    return g_test_run();
}
