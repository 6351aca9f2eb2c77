/* The calls and constants that a game may use. Headers and symbol files are written from this. */
#pragma once

#include "asm/program.h"

/* `name` is the label for assembly. C enters at the same label, unless the program also has one
 * with a leading underscore. A list of calls ends with an empty one. */
typedef struct {
    const char *result, *name, *parameters; /* as C declares them */
    const char *summary;
} Call;

typedef struct {
    char *name;
    int value;
} Constant;

/* A function or label that the game must provide. Our code knows it as C does, with an underscore.
 */
typedef struct {
    char *name;
    Place place;
    char *wanter; /* what needs it, for messages */
} Import;

typedef struct {
    GArray *calls;
    GArray *constants;
    GArray *imports;
} Api;

Api *api_new(void);
void api_free(Api *api);

void api_add_calls(Api *api, const Call *calls);

/* The name is made upper-case. Users' text must pass through name_to_symbol first. */
void api_add_constant(Api *api, int value, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Lets our own assembly use the constants too. */
void api_define_constants(const Api *api, Program *program);

void api_add_import(Api *api, const char *name, Place place, const char *wanter);
