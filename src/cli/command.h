/* The command line: a thin shell over the library. */
#pragma once

#include "build.h"

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary;
    /* `arguments` starts with the command's own name. */
    bool (*run)(char ***arguments, GError **error);
} Command;

extern const Command new_command, build_command, play_command;

/* Parses the options, and the one path that may follow them. The path defaults to ".". */
bool command_parse(const Command *command, const GOptionEntry *options, char ***arguments,
                   const char **path, GError **error);
