#pragma once

#include "engines/engine.h"

extern const Engine c64_dungeon_engine;
