#pragma once

#include "engines/sprites/cast.h"

/* Cuts each sheet into Images, and declares the constants that name them. */
bool sheets_read(Build *build, const Node *sheets, Cast *cast, GError **error);
