/* The sprites' proof must fail when a fault is planted in the final bytes. */
#include "support/random_art.h"

typedef struct {
    const char *name;
    const char *overlap;
    const char *section;
    const char *syntax; /* of the first instruction there to be changed */
    int byte;           /* which of its bytes */
    uint8_t flip;       /* the bits to invert */
    const char *message;
} Planted;

static const Planted faults[] = {
    {"wrong-pixel", "fast", "bs_a_0_p1_south_west", "ld (hl),*", 1, 0x10, "*a_0: the pixels from*"},
    {"wrong-mask", "exact", "bs_a_0_p0_cover", "ld a,(hl)", 0, 0x7e ^ 0xaf, "*the pixels from*"},
    {"late-edge", "fast", "bs_a_0_p0_south", "ld a,*", 1, 0x10, "*writes to $*, which it may not"},
    {"lost-carry", "fast", "bs_a_0_p0_north", "inc hl", 0, 0x23 ^ 0x2c, "*a_0: the *"},
    {"stale-pixels", "fast", "bs_a_0_p1_erase", "set 5,h", 1, 0xec ^ 0xac, "*the *"},
    {"no-di", "fast", "bs_runtime_state", "di", 0, 0xf3, "*an interrupt can come at*"},
    {"always-ei", "fast", "bs_runtime_state", "xor a", 0, 0xaf, "*turns interrupts on"},
    {"trusts-ld-a-i", "fast", "bs_runtime_state", "jp pe,*", 0, 0xea ^ 0xc3,
     "*changes the interrupt state"},
    {"blind-survey", "exact", "bs_neighbours", "jp nz,*", 0, 0xc2 ^ 0xda, "*the pixels from*"},
};

static void plant(Build *build, void *context)
{
    const Planted *fault = context;
    for (guint i = 0; i < build->program->sections->len; i++) {
        const Section *section = program_section_at(build->program, i);
        for (guint j = 0; g_str_equal(section->name, fault->section) && j < section->items->len;
             j++) {
            const Item *item = section_item(section, j);
            if (item->kind == ITEM_INSTRUCTION &&
                g_str_equal(item->instruction.opcode->syntax, fault->syntax)) {
                build->binary->bytes[section->address + item->offset + fault->byte] ^= fault->flip;
                return;
            }
        }
    }
    g_error("%s has no '%s'", fault->section, fault->syntax);
}

static void test_fault(const void *context)
{
    const Planted *fault = context;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    write_random_art(scratch, "a.png", (Size){6, 4}, ANY_PEN "...", random);
    const char *path = scratch_write(scratch, "blitsmith.yaml",
                                     "machine: pc6001mk2\nsprites:\n  count: 8\n  overlap: %s\n"
                                     "  window: {x: 8, y: 8, width: 64, height: 48}\n"
                                     "  sheets: {a: {image: a.png}}\n",
                                     fault->overlap);
    g_autoptr(GError) error = NULL;
    BuildOptions options = {.haste = TEST_HASTE, .tamper = plant, .tamper_context = (void *)fault};
    g_assert_null(build_project(path, options, &error));
    g_assert_error(error, BLITSMITH_ERROR, FAULT_OURS);
    assert_matches(error->message, "the proof failed: *");
    assert_matches(error->message, fault->message);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *path = g_strconcat("/sprite-proof/", faults[i].name, NULL);
        g_test_add_data_func(path, &faults[i], test_fault);
    }
    return g_test_run();
}
