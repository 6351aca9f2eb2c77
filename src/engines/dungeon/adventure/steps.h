/* What one side of an object does, step by step: its sound, its text, and its action. */
#pragma once

#include "engines/dungeon/adventure/properties.h"

enum { MOST_STEPS = 24 };

typedef struct {
    uint8_t fields[MOST_STEPS][FIELDS];
    int count;
} Steps;

typedef enum { PREFIX_SOUND, PREFIX_TEXT, PREFIXES } Prefix;

bool entry_has_prefix(const Entry *entry, Prefix prefix);

/* Gives each step its action and its last three fields. */
bool steps_compile(Compiler *compiler, const Entry *entry, int side, Steps *steps);

uint8_t *steps_add(Steps *steps, Action action);

/* The way that the player faces to go through a door from its front. */
bool door_facing(const Compiler *compiler, const TiledObject *door, int *facing);
