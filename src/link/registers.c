#include "link/registers.h"

#include "link/toolchain.h"
#include "machines/machine.h"
#include "write/excerpt.h"

enum { IX, IY };

/* `pattern` matches the instructions that touch it. */
static const struct {
    const char *name, *pattern, *why;
} registers[] = {
    [IX] = {"ix", "\\bix", "it has no other index register to move to"},
    [IY] = {"iy", "\\biy", "it has no other index register to move to"},
    {"af'", "^ex af", "it needs a second accumulator"},
    {"bc'", "^exx", "it needs both sets of registers"},
    {"de'", "^exx", "it needs both sets of registers"},
    {"hl'", "^exx", "it needs both sets of registers"},
    {"i", "^ld i,", "it drives the display"},
    {"sp", "^ld sp,", "it moves its data with PUSH and POP"},
    {"interrupts", "^[de]i$", "they would corrupt what it is changing"},
};
enum { REGISTER_COUNT = G_N_ELEMENTS(registers) };

static bool read_untouched(const Build *build, const Node *wanted[REGISTER_COUNT], GError **error)
{
    const Node *list = node_find(build->project->root, "untouched");
    if (list && build->machine->toolchain->assemblers != z80_assemblers)
        return fail_at(error, list->key_place,
                       "the 6502 has only A, X and Y, and every call needs them; to keep variables "
                       "for yourself, set 'zero-page'");
    const char *names[REGISTER_COUNT + 1] = {NULL};
    for (int i = 0; i < REGISTER_COUNT; i++)
        names[i] = registers[i].name;
    int count = !list ? 0 : list->kind == NODE_LIST ? node_count(list) : 1;
    for (int i = 0; i < count; i++) {
        const Node *node = list->kind == NODE_LIST ? node_child(list, i) : list;
        int index = 0;
        if (node->text &&
            g_regex_match_simple("^(af?|bc?|c|de?|e|hl?|l)$", node->text, G_REGEX_CASELESS, 0))
            return fail_at(error, node->place,
                           "every call needs AF, BC, DE and HL; save '%s' around it", node->text);
        if (!node_choice(node, names, &index, error))
            return false;
        wanted[index] = node;
    }
    return true;
}

bool registers_check(const Build *build, GError **error)
{
    const Node *wanted[REGISTER_COUNT] = {NULL};
    return read_untouched(build, wanted, error);
}

static bool touches(const Section *section, int index)
{
    g_autoptr(GRegex) regex = g_regex_new(registers[index].pattern, G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < section->items->len; i++) {
        const Opcode *opcode = section_item(section, i)->instruction.opcode;
        if (opcode && g_regex_match(regex, opcode->syntax, 0, NULL))
            return true;
    }
    return false;
}

/* Each engine saves the index register that it uses, so all can share one, unless a routine needs
 * both or the machine's own code has a claim on either. */
static bool can_share_index(const Program *program)
{
    for (guint i = 0; i < program->sections->len; i++) {
        const Section *section = program_section_at(program, i);
        if (touches(section, IX) + touches(section, IY) > (section->owner == OWNER_ENGINE))
            return false;
    }
    return true;
}

static void swap_index(const Program *program, Section *section)
{
    for (guint i = 0; i < section->items->len; i++) {
        Item *item = section_item(section, i);
        if (item->instruction.opcode) {
            g_autofree char *syntax = swap_index_registers(item->instruction.opcode->syntax);
            item->instruction.opcode = isa_find(program->isa, syntax);
        }
        g_autofree char *comment = item->comment;
        item->comment = comment ? swap_index_registers(comment) : NULL;
    }
}

bool registers_spare(Build *build, GError **error)
{
    const Node *wanted[REGISTER_COUNT] = {NULL};
    if (!node_find(build->project->root, "untouched"))
        return true;
    if (!read_untouched(build, wanted, error))
        return false;
    bool moves = !wanted[IX] != !wanted[IY] && can_share_index(build->program);
    g_autoptr(Excerpt) excerpt = excerpt_new(build->program);
    for (guint i = 0; i < excerpt->sections->len; i++) {
        Section *section = excerpt->sections->pdata[i];
        if (moves && touches(section, wanted[IX] ? IX : IY))
            swap_index(build->program, section);
        for (int index = 0; index < REGISTER_COUNT; index++)
            if (wanted[index] && touches(section, index))
                return fail_at(error, wanted[index]->place,
                               "the code in %s cannot leave %s alone: %s. The pictures under "
                               "'routines' need only AF, BC, DE and HL",
                               section->name, registers[index].name, registers[index].why);
    }
    return true;
}
