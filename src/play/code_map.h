/* Whose code each address holds. It keeps nothing of the build, so it may outlive it. */
#pragma once

#include "build.h"

typedef enum {
    CODE_OURS,
    CODE_GAME, /* the user's, or the viewer that stands in for it */
    CODE_CALL, /* a public entry point, which stands for all that it runs */
} CodeKind;

typedef struct {
    char *name;
    CodeKind kind;
    int address;
} Function;

/* The first functions stand for time that has no address. */
enum { FUNCTION_OTHER, FUNCTION_INTERRUPTS, FUNCTION_DISPLAY, FUNCTION_WAIT };

typedef struct {
    GArray *functions;
    uint16_t at[ADDRESS_SPACE];    /* the function whose label is the last before an address */
    uint16_t entry[ADDRESS_SPACE]; /* the call that starts there, or FUNCTION_OTHER */
    const char *time_unit;
} CodeMap;

CodeMap *code_map_new(const Build *build);
CodeMap *code_map_ref(CodeMap *map);
void code_map_unref(CodeMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CodeMap, code_map_unref)

static inline const Function *code_map_function(const CodeMap *map, int index)
{
    return &g_array_index(map->functions, Function, index);
}
