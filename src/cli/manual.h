/* The manual page. It is printed from the tables that parse the options and the window's keys, so
 * it cannot drift from them. */
#pragma once

#include "cli/command.h"

/* `commands` ends with NULL. */
void manual_print(const Command *const *commands);
void manual_print_command(const Command *command, const GOptionEntry *options);
