#pragma once

#include "build.h"

/* report.html for a build that has been proved: one file, with no script and no outside address. */
GString *page_write(Build *build);
