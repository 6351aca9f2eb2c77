#include "asm/z80.h"

#include <string.h>

/* A capital letter in a row's syntax stands for each name of its field in turn, and the name's
 * number is added to the last opcode byte. */
typedef struct {
    char letter;
    int shift;
    const char *names[8];
} Field;

static const Field fields[] = {
    {'R', 3, {"b", "c", "d", "e", "h", "l", NULL, "a"}},
    {'S', 0, {"b", "c", "d", "e", "h", "l", NULL, "a"}},
    {'U', 3, {"b", "c", "d", "e", "Xh", "Xl", NULL, "a"}},
    {'V', 0, {"b", "c", "d", "e", "Xh", "Xl", NULL, "a"}},
    {'H', 3, {[4] = "Xh", "Xl"}},
    {'L', 0, {[4] = "Xh", "Xl"}},
    {'P', 4, {"bc", "de", "hl", "sp"}},
    {'Q', 4, {"bc", "de", "hl", "af"}},
    {'I', 4, {"bc", "de", "X", "sp"}},
    {'C', 3, {"nz", "z", "nc", "c", "po", "pe", "p", "m"}},
    {'J', 3, {"nz", "z", "nc", "c"}},
    {'A', 3, {"add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp "}},
    {'O', 3, {"rlc", "rrc", "rl", "rr", "sla", "sra", NULL, "srl"}},
    {'F', 3, {"rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf"}},
    {'B', 3, {"0", "1", "2", "3", "4", "5", "6", "7"}},
    {'T', 3, {"0", "8", "16", "24", "32", "40", "48", "56"}},
    {'D', 3, {"i", "d"}},
};

typedef struct {
    const char *syntax;
    const char *prefix; /* the bytes before the opcode; X is IX's or IY's own */
    int opcode;
    const char *operands;
    const char *cycles;
} Row;

/* clang-format off */
static const Row rows[] = {
    {"ld R,S",        "",        0x40, "",     "f"},
    {"ld R,*",        "",        0x06, " n",   "fr"},
    {"ld R,(hl)",     "",        0x46, "",     "fr"},
    {"ld (hl),S",     "",        0x70, "",     "fw"},
    {"ld (hl),*",     "",        0x36, " n",   "frw"},
    {"ld a,(bc)",     "",        0x0a, "",     "fr"},
    {"ld a,(de)",     "",        0x1a, "",     "fr"},
    {"ld a,(*)",      "",        0x3a, " nn",  "frrr"},
    {"ld (bc),a",     "",        0x02, "",     "fw"},
    {"ld (de),a",     "",        0x12, "",     "fw"},
    {"ld (*),a",      "",        0x32, " nn",  "frrw"},
    {"ld i,a",        "ED ",     0x47, "",     "ff1"},
    {"ld r,a",        "ED ",     0x4f, "",     "ff1"},
    {"ld a,i",        "ED ",     0x57, "",     "ff1"},
    {"ld a,r",        "ED ",     0x5f, "",     "ff1"},

    {"ld P,*",        "",        0x01, " nn",  "frr"},
    {"ld hl,(*)",     "",        0x2a, " nn",  "frrrr"},
    {"ld (*),hl",     "",        0x22, " nn",  "frrww"},
    {"ld P,(*)",      "ED ",     0x4b, " nn",  "ffrrrr"},
    {"ld (*),P",      "ED ",     0x43, " nn",  "ffrrww"},
    {"ld sp,hl",      "",        0xf9, "",     "f2"},
    {"push Q",        "",        0xc5, "",     "f1ww"},
    {"pop Q",         "",        0xc1, "",     "frr"},
    {"ex de,hl",      "",        0xeb, "",     "f"},
    {"ex af,af'",     "",        0x08, "",     "f"},
    {"exx",           "",        0xd9, "",     "f"},
    {"ex (sp),hl",    "",        0xe3, "",     "frr1ww2"},

    {"AS",            "",        0x80, "",     "f"},
    {"A*",            "",        0xc6, " n",   "fr"},
    {"A(hl)",         "",        0x86, "",     "fr"},
    {"inc R",         "",        0x04, "",     "f"},
    {"dec R",         "",        0x05, "",     "f"},
    {"inc (hl)",      "",        0x34, "",     "fr1w"},
    {"dec (hl)",      "",        0x35, "",     "fr1w"},
    {"F",             "",        0x07, "",     "f"},
    {"neg",           "ED ",     0x44, "",     "ff"},
    {"add hl,P",      "",        0x09, "",     "f7"},
    {"adc hl,P",      "ED ",     0x4a, "",     "ff7"},
    {"sbc hl,P",      "ED ",     0x42, "",     "ff7"},
    {"inc P",         "",        0x03, "",     "f2"},
    {"dec P",         "",        0x0b, "",     "f2"},

    {"O S",           "CB ",     0x00, "",     "ff"},
    {"O (hl)",        "CB ",     0x06, "",     "ffr1w"},
    {"bit B,S",       "CB ",     0x40, "",     "ff"},
    {"bit B,(hl)",    "CB ",     0x46, "",     "ffr1"},
    {"res B,S",       "CB ",     0x80, "",     "ff"},
    {"res B,(hl)",    "CB ",     0x86, "",     "ffr1w"},
    {"set B,S",       "CB ",     0xc0, "",     "ff"},
    {"set B,(hl)",    "CB ",     0xc6, "",     "ffr1w"},
    {"rrd",           "ED ",     0x67, "",     "ffr4w"},
    {"rld",           "ED ",     0x6f, "",     "ffr4w"},

    {"jp *",          "",        0xc3, " nn",  "frr"},
    {"jp C,*",        "",        0xc2, " nn",  "frr"},
    {"jp (hl)",       "",        0xe9, "",     "f"},
    {"jr *",          "",        0x18, " e",   "fr5"},
    {"jr J,*",        "",        0x20, " e",   "fr|5"},
    {"djnz *",        "",        0x10, " e",   "f1r|5"},
    {"call *",        "",        0xcd, " nn",  "frr1ww"},
    {"call C,*",      "",        0xc4, " nn",  "frr|1ww"},
    {"ret",           "",        0xc9, "",     "frr"},
    {"ret C",         "",        0xc0, "",     "f1|rr"},
    {"retn",          "ED ",     0x45, "",     "ffrr"},
    {"reti",          "ED ",     0x4d, "",     "ffrr"},
    {"rst T",         "",        0xc7, "",     "f1ww"},

    {"nop",           "",        0x00, "",     "f"},
    {"halt",          "",        0x76, "",     "f"},
    {"di",            "",        0xf3, "",     "f"},
    {"ei",            "",        0xfb, "",     "f"},
    {"im 0",          "ED ",     0x46, "",     "ff"},
    {"im 1",          "ED ",     0x56, "",     "ff"},
    {"im 2",          "ED ",     0x5e, "",     "ff"},
    {"in a,(*)",      "",        0xdb, " n",   "frp"},
    {"out (*),a",     "",        0xd3, " n",   "frp"},
    {"in R,(c)",      "ED ",     0x40, "",     "ffp"},
    {"out (c),R",     "ED ",     0x41, "",     "ffp"},

    {"ldD",           "ED ",     0xa0, "",     "ffrw2"},
    {"cpD",           "ED ",     0xa1, "",     "ffr5"},
    {"inD",           "ED ",     0xa2, "",     "ff1pw"},
    {"outD",          "ED ",     0xa3, "",     "ff1rp"},
    {"ldDr",          "ED ",     0xb0, "",     "ffrw2|5"},
    {"cpDr",          "ED ",     0xb1, "",     "ffr5|5"},
    {"inDr",          "ED ",     0xb2, "",     "ff1pw|5"},
    {"otDr",          "ED ",     0xb3, "",     "ff1rp|5"},

    {"ld R,(X+*)",    "X ",      0x46, " d",   "ffr5r"},
    {"ld (X+*),S",    "X ",      0x70, " d",   "ffr5w"},
    {"ld (X+*),*",    "X ",      0x36, " d n", "ffrr2w"},
    {"A(X+*)",        "X ",      0x86, " d",   "ffr5r"},
    {"inc (X+*)",     "X ",      0x34, " d",   "ffr5r1w"},
    {"dec (X+*)",     "X ",      0x35, " d",   "ffr5r1w"},
    {"O (X+*)",       "X CB d ", 0x06, "",     "ffrr2r1w"},
    {"bit B,(X+*)",   "X CB d ", 0x46, "",     "ffrr2r1"},
    {"res B,(X+*)",   "X CB d ", 0x86, "",     "ffrr2r1w"},
    {"set B,(X+*)",   "X CB d ", 0xc6, "",     "ffrr2r1w"},
    {"ld X,*",        "X ",      0x21, " nn",  "ffrr"},
    {"ld X,(*)",      "X ",      0x2a, " nn",  "ffrrrr"},
    {"ld (*),X",      "X ",      0x22, " nn",  "ffrrww"},
    {"ld sp,X",       "X ",      0xf9, "",     "ff2"},
    {"push X",        "X ",      0xe5, "",     "ff1ww"},
    {"pop X",         "X ",      0xe1, "",     "ffrr"},
    {"ex (sp),X",     "X ",      0xe3, "",     "ffrr1ww2"},
    {"add X,I",       "X ",      0x09, "",     "ff7"},
    {"inc X",         "X ",      0x23, "",     "ff2"},
    {"dec X",         "X ",      0x2b, "",     "ff2"},
    {"jp (X)",        "X ",      0xe9, "",     "ff"},

    /* The halves of the index registers: undocumented, but on every Z80. */
    {"ld U,V",        "X ",      0x40, "",     "ff"},
    {"ld H,*",        "X ",      0x06, " n",   "ffr"},
    {"AL",            "X ",      0x80, "",     "ff"},
    {"inc H",         "X ",      0x04, "",     "ff"},
    {"dec H",         "X ",      0x05, "",     "ff"},
};
/* clang-format on */

static char *replace(const char *text, char letter, const char *with)
{
    GString *result = g_string_new(text);
    g_string_replace(result, (char[]){letter, '\0'}, with, 0);
    return g_string_free(result, FALSE);
}

static void add_opcode(InstructionSet *isa, const Row *row, const char *syntax, int opcode)
{
    static const char *const index_registers[][2] = {{"ix", "DD"}, {"iy", "FD"}};
    g_autofree char *encoding = g_strdup_printf("%s%02X%s", row->prefix, opcode, row->operands);
    for (int i = 0; i < (*row->prefix == 'X' ? 2 : 1); i++) {
        g_autofree char *named = replace(syntax, 'X', index_registers[i][0]);
        g_autofree char *prefixed = replace(encoding, 'X', index_registers[i][1]);
        isa_add(isa, named, prefixed, row->cycles);
    }
}

static void expand(InstructionSet *isa, const Row *row, const char *syntax, int opcode)
{
    const Field *field = fields;
    while (field < fields + G_N_ELEMENTS(fields) && !strchr(syntax, field->letter))
        field++;
    if (field == fields + G_N_ELEMENTS(fields)) {
        add_opcode(isa, row, syntax, opcode);
        return;
    }
    for (int number = 0; number < 8; number++) {
        if (!field->names[number])
            continue;
        g_autofree char *named = replace(syntax, field->letter, field->names[number]);
        expand(isa, row, named, opcode + (number << field->shift));
    }
}

static bool is_keyword(const char *operand)
{
    static const char *const keywords[] = {
        "a",   "b",   "c",   "d",   "e",    "h",    "l",    "(hl)", "hl",   "bc",   "de", "sp",
        "af",  "af'", "ix",  "iy",  "(bc)", "(de)", "(sp)", "(c)",  "(ix)", "(iy)", "i",  "r",
        "ixh", "ixl", "iyh", "iyl", "nz",   "z",    "nc",   "po",   "pe",   "p",    "m",  NULL};
    return g_strv_contains(keywords, operand);
}

/* Whether the bracket that opens `operand` is the one that its last character closes. */
static bool is_bracketed(const char *operand)
{
    int depth = 0;
    const char *c = operand;
    do
        depth += (*c == '(') - (*c == ')');
    while (depth > 0 && *++c);
    return *operand == '(' && *c && !c[1];
}

/* Appends the operand's shape to `syntax`. Returns the expression in it, if any. */
static char *shape_operand(const char *operand, GString *syntax)
{
    int length = strlen(operand);
    if (is_keyword(operand)) {
        g_string_append(syntax, operand);
        return NULL;
    }
    if (!is_bracketed(operand)) {
        g_string_append_c(syntax, '*');
        return g_strdup(operand);
    }
    bool indexed = g_str_has_prefix(operand, "(ix") || g_str_has_prefix(operand, "(iy");
    if (indexed && strchr("+-", operand[3])) {
        int start = operand[3] == '+' ? 4 : 3;
        g_string_append_printf(syntax, "%.3s+*)", operand);
        return g_strndup(operand + start, length - start - 1);
    }
    g_string_append(syntax, "(*)");
    return g_strndup(operand + 1, length - 2);
}

static bool match(const InstructionSet *isa, const char *mnemonic, char **operands,
                  ConstantLookup lookup, void *context, Instruction *instruction)
{
    static const char *const numbered[] = {"bit", "res", "set", "rst", "im", NULL};
    g_autoptr(GString) syntax = g_string_new(mnemonic);
    int count = 0, number;
    for (int i = 0; operands[i]; i++) {
        if (i == MOST_OPERANDS)
            return false;
        g_string_append_c(syntax, i ? ',' : ' ');
        if (i == 0 && g_strv_contains(numbered, mnemonic) && lookup(operands[i], &number, context))
            g_string_append_printf(syntax, "%d", number);
        else if ((instruction->operands[count] = shape_operand(operands[i], syntax)))
            count++;
    }
    instruction->opcode = isa_find(isa, syntax->str);
    return instruction->opcode;
}

InstructionSet *z80_isa_new(void)
{
    InstructionSet *isa = isa_new();
    isa->match = match;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        expand(isa, &rows[i], rows[i].syntax, rows[i].opcode);
    return isa;
}

int z80_t_states(const Opcode *opcode, bool taken, int fetch_wait)
{
    int total = 0;
    for (const char *cycle = opcode->cycles; *cycle && (taken || *cycle != '|'); cycle++) {
        if (*cycle == 'f')
            total += 4 + fetch_wait;
        else if (*cycle == 'p')
            total += 4;
        else if (*cycle == 'r' || *cycle == 'w')
            total += 3;
        else if (*cycle != '|')
            total += *cycle - '0';
    }
    return total;
}
