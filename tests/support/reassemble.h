/* The assembly that we write, through the assemblers that it is written for. */
#pragma once

#include "support/scratch.h"

/* Asserts that a tool succeeded, and had nothing to say. */
void must_run(Outcome outcome);

/* Asserts that pasmo and sdasz80 both arrive at the bytes of a Z80 build's engines. */
void assert_reassembles(const Build *build);
