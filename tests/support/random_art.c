#include "support/random_art.h"

#include <string.h>

#include "machines/pc6001mk2/pc6001mk2.h"

void write_random_art(Scratch *scratch, const char *name, Size size, const char *pens,
                      GRand *random)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int y = 0; y < size.height; y++) {
        g_string_append(rows, y ? "\n" : "");
        for (int x = 0; x < size.width; x++)
            g_string_append_c(rows, pens[g_rand_int_range(random, 0, strlen(pens))]);
    }
    scratch_write_png(scratch, name, rows->str, pc6001mk2_machine.palette);
}
