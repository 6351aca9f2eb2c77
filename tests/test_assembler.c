/* Our assembler's language, and layout. test_writers.c checks the Z80's encodings. */
#include "asm/expression.h"
#include "asm/source.h"
#include "asm/z80.h"
#include "plan/layout.h"
#include "support/scratch.h"

static const Region regions[] = {{0x8000, 0x8400, 0}, {0x9000, 0x9100, 1}, {0}};

/* The bytes in hex, or else the error. */
static char *assemble(const char *source)
{
    g_autoptr(InstructionSet) isa = z80_isa_new();
    g_autoptr(Program) program = program_new(isa);
    g_autofree Binary *binary = g_new0(Binary, 1);
    g_autoptr(GError) error = NULL;
    emit(program, "section code\n%s", source);
    if (!layout_place(program, regions, &error) || !program_resolve(program, &error) ||
        !program_encode(program, binary, &error))
        return g_strdup(error->message);
    GString *hex = g_string_new(NULL);
    for (int address = binary->start; address < binary->end; address++)
        g_string_append_printf(hex, "%02x", binary->bytes[address]);
    return g_string_free(hex, FALSE);
}

static void test_expressions(void)
{
    const struct {
        const char *text;
        int value;
    } cases[] = {
        {"1+2*3", 7},     {"(1+2) * 3", 9},  {"10-3-2", 5},      {"1<<2+1", 8},
        {"6&3|8^1", 11},  {"-7/2", -3},      {"7 % 4", 3},       {"%101+$fF+010", 270},
        {"' '+'a'", 129}, {"lo(-1)", 255},   {"hi(x+$100)", 19}, {"~0+!5+!0", 0},
        {"1<2==2>=2", 1}, {"0||3&&2!=2", 0}, {"-x>>12", -2},     {"x -1 ", 0x1233},
    };
    g_autoptr(GHashTable) symbols = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(symbols, (char *)"x", GINT_TO_POINTER(0x1234));
    int value;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_true(expression_evaluate(cases[i].text, symbols, &value));
        g_assert_cmpint(value, ==, cases[i].value);
    }
    for (const char *const *text =
             KEYS("", "1+", "(1", "1)", "y", "1/0", "1<<40", "$", "1 2", "0x1");
         *text; text++)
        g_assert_false(expression_evaluate(*text, symbols, &value));

    g_auto(GStrv) names = expression_symbols("lo(a_1+$ff)-'b'*_c+12");
    g_assert_cmpstrv(names, KEYS("a_1", "_c"));
}

static void test_source(void)
{
    const char *cases[][2] = {
        {"db 1,\"a,;:\",';'\ndw $1234\nds 2 ; a: b", "01612c3b3a3b34120000"},
        {"\tld\ta,1\t; tabs\r\nN\tequ\t2\r\n\tdb N\r", "3e0102"},
        {"a1: nop\n.x: jr .x\na2:\n.x: dw .x,a1.x", "0018fe03800180"},
        {"ex af,af' ; it's\nld a,(1)+(2)\nld a,(ix-1+3)\nld b,(iy+0)", "083e03dd7e02fd4600"},
        {"dw NEXT\nNEXT equ end+1\nend:", "0380"},
        {"if 0\ndb 1\nif 1\ndb 2\nelse\ndb 3\nendif\nelse\nif 1\ndb 4\nelse\ndb 5\nendif\nendif",
         "04"},
        {"macro m\nl\\@: db \\2,\\1\nendm\nm 1,2\nm 3,4", "02010403"},
        {"macro m\nrept 2\ndb \\1\nendm\nendm\nm 7\nrept 3\ndb \\1\nendm", "0707000102"},
        {"N equ 3\nassert N<4\nbit N,a\nrst N*8", "cb5fdf"},
        {"nop\nld q,r,s", "generated code:3: `ld q,r,s`: there is no such instruction"},
        {"x: nop\nx: nop", "'x' is defined twice"},
        {"x: nop\nx equ y\ny:", "'x' is defined twice"},
        {"jp nowhere", "cannot work out 'nowhere' in code"},
        {"ld a,256", "'256' in code is out of range*"},
        {"ld a,(ix+128)", "*out of range*"},
        {"jr far\nds 128\nfar:", "'far' in code is out of range, at 128"},
        {"ds later\nlater:", "*'later' is not a constant"},
        {"ds -1", "*cannot be negative"},
        {"assert 1>2", "*'1>2' does not hold"},
        {"section s, odd", "*cannot be 'odd'"},
        {"section s, align 0", "*alignment*"},
        {"section s, blank\nnop", "*blank*"},
        {"if 0\nnop", "*has no end*"},
        {"rept 2\nnop", "*has no end*"},
        {"endif", "*has no `if`"},
        {"macro m\nm\nendm\nm", "*too deep"},
        {"section a, at $8000\nds 4\nsection b, at $8003\nnop", "*a and b overlap*"},
        {"ds $401", "*no room left for code*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *result = assemble(cases[i][0]);
        assert_matches(result, cases[i][1]);
    }
}

static void check_placed(const Program *program, guint index)
{
    const Section *section = program_section_at(program, index);
    int end = section->address + section->size;
    g_assert_cmpint(section->address, >=, regions[section->region].start);
    g_assert_cmpint(end, <=, regions[section->region].end);
    g_assert_cmpint(section->address % section->alignment, ==, 0);
    g_assert_true(!section->within_page || section->address >> 8 == (end - 1) >> 8);
    Region gap = layout_largest_gap(program, regions);
    g_assert_true(end <= gap.start || section->address >= gap.end);
    for (guint i = 0; i < index; i++) {
        const Section *other = program_section_at(program, i);
        g_assert_true(end <= other->address || section->address >= other->address + other->size);
    }
}

static void test_layout(void)
{
    g_autoptr(InstructionSet) isa = z80_isa_new();
    for (int round = 0; round < 200; round++) {
        g_autoptr(Program) program = program_new(isa);
        emit(program, "section fixed, at $8123\nds 9\nsection other, region 1\nds 200");
        int free = 0x400 - 9;
        for (int i = 0; i < 8; i++) {
            int size = g_test_rand_int_range(1, 70);
            emit(program, "section s, align %d%s\nds %d", 1 << g_test_rand_int_range(0, 7),
                 g_test_rand_bit() ? ", page" : "", size);
            free -= size;
        }
        g_assert_cmpint(layout_free_bytes(program, regions), ==, free);
        g_assert_true(layout_place(program, regions, NULL));
        g_assert_cmpint(layout_free_bytes(program, regions), ==, free);
        g_assert_cmpint(program_section_at(program, 0)->address, ==, 0x8123);
        for (guint i = 0; i < program->sections->len; i++)
            check_placed(program, i);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assembler/expressions", test_expressions);
    g_test_add_func("/assembler/layout", test_layout);
    g_test_add_func("/assembler/source", test_source);
    return g_test_run();
}
