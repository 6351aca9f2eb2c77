/* The .d64 image of a 1541 disk. A file is an Output whose name is in upper-case ASCII. */
#pragma once

#include "write/outputs.h"

/* Any text as a name of letters, digits and hyphens that a disk can hold. */
char *disk_name(const char *title);

/* Fails if the files do not fit. */
GBytes *disk_write(const char *title, const Outputs *files, GError **error);

/* Its program files, in the directory's order. One whose chain of sectors is broken is cut short.
 */
Outputs *disk_read(const Output *image, GError **error);
