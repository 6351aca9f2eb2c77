#include "link/territory.h"

#include <string.h>

#include "asm/mos6502.h"
#include "write/excerpt.h"

static int item_count(const Node *node)
{
    return node->kind == NODE_LIST ? node_count(node) : 1;
}

static const Node *item_at(const Node *node, int index)
{
    return node->kind == NODE_LIST ? node_child(node, index) : node;
}

/* "$8000-$bfff", with both ends included. */
static bool read_range(const Node *node, Region *range, GError **error)
{
    const char *text = NULL;
    if (!node_text(node, &text, error))
        return false;
    g_auto(GStrv) ends = g_regex_split_simple("\\s*(?:-|\\.\\.|\\x{2013})\\s*", text, 0, 0);
    int values[2] = {0};
    bool sound = g_strv_length(ends) == 2;
    for (int i = 0; sound && i < 2; i++) {
        Node end = *node;
        end.text = ends[i];
        sound = node_int(&end, values[0], ADDRESS_SPACE - 1, &values[i], NULL);
    }
    *range = (Region){values[0], values[1] + 1, ORDINARY};
    return sound || fail_at(error, node->place,
                            "'%s' takes a first and a last address, such as $8000-$bfff, not '%s'",
                            node->key, text);
}

static const Region *find_region(const Region *regions, int kind)
{
    for (; regions->end; regions++)
        if (regions->kind == kind)
            return regions;
    return NULL;
}

static void withhold(Territory *territory, Region range, bool withheld)
{
    memset(territory->withheld + range.start, withheld, range.end - range.start);
}

static Region block_range(const Bitmap *bitmap, int block)
{
    return (Region){bitmap->blocks[block], bitmap->blocks[block] + bitmap_bytes(bitmap), ORDINARY};
}

/* Brings the blocks that `screen` names to the front, and keeps the others in their order. */
static bool read_blocks(Bitmap *bitmap, const Node *node, GError **error)
{
    int *blocks = bitmap->blocks, count = G_N_ELEMENTS(bitmap->blocks);
    g_autofree char *choices =
        g_strdup_printf("$%04x, $%04x and $%04x", blocks[0], blocks[1], blocks[2]);
    for (int i = 0; i < item_count(node); i++) {
        int address = 0, found = i;
        if (!node_int(item_at(node, i), 0, ADDRESS_SPACE - 1, &address, error))
            return false;
        while (found < count && blocks[found] != address)
            found++;
        if (found >= count)
            return fail_at(error, item_at(node, i)->place,
                           "a screen cannot stand at $%04x; those that the machine can show, clear "
                           "of the stack, are %s, and each can be named once",
                           address, choices);
        memmove(blocks + i + 1, blocks + i, (found - i) * sizeof *blocks);
        blocks[i] = address;
    }
    return true;
}

static bool read_granted(Territory *territory, const Node *origin, const Node *memory,
                         GError **error)
{
    if (origin && memory)
        return fail_at(error, origin->key_place,
                       "give 'origin' or 'memory', not both: the first range is the origin");
    if (origin) {
        const Region *ordinary = find_region(territory->stock->regions, ORDINARY);
        Region range = {.end = ADDRESS_SPACE};
        if (!node_int(origin, 0, ADDRESS_SPACE - 1, &range.start, error))
            return false;
        withhold(territory, range, false);
        return (range.start >= ordinary->start && range.start < ordinary->end) ||
               fail_at(error, origin->place,
                       "'origin' must lie from $%04x to $%04x, where this machine can load code",
                       ordinary->start, ordinary->end - 1);
    }
    if (item_count(memory) > MOST_RANGES)
        return fail_at(error, memory->place, "'memory' takes up to %d ranges", MOST_RANGES);
    for (int i = 0; i < item_count(memory); i++) {
        Region range;
        if (!read_range(item_at(memory, i), &range, error))
            return false;
        withhold(territory, range, false);
    }
    return true;
}

/* Cuts the machine's ordinary regions where the withheld memory starts and ends. */
static void divide_regions(Territory *territory)
{
    Region *next = territory->regions;
    for (const Region *region = territory->stock->regions; region->end; region++) {
        if (region->kind != ORDINARY) {
            *next++ = *region;
            continue;
        }
        for (int start = region->start, end; start < region->end; start = end) {
            bool withheld = territory->withheld[start];
            for (end = start; end < region->end && territory->withheld[end] == withheld;)
                end++;
            *next++ = (Region){start, end, withheld ? WITHHELD : ORDINARY};
        }
    }
}

static bool read_memory(Territory *territory, const Node *root, GError **error)
{
    const Node *origin = node_find(root, "origin"), *memory = node_find(root, "memory");
    const Node *screen = node_find(root, "screen");
    territory->setting = memory ? memory : origin;
    if (territory->setting) {
        for (const Region *region = territory->stock->regions; region->end; region++)
            withhold(territory, *region, region->kind == ORDINARY);
        int blocks = territory->stock->bitmap ? G_N_ELEMENTS(territory->bitmap.blocks) : 0;
        for (int block = screen ? item_count(screen) : 1; block < blocks; block++)
            withhold(territory, block_range(&territory->bitmap, block), true);
        if (!read_granted(territory, origin, memory, error))
            return false;
    }
    divide_regions(territory);
    const Region *stock = find_region(territory->stock->regions, ORDINARY);
    return !territory->setting || find_region(territory->regions, ORDINARY) ||
           fail_at(error, territory->setting->place,
                   "'memory' must take in some of $%04x-$%04x, where this machine can load code",
                   stock->start, stock->end - 1);
}

static bool read_zero_page(Territory *territory, const Node *node, GError **error)
{
    Region *own = (Region *)find_region(territory->regions, ZERO_PAGE), range;
    if (!own)
        return fail_at(error, node->key_place, "only the 6502 has a zero page; remove this key");
    if (!read_range(node, &range, error))
        return false;
    if (range.start < own->start || range.end > own->end)
        return fail_at(error, node->place,
                       "'zero-page' must lie within $%02x-$%02x, because C has the bytes below, "
                       "and the ROM loads files with those above",
                       own->start, own->end - 1);
    *own = (Region){range.start, range.end, ZERO_PAGE};
    return true;
}

bool territory_read(Territory *territory, const Machine *stock, const Node *root, GError **error)
{
    const Node *screen = node_find(root, "screen"), *zero_page = node_find(root, "zero-page");
    territory->stock = stock;
    territory->machine = *stock;
    territory->machine.regions = territory->regions;
    if (stock->bitmap) {
        territory->bitmap = *stock->bitmap;
        territory->machine.bitmap = &territory->bitmap;
    }
    return (!screen || !stock->bitmap || read_blocks(&territory->bitmap, screen, error)) &&
           read_memory(territory, root, error) &&
           (!zero_page || read_zero_page(territory, zero_page, error));
}

static bool is_free(const Program *program, int start, int end)
{
    for (guint i = 0; i < program->sections->len; i++) {
        const Section *other = program_section_at(program, i);
        if (other->address != UNPLACED && other->address < end &&
            start < other->address + other->size)
            return false;
    }
    return true;
}

/* On a machine without a bitmap, the screen can move if it is a section like any other. */
static bool place_screen(const Territory *territory, Program *program, const Node *node,
                         GError **error)
{
    const Region *ordinary = find_region(territory->stock->regions, ORDINARY);
    for (guint i = 0; i < program->sections->len; i++) {
        Section *section = program_section_at(program, i);
        if (section->owner != OWNER_SCREEN || section->address != UNPLACED)
            continue;
        int address = 0;
        if (!node_int(node, 0, ADDRESS_SPACE - 1, &address, error))
            return false;
        if (address < ordinary->start || address + section->size > ordinary->end ||
            !is_free(program, address, address + section->size))
            return fail_at(error, node->place,
                           "the screen's %d bytes must lie within $%04x-$%04x, after the start-up "
                           "code",
                           section->size, ordinary->start, ordinary->end - 1);
        section->address = address;
        return true;
    }
    return fail_at(error, node->key_place,
                   "this project's engine lays out several screens of its own and flips between "
                   "them, so 'screen' cannot move one; remove this key");
}

bool territory_settle_system(const Territory *territory, Build *build, GError **error)
{
    /* Start-up code clears the zero page between these two. */
    const Region *zero_page = find_region(territory->regions, ZERO_PAGE);
    if (zero_page) {
        program_redefine(build->program, "VARIABLES_START", zero_page->start);
        program_redefine(build->program, "VARIABLES_END", zero_page->end);
    }
    const Node *screen = node_find(build->project->root, "screen");
    return !screen || territory->stock->bitmap ||
           place_screen(territory, build->program, screen, error);
}

static bool is_extra(const Excerpt *excerpt, const Section *section)
{
    return section->owner != OWNER_ENGINE && !g_ptr_array_find(excerpt->sections, section, NULL);
}

void territory_move_out_extras(const Territory *territory, Build *build)
{
    if (!territory->setting || build->game)
        return;
    Region withheld[G_N_ELEMENTS(territory->regions)] = {0}, *next = withheld;
    for (const Region *region = territory->regions; region->end; region++)
        if (region->kind == WITHHELD)
            *next++ = (Region){region->start, region->end, ORDINARY};
    Region gap = layout_largest_gap(build->program, withheld);
    int room = gap.end - gap.start;
    g_autoptr(Excerpt) excerpt = excerpt_new(build->program);
    for (guint i = 0; i < build->program->sections->len; i++) {
        Section *section = program_section_at(build->program, i);
        int most = section->size * (1 + section->within_page) + section->alignment - 1;
        if (section->address == UNPLACED && section->region == ORDINARY && most <= room &&
            is_extra(excerpt, section)) {
            section->region = WITHHELD;
            room -= most;
        }
    }
}

static bool is_named_screen(const Build *build, const Section *section)
{
    const Node *screen = node_find(build->project->root, "screen");
    for (int i = 0; screen && build->machine->bitmap && i < item_count(screen); i++)
        if (section->address == build->machine->bitmap->blocks[i])
            return true;
    return section->owner == OWNER_SCREEN;
}

bool territory_check(const Territory *territory, const Build *build, GError **error)
{
    if (!territory->setting)
        return true;
    g_autoptr(Excerpt) excerpt = excerpt_new(build->program);
    for (guint i = 0; i < excerpt->sections->len; i++) {
        const Section *section = excerpt->sections->pdata[i];
        if (!memchr(territory->withheld + section->address, true, section->size) ||
            is_named_screen(build, section) || (build->game && section->owner == OWNER_SYSTEM))
            continue;
        return fail_at(error, territory->setting->place,
                       "%s must stand at $%04x-$%04x, which '%s' leaves out; give us that too%s",
                       section->name, section->address, section->address + section->size - 1,
                       territory->setting->key,
                       build->machine->bitmap ? ", or list its address under 'screen'" : "");
    }
    return true;
}

bool territory_check_zero_page(const Territory *territory, const Build *build, GError **error)
{
    const Node *node = node_find(build->project->root, "zero-page");
    const Region *own = find_region(territory->regions, ZERO_PAGE);
    int needed = 0;
    for (guint i = 0; i < build->program->sections->len; i++) {
        const Section *section = program_section_at(build->program, i);
        needed += section->region == ZERO_PAGE ? section->size : 0;
    }
    return !node || needed <= own->end - own->start ||
           fail_at(error, node->place, "this project needs %d bytes of the zero page, not %d",
                   needed, own->end - own->start);
}
