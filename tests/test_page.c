/* report.html, as Chromium reads it. */
#include <string.h>
#include <unistd.h>

#include "support/pictures.h"
#include "write/starter.h"

#define ODD_NAME "<u>&amp;\"'</pre><script>document.title=1</script>"
#define ODD_NAME_IN_XML "&lt;u>&amp;amp;&quot;'&lt;/pre>&lt;script>document.title=1&lt;/script>"
#define ODD_NAME_SHOWN                                                                             \
    "&lt;u&gt;&amp;amp;\"'&lt;/pre&gt;&lt;script&gt;document.title=1&lt;/script&gt;"

/* Loads the page in a frame, and prints what is wrong with it, its parts, and its markup. */
static const char inspector[] =
    "<iframe src='out/report.html' width='1200' height='900' onload='inspect(contentDocument)'>"
    "</iframe><script>function inspect(page) {"
    "  const all = selector => [...page.querySelectorAll(selector)];"
    "  const target = link => page.getElementById(link.getAttribute('href').slice(1));"
    "  const faults = [...all('img').filter(image => !image.naturalWidth),"
    "                  ...all('a').filter(link => !target(link)), ...all('script, u')];"
    "  const moving = page.getAnimations().length;"
    "  document.documentElement.innerHTML = `<body>faults ${faults.length} moving ${moving} ` +"
    "    `parts ${all('section').map(part => part.id).join(' ')}.` + page.body.innerHTML;"
    "}</script>";

static const char *inspect(Scratch *scratch)
{
    g_autofree char *address =
        g_filename_to_uri(scratch_write(scratch, "inspector.html", "%s", inspector), NULL, NULL);
    g_autofree char *profile =
        g_strconcat("--user-data-dir=", scratch_path(scratch, "profile"), NULL);
    Outcome outcome =
        RUN(scratch, "chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
            "--disable-background-networking", "--disable-component-update", "--disable-sync",
            profile, "--allow-file-access-from-files", "--dump-dom", address,
            geteuid() == 0 ? "--no-sandbox" : NULL);
    g_assert_cmpint(outcome.status, ==, 0);
    return outcome.output;
}

static void assert_has(const char *page, const char *text)
{
    if (!strstr(page, text))
        g_error("the page lacks \"%s\"; it starts: %.200s", text, page);
}

static Build *build_with_page(Scratch *scratch, int threads)
{
    g_autoptr(GError) error = NULL;
    Build *build = build_project(
        scratch->path, (BuildOptions){.with_page = true, .haste = 20, .threads = threads}, &error);
    g_assert_no_error(error);
    g_assert_true(outputs_write(build->outputs, build->folder, NULL));
    return build;
}

static void edit(Scratch *scratch, const char *name, const char *before, const char *after)
{
    g_autoptr(GBytes) file = scratch_read(scratch, name);
    g_autoptr(GString) text = g_string_new(g_bytes_get_data(file, NULL));
    g_assert_cmpint(g_string_replace(text, before, after, 1), ==, 1);
    scratch_write(scratch, name, "%s", text->str);
}

static Scratch *starter(const char *machine, bool in_assembly)
{
    Scratch *scratch = scratch_new();
    g_auto(GStrv) names = starter_write(machine, in_assembly, scratch->path, NULL);
    g_assert_nonnull(names);
    return scratch;
}

static void assert_documented(const char *manual, const char *field)
{
    g_autofree char *quoted = g_strdup_printf("`%s`", field);
    if (!strstr(manual, quoted))
        g_error("docs/report.md lacks %s", quoted);
}

/* The page has every figure, the manual has every field, and the engines' cases add up. */
static void check_report(const Build *build, const char *page)
{
    g_autofree char *manual = NULL;
    g_assert_true(g_file_get_contents(SOURCE_DIR "/docs/report.md", &manual, NULL, NULL));
    const char *name;
    json_t *value;
    json_object_foreach(build->report, name, value) assert_documented(manual, name);
    json_object_foreach(json_object_get(build->report, "figures"), name, value)
    {
        assert_documented(manual, name);
        int mean = report_number(build, "figures", name, "mean");
        g_autofree char *row =
            g_strdup_printf("<code>%s</code><small>[^<]+</small>.*<b>[0-9,]*%0*d</b>", name,
                            mean < 1000 ? 1 : 3, mean % 1000);
        g_assert_true(g_regex_match_simple(row, page, 0, 0));
    }
    int cases = 0;
    json_object_foreach(json_object_get(json_object_get(build->report, "proof"), "engines"), name,
                        value) cases += json_integer_value(value);
    g_assert_cmpint(cases, ==, report_number(build, "proof", "cases"));
}

static void test_sprites(void)
{
    g_autoptr(Scratch) scratch = starter("pc6001mk2", true);
    RUN(scratch, "mv", "gem.png", "<u>.png");
    edit(scratch, PROJECT_FILE, "gem.png", "\"<u>.png\"");
    edit(scratch, PROJECT_FILE, "  digits:", "  ? " ODD_NAME "\n  :");
    g_autoptr(Build) build = build_with_page(scratch, 0);
    const char *page = inspect(scratch);
    assert_has(page, "faults 0 moving 2 parts screen figures art assets budget memory proof code.");
    assert_has(page, "<figcaption>" ODD_NAME_SHOWN "</figcaption>");
    assert_has(page, "&lt;u&gt;.png, 6×8");
    check_report(build, page);

    /* RET takes 10 T, and this machine waits one more for each opcode. */
    g_assert_true(g_regex_match_simple("<i>[0-9a-f]{4}  c9 *</i> +11 +\\d+ +ret", page, 0, 0));
    g_autofree char *entry =
        g_strdup_printf("bs_update:</b>\n<i>%04x ", program_symbol(build->program, "bs_update"));
    assert_has(page, entry);
}

static void test_scroll(void)
{
    g_autoptr(Scratch) scratch = starter("zx81", true);
    g_autoptr(Build) build = build_with_page(scratch, 1);
    const char *page = inspect(scratch);
    assert_has(page, "faults 0 moving 3 parts screen figures art assets budget memory proof code.");
    check_report(build, page);

    g_autoptr(GBytes) first = scratch_read(scratch, "out/report.html");
    g_autoptr(Scratch) elsewhere = scratch_new();
    RUN(scratch, "cp", "-r", ".", elsewhere->path);
    build_free(build_with_page(elsewhere, 3));
    g_autoptr(GBytes) second = scratch_read(elsewhere, "out/report.html");
    g_assert_true(g_bytes_equal(first, second));
}

static void test_dungeon(void)
{
    g_autoptr(Scratch) scratch = starter("c64", false);
    edit(scratch, "crypt.tmx", "name=\"lever\"", "name=\"" ODD_NAME_IN_XML "\"");
    edit(scratch, "crypt.tmx", "It is locked.", ODD_NAME_IN_XML);
    g_autoptr(Build) build = build_with_page(scratch, 0);
    const char *page = inspect(scratch);
    assert_has(page, "faults 0 moving 0 parts screen figures art maps walkthrough assets budget "
                     "memory proof code.");
    assert_has(page, "text: " ODD_NAME_SHOWN);
    assert_has(page, ">6 " ODD_NAME_SHOWN "</a>");
    assert_has(page, ">11 stairs</a> <code>end</code></td></tr>\n</tbody>");
    check_report(build, page);
}

/* The film is no part of the proof, so a program that leaves the built-in machine still builds. */
static void test_program_that_stops(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "main.asm", "main: ld a,$d1\n out ($f0),a\n ld a,(0)\n ret\n");
    scratch_write(scratch, PROJECT_FILE,
                  "machine: pc6001mk2\nprogram: main.asm\nsound: {effects: {a: c}}\n");
    build_free(build_with_page(scratch, 0));
    g_autoptr(GBytes) page = scratch_read(scratch, "out/report.html");
    assert_has(g_bytes_get_data(page, NULL), "The built-in machine stopped in frame 0");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/page/sprites", test_sprites);
    g_test_add_func("/page/scroll", test_scroll);
    g_test_add_func("/page/dungeon", test_dungeon);
    g_test_add_func("/page/program-that-stops", test_program_that_stops);
    return g_test_run();
}
