#include "play/code_map.h"

#include <string.h>

#include "machines/machine.h"
#include "write/interface.h"

static int add_function(CodeMap *map, const char *name, CodeKind kind, int address)
{
    if (map->functions->len > UINT16_MAX)
        return FUNCTION_OTHER;
    g_array_append_vals(map->functions, &(Function){g_strdup(name), kind, address}, 1);
    return map->functions->len - 1;
}

static void add_section(CodeMap *map, const Section *section, CodeKind kind)
{
    int function = FUNCTION_OTHER;
    for (guint i = 0; i < section->items->len; i++) {
        const Item *item = section_item(section, i);
        int address = section->address + item->offset;
        if (item->kind == ITEM_LABEL && !strchr(item->name, '.'))
            function = add_function(map, item->name, kind, address);
        for (int byte = 0; byte < item->size && address + byte < ADDRESS_SPACE; byte++)
            map->at[address + byte] = function;
    }
}

static void add_game(CodeMap *map, const Build *build, int start)
{
    int function = add_function(map, "(start-up)", CODE_GAME, start);
    for (int address = start; address < start + build->game_bytes; address++) {
        const char *label = g_hash_table_lookup(build->game_labels, GINT_TO_POINTER(address));
        function = label ? add_function(map, label, CODE_GAME, address) : function;
        map->at[address] = function;
    }
}

static void add_calls(CodeMap *map, const Build *build)
{
    for (guint i = 0; i < build->api->calls->len; i++) {
        const Call *call = &g_array_index(build->api->calls, Call, i);
        int address = program_symbol(build->program, call->name);
        map->entry[address] = map->entry[interface_c_entry(build, call)] =
            g_str_equal(call->name, "bs_wait_frame")
                ? FUNCTION_WAIT
                : add_function(map, call->name, CODE_CALL, address);
    }
}

CodeMap *code_map_new(const Build *build)
{
    CodeMap *map = g_atomic_rc_box_new0(CodeMap);
    map->functions = g_array_new(FALSE, FALSE, sizeof(Function));
    map->time_unit = build->machine->time_unit;
    for (const char *const *name = KEYS("(other)", "(interrupts)", "(display)", "(waiting)"); *name;
         name++)
        add_function(map, *name, CODE_OURS, UNPLACED);
    int start = program_symbol(build->program, "bs_main");
    for (guint i = 0; i < build->program->sections->len; i++) {
        const Section *section = program_section_at(build->program, i);
        bool is_viewer = start >= section->address && start < section->address + section->size;
        add_section(map, section, is_viewer ? CODE_GAME : CODE_OURS);
    }
    add_game(map, build, start);
    add_calls(map, build);
    return map;
}

CodeMap *code_map_ref(CodeMap *map)
{
    return g_atomic_rc_box_acquire(map);
}

static void clear(void *data)
{
    CodeMap *map = data;
    for (guint i = 0; i < map->functions->len; i++)
        g_free(code_map_function(map, i)->name);
    g_array_unref(map->functions);
}

void code_map_unref(CodeMap *map)
{
    g_atomic_rc_box_release_full(map, clear);
}
