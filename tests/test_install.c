/* Builds a clone of the last commit, installs it both ways, and uses it once the clone is gone. */
#include "support/pictures.h"

static void must_succeed(Outcome outcome)
{
    if (outcome.status != 0)
        g_error("%s", outcome.output);
}

static void build_and_install(Scratch *scratch)
{
    g_autofree char *url = g_filename_to_uri(SOURCE_DIR, NULL, NULL);
    must_succeed(RUN(scratch, "git", "clone", "-q", "--depth", "1", url, "clone"));
    /* Without optimising, this takes a third of the time. */
    must_succeed(RUN(scratch, "cmake", "-S", "clone", "-B", "clone/build", "-G", "Ninja",
                     "-DCMAKE_BUILD_TYPE=None"));
    must_succeed(RUN(scratch, "cmake", "--build", "clone/build", "-j", "2"));
    must_succeed(RUN(scratch, "cmake", "--install", "clone/build", "--prefix",
                     scratch_path(scratch, "my prefix")));
    must_succeed(RUN(scratch, "cpack", "--config", "clone/build/CPackConfig.cmake", "-D",
                     "CPACK_DEBIAN_FILE_NAME=blitsmith.deb"));
    must_succeed(RUN(scratch, "rm", "-rf", "clone", "_CPack_Packages"));
    must_succeed(RUN(scratch, "dpkg-deb", "--extract", "blitsmith.deb", "root"));
}

static void test_install(void)
{
    if (!g_file_test(SOURCE_DIR "/.git", G_FILE_TEST_EXISTS)) {
        g_test_skip("this is not a git checkout, so there is nothing to clone");
        return;
    }
    g_autoptr(Scratch) scratch = scratch_new();
    build_and_install(scratch);
    assert_matches(RUN(scratch, "dpkg-deb", "--field", "blitsmith.deb", "Depends").output,
                   "*libglib2.0*libsdl2*");
    assert_matches(RUN(scratch, "dpkg-deb", "--contents", "blitsmith.deb").output,
                   "*/usr/share/doc/blitsmith/LICENSE*");
    for (const char *const *prefix = KEYS("my prefix", "root/usr"); *prefix; prefix++)
        assert_matches(RUN(scratch, "find", *prefix, "-name", "*.1", "-size", "+1").output,
                       "*/share/man/man1/blitsmith.1\n");

    const char *installed = scratch_path(scratch, "my prefix/bin/blitsmith");
    const char *packaged = scratch_path(scratch, "root/usr/bin/blitsmith");
    must_succeed(RUN(scratch, installed, "new", "game", "--machine", "zx81"));
    must_succeed(RUN(scratch, packaged, "build", "game"));
    must_succeed(RUN(scratch, installed, "play", "game/out/game.p", "--frames", "20", "--shot",
                     "installed.png"));
    must_succeed(RUN(scratch, packaged, "play", "game/out/game.p", "--frames", "20", "--shot",
                     "packaged.png"));
    g_autoptr(Picture) one = must_read_picture(scratch_path(scratch, "installed.png"));
    g_autoptr(Picture) other = must_read_picture(scratch_path(scratch, "packaged.png"));
    assert_same_picture(one, other);
    int inked = 0;
    for (int i = 0; i < one->width * one->height; i++)
        inked += one->pixels[i] != one->pixels[0];
    g_assert_cmpint(inked, >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/install/clone-and-package", test_install);
    return g_test_run();
}
