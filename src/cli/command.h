/* The command line: a thin shell over the library. */
#pragma once

#include "build.h"

typedef struct {
    const char *line, *effect;
} Example;

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary;
    const Example *examples; /* ends with an empty one */
    /* `arguments` starts with the command's own name. */
    bool (*run)(char ***arguments, GError **error);
} Command;

extern const Command new_command, build_command, play_command;

/* Asks a command for its part of the manual page, in place of its work. */
#define MANUAL_OPTION "--man"

/* Parses the options, and the one path that may follow them. The path defaults to ".". Returns
 * false, with no error, if it was asked for help and has printed that. */
bool command_parse(const Command *command, const GOptionEntry *options, char ***arguments,
                   const char **path, GError **error);
