/* Finds the sources of the modules of SDCC's Z80 library that a set of object files needs. */
#pragma once

#include "link/workshop.h"

typedef struct SdccLibrary SdccLibrary;

SdccLibrary *sdcc_library_open(const Workshop *workshop, Place place, GError **error);
void sdcc_library_free(SdccLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SdccLibrary, sdcc_library_free)

/* Takes note of what the text of an object file defines and uses. */
void sdcc_library_note(SdccLibrary *library, const char *object);

/* The path of a module that has a symbol which is used but not yet defined, or NULL. */
char *sdcc_library_next_source(SdccLibrary *library);
