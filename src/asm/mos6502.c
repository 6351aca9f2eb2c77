#include "asm/mos6502.h"

#include <string.h>

/* clang-format off */
#define NON(name) {OP_##name, MODE_NONE}
#define ACC(name) {OP_##name, MODE_A}
#define IMM(name) {OP_##name, MODE_IMMEDIATE}
#define REL(name) {OP_##name, MODE_RELATIVE}
#define ZP(name) {OP_##name, MODE_ZERO}
#define ZPX(name) {OP_##name, MODE_ZERO_X}
#define ZPY(name) {OP_##name, MODE_ZERO_Y}
#define ADR(name) {OP_##name, MODE_ABSOLUTE}
#define ABX(name) {OP_##name, MODE_ABSOLUTE_X}
#define ABY(name) {OP_##name, MODE_ABSOLUTE_Y}
#define IZX(name) {OP_##name, MODE_POINTER_X}
#define IZY(name) {OP_##name, MODE_POINTER_Y}
#define IND(name) {OP_##name, MODE_POINTER}
#define BAD {OP_UNSTABLE, MODE_NONE}

const Mos6502Opcode mos6502_opcodes[256] = {
    /* 00 */ NON(BRK), IZX(ORA), BAD,      IZX(SLO), ZP(NOP),  ZP(ORA),  ZP(ASL),  ZP(SLO),
    /* 08 */ NON(PHP), IMM(ORA), ACC(ASL), IMM(ANC), ADR(NOP), ADR(ORA), ADR(ASL), ADR(SLO),
    /* 10 */ REL(BPL), IZY(ORA), BAD,      IZY(SLO), ZPX(NOP), ZPX(ORA), ZPX(ASL), ZPX(SLO),
    /* 18 */ NON(CLC), ABY(ORA), NON(NOP), ABY(SLO), ABX(NOP), ABX(ORA), ABX(ASL), ABX(SLO),
    /* 20 */ ADR(JSR), IZX(AND), BAD,      IZX(RLA), ZP(BIT),  ZP(AND),  ZP(ROL),  ZP(RLA),
    /* 28 */ NON(PLP), IMM(AND), ACC(ROL), IMM(ANC), ADR(BIT), ADR(AND), ADR(ROL), ADR(RLA),
    /* 30 */ REL(BMI), IZY(AND), BAD,      IZY(RLA), ZPX(NOP), ZPX(AND), ZPX(ROL), ZPX(RLA),
    /* 38 */ NON(SEC), ABY(AND), NON(NOP), ABY(RLA), ABX(NOP), ABX(AND), ABX(ROL), ABX(RLA),
    /* 40 */ NON(RTI), IZX(EOR), BAD,      IZX(SRE), ZP(NOP),  ZP(EOR),  ZP(LSR),  ZP(SRE),
    /* 48 */ NON(PHA), IMM(EOR), ACC(LSR), IMM(ALR), ADR(JMP), ADR(EOR), ADR(LSR), ADR(SRE),
    /* 50 */ REL(BVC), IZY(EOR), BAD,      IZY(SRE), ZPX(NOP), ZPX(EOR), ZPX(LSR), ZPX(SRE),
    /* 58 */ NON(CLI), ABY(EOR), NON(NOP), ABY(SRE), ABX(NOP), ABX(EOR), ABX(LSR), ABX(SRE),
    /* 60 */ NON(RTS), IZX(ADC), BAD,      IZX(RRA), ZP(NOP),  ZP(ADC),  ZP(ROR),  ZP(RRA),
    /* 68 */ NON(PLA), IMM(ADC), ACC(ROR), IMM(ARR), IND(JMP), ADR(ADC), ADR(ROR), ADR(RRA),
    /* 70 */ REL(BVS), IZY(ADC), BAD,      IZY(RRA), ZPX(NOP), ZPX(ADC), ZPX(ROR), ZPX(RRA),
    /* 78 */ NON(SEI), ABY(ADC), NON(NOP), ABY(RRA), ABX(NOP), ABX(ADC), ABX(ROR), ABX(RRA),
    /* 80 */ IMM(NOP), IZX(STA), IMM(NOP), IZX(SAX), ZP(STY),  ZP(STA),  ZP(STX),  ZP(SAX),
    /* 88 */ NON(DEY), IMM(NOP), NON(TXA), BAD,      ADR(STY), ADR(STA), ADR(STX), ADR(SAX),
    /* 90 */ REL(BCC), IZY(STA), BAD,      BAD,      ZPX(STY), ZPX(STA), ZPY(STX), ZPY(SAX),
    /* 98 */ NON(TYA), ABY(STA), NON(TXS), BAD,      BAD,      ABX(STA), BAD,      BAD,
    /* a0 */ IMM(LDY), IZX(LDA), IMM(LDX), IZX(LAX), ZP(LDY),  ZP(LDA),  ZP(LDX),  ZP(LAX),
    /* a8 */ NON(TAY), IMM(LDA), NON(TAX), BAD,      ADR(LDY), ADR(LDA), ADR(LDX), ADR(LAX),
    /* b0 */ REL(BCS), IZY(LDA), BAD,      IZY(LAX), ZPX(LDY), ZPX(LDA), ZPY(LDX), ZPY(LAX),
    /* b8 */ NON(CLV), ABY(LDA), NON(TSX), BAD,      ABX(LDY), ABX(LDA), ABY(LDX), ABY(LAX),
    /* c0 */ IMM(CPY), IZX(CMP), IMM(NOP), IZX(DCP), ZP(CPY),  ZP(CMP),  ZP(DEC),  ZP(DCP),
    /* c8 */ NON(INY), IMM(CMP), NON(DEX), IMM(AXS), ADR(CPY), ADR(CMP), ADR(DEC), ADR(DCP),
    /* d0 */ REL(BNE), IZY(CMP), BAD,      IZY(DCP), ZPX(NOP), ZPX(CMP), ZPX(DEC), ZPX(DCP),
    /* d8 */ NON(CLD), ABY(CMP), NON(NOP), ABY(DCP), ABX(NOP), ABX(CMP), ABX(DEC), ABX(DCP),
    /* e0 */ IMM(CPX), IZX(SBC), IMM(NOP), IZX(ISC), ZP(CPX),  ZP(SBC),  ZP(INC),  ZP(ISC),
    /* e8 */ NON(INX), IMM(SBC), NON(NOP), IMM(SBC), ADR(CPX), ADR(SBC), ADR(INC), ADR(ISC),
    /* f0 */ REL(BEQ), IZY(SBC), BAD,      IZY(ISC), ZPX(NOP), ZPX(SBC), ZPX(INC), ZPX(ISC),
    /* f8 */ NON(SED), ABY(SBC), NON(NOP), ABY(ISC), ABX(NOP), ABX(SBC), ABX(INC), ABX(ISC),
};

static const struct {
    const char *syntax, *operand;
    const char *reading, *writing, *changing; /* bus cycles */
} modes[] = {
    [MODE_NONE]       = {"",                         "",    "rr",     NULL,     NULL},
    [MODE_A]          = {" a",                       "",    NULL,     NULL,     "rr"},
    [MODE_IMMEDIATE]  = {" #*",                      " n",  "rr",     NULL,     NULL},
    [MODE_RELATIVE]   = {" *",                       " e",  "rr|r",   NULL,     NULL},
    [MODE_ZERO]       = {" " ZERO_PAGE_MARK "*",     " n",  "rrr",    "rrw",    "rrrww"},
    [MODE_ZERO_X]     = {" " ZERO_PAGE_MARK "*,x",   " n",  "rrrr",   "rrrw",   "rrrrww"},
    [MODE_ZERO_Y]     = {" " ZERO_PAGE_MARK "*,y",   " n",  "rrrr",   "rrrw",   NULL},
    [MODE_ABSOLUTE]   = {" *",                       " nn", "rrrr",   "rrrw",   "rrrrww"},
    [MODE_ABSOLUTE_X] = {" *,x",                     " nn", "rrrr",   "rrrrw",  "rrrrrww"},
    [MODE_ABSOLUTE_Y] = {" *,y",                     " nn", "rrrr",   "rrrrw",  "rrrrrww"},
    [MODE_POINTER_X]  = {" (*,x)",                   " n",  "rrrrrr", "rrrrrw", "rrrrrrww"},
    [MODE_POINTER_Y]  = {" (*),y",                   " n",  "rrrrr",  "rrrrrw", "rrrrrrww"},
    [MODE_POINTER]    = {" (*)",                     " nn", "rrrrr",  NULL,     NULL},
};

static const char *const own_cycles[] = {
    [OP_PHA] = "rrw",    [OP_PHP] = "rrw",    [OP_PLA] = "rrrr",   [OP_PLP] = "rrrr",
    [OP_JSR] = "rrrwwr", [OP_RTS] = "rrrrrr", [OP_RTI] = "rrrrrr", [OP_BRK] = "rrwwwrr",
};
/* clang-format on */

#define NAME(name) #name,
static const char *const mnemonics[] = {NULL, MOS6502_OPERATIONS(NAME)};

static const char *bus_cycles(Mos6502Opcode opcode)
{
    if (own_cycles[opcode.operation])
        return own_cycles[opcode.operation];
    if (opcode.operation == OP_JMP && opcode.mode == MODE_ABSOLUTE)
        return "rrr";
    if (opcode.operation >= OP_STA && opcode.operation <= OP_SAX)
        return modes[opcode.mode].writing;
    if (opcode.operation >= OP_ASL && opcode.operation <= OP_ISC)
        return modes[opcode.mode].changing;
    return modes[opcode.mode].reading;
}

/* Tries the syntax "mnemonic shape", with `length` characters of `text` as its expression. */
static bool try_shape(const InstructionSet *isa, const char *mnemonic, const char *shape,
                      const char *text, int length, Instruction *instruction)
{
    g_autofree char *syntax = g_strconcat(mnemonic, shape, NULL);
    instruction->opcode = isa_find(isa, syntax);
    if (instruction->opcode && text)
        instruction->operands[0] = g_strndup(text, length);
    return instruction->opcode;
}

/* An operand that opens with a bracket is a pointer. */
static bool match_pointer(const InstructionSet *isa, const char *mnemonic, const char *first,
                          const char *index, Instruction *instruction)
{
    int length = strlen(first);
    if (g_str_equal(index, "x)"))
        return try_shape(isa, mnemonic, " (*,x)", first + 1, length - 1, instruction);
    g_autofree char *shape = g_strconcat(" (*)", *index ? "," : "", index, NULL);
    return first[length - 1] == ')' &&
           try_shape(isa, mnemonic, shape, first + 1, length - 2, instruction);
}

static bool match(const InstructionSet *isa, const char *mnemonic, char **operands,
                  ConstantLookup lookup, void *context, Instruction *instruction)
{
    const char *first = operands[0];
    if (!first)
        return try_shape(isa, mnemonic, "", NULL, 0, instruction);
    const char *index = operands[1] ? operands[1] : "";
    if (operands[1] && operands[2])
        return false;
    int length = strlen(first), value;
    if (g_str_equal(first, "a"))
        return !*index && try_shape(isa, mnemonic, " a", NULL, 0, instruction);
    if (*first == '#')
        return !*index && try_shape(isa, mnemonic, " #*", first + 1, length - 1, instruction);
    if (*first == '(')
        return match_pointer(isa, mnemonic, first, index, instruction);

    g_autofree char *wide = g_strconcat(" *", *index ? "," : "", index, NULL);
    g_autofree char *narrow = g_strconcat(" " ZERO_PAGE_MARK, wide + 1, NULL);
    bool in_zero_page = lookup(first, &value, context) && value >= 0 && value < 0x100;
    return (in_zero_page && try_shape(isa, mnemonic, narrow, first, length, instruction)) ||
           try_shape(isa, mnemonic, wide, first, length, instruction);
}

static void add_opcode(InstructionSet *isa, int code)
{
    Mos6502Opcode opcode = mos6502_opcodes[code];
    g_autofree char *mnemonic = g_ascii_strdown(mnemonics[opcode.operation], -1);
    g_autofree char *syntax = g_strconcat(mnemonic, modes[opcode.mode].syntax, NULL);
    g_autofree char *encoding = g_strdup_printf("%02X%s", code, modes[opcode.mode].operand);
    isa_add(isa, syntax, encoding, bus_cycles(opcode));
}

InstructionSet *mos6502_isa_new(void)
{
    enum { DOCUMENTED_NOP = 0xea };
    InstructionSet *isa = isa_new();
    isa->match = match;
    isa->short_region = ZERO_PAGE;
    for (int code = 0; code < 256; code++) {
        int operation = mos6502_opcodes[code].operation;
        if (operation != OP_UNSTABLE && (operation != OP_NOP || code == DOCUMENTED_NOP))
            add_opcode(isa, code);
    }
    return isa;
}

int mos6502_cycles(const Opcode *opcode, bool taken)
{
    int length = strlen(opcode->cycles), sure = strcspn(opcode->cycles, "|");
    return taken && sure < length ? length - 1 : sure;
}
