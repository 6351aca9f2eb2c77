/* The one instruction list that generated and hand-written code both become. Layout gives each
 * section an address, the encoder makes the bytes, and dialects print it. */
#pragma once

#include "asm/isa.h"
#include "base/error.h"

enum { ADDRESS_SPACE = 0x10000, UNPLACED = -1 };

typedef enum {
    ITEM_COMMENT,
    ITEM_LABEL,
    ITEM_EQUATE,
    ITEM_INSTRUCTION,
    ITEM_BYTES,
    ITEM_WORDS,
    ITEM_SPACE,
} ItemKind;

typedef struct {
    ItemKind kind;
    int offset, size; /* within its section */
    char *name;       /* of a label or an equate */
    bool is_constant; /* an equate that had its value at once, and so is defined already */
    Instruction instruction;
    char **values; /* the expressions of bytes, words or an equate */
    char *comment;
} Item;

/* Whose memory a section is. Only the engines' counts against the budget. */
typedef enum {
    OWNER_ENGINE,
    OWNER_SYSTEM, /* start-up code, the stack, the game layer and the viewer */
    OWNER_SCREEN,
} Owner;

/* A piece of code or data that layout moves as a whole. */
typedef struct {
    char *name;
    Owner owner;
    int address; /* UNPLACED until layout, unless it is fixed */
    int size;
    int alignment;
    bool within_page; /* it must not cross a multiple of 256 */
    bool blank;       /* only `ds`: it takes memory, but no room in the image */
    int region;       /* which kind of the machine's memory it needs; 0 is the ordinary kind */
    GArray *items;
} Section;

typedef struct Source Source;

typedef struct {
    const InstructionSet *isa;
    GPtrArray *sections;
    GHashTable *symbols; /* names to values; labels join at program_resolve */
    Source *source;      /* what the parser remembers between lines */
    GError *error;       /* the first mistake in our own source; program_resolve reports it */
} Program;

Program *program_new(const InstructionSet *isa);
/* An empty program with the constants and macros of another, in which to measure code. */
Program *program_fork(const Program *parent);
/* Moves a fork's sections into its parent. Every name that the fork defined gets `prefix`, so that
 * the same source can be assembled several times over. */
void program_join(Program *parent, Program *fork, const char *prefix);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

/* Starts a section, to which the following source goes. */
Section *program_section(Program *program, Owner owner, const char *name);

/* Takes over the item's strings. */
void program_append(Program *program, Item item);

void program_define(Program *program, const char *name, int value);
/* Gives a constant another value, which the operands that are emitted already take too. */
void program_redefine(Program *program, const char *name, int value);
bool program_has(const Program *program, const char *name);
/* The value of a symbol that must exist. */
int program_symbol(const Program *program, const char *name);

/* Notes a mistake in our own source. */
void program_fail(Program *program, const char *format, ...) G_GNUC_PRINTF(2, 3);

int program_size(const Program *program, Owner owner);

/* Gives labels and equates their values, once every section is placed. */
bool program_resolve(Program *program, GError **error);

static inline Section *program_section_at(const Program *program, guint index)
{
    return program->sections->pdata[index];
}

static inline Section *program_last_section(const Program *program)
{
    return program_section_at(program, program->sections->len - 1);
}

/* The time to run straight through a section, with no branch taken. */
int section_cycles(const Section *section, int (*cycles)(const Opcode *opcode, bool taken));

static inline Item *section_item(const Section *section, guint index)
{
    return &g_array_index(section->items, Item, index);
}
