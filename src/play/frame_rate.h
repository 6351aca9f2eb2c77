/* A project's `frame-rate`: a rate that its game must hold through a recorded input. */
#pragma once

#include "build.h"

/* Reads the key, before the long work starts. */
bool frame_rate_check_settings(Build *build, GError **error);

/* The updates a second that the project states, or 0. */
int frame_rate_stated(const Build *build);

/* Plays the finished image. */
bool frame_rate_prove(Build *build, GError **error);
