#include "asm/source.h"

#include <string.h>

#include "asm/expression.h"
#include "base/embedded.h"

enum { BYTES_PER_LINE = 16, MOST_ARGUMENTS = 9, DEEPEST_MACRO = 32 };

struct Source {
    char *scope;        /* the last plain label */
    int depth;          /* of `if` */
    int skipped_from;   /* the depth whose branch is false, or 0 */
    GHashTable *macros; /* names to bodies */
    int expansions, macro_depth;
    GHashTable *short_labels; /* see InstructionSet */

    GString *body;   /* of the macro or `rept` being read, or NULL */
    int body_depth;  /* of the `rept`s inside it */
    char *body_name; /* NULL for `rept` */
    int repeats;
};

/* One line, taken apart. */
typedef struct {
    char *label, *word, *rest, *comment;
} Line;

static void assemble(Program *program, const char *origin, const char *text);

Source *source_new(void)
{
    Source *source = g_new0(Source, 1);
    source->macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    source->short_labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return source;
}

bool source_is_open(const Source *source)
{
    return source->body || source->depth > 0;
}

void source_inherit(Source *source, const Source *parent)
{
    GHashTableIter macros;
    g_hash_table_iter_init(&macros, parent->macros);
    for (void *name, *body; g_hash_table_iter_next(&macros, &name, &body);)
        g_hash_table_insert(source->macros, g_strdup(name), g_strdup(body));
}

void source_free(Source *source)
{
    if (source->body)
        g_string_free(source->body, TRUE);
    g_hash_table_unref(source->macros);
    g_hash_table_unref(source->short_labels);
    g_free(source->body_name);
    g_free(source->scope);
    g_free(source);
}

/* The length of the "string" or 'c' that starts at `text`, or 1 for any other character. */
static int token_length(const char *text)
{
    const char *close = *text == '"' ? strchr(text + 1, '"') : NULL;
    if (close)
        return close - text + 1;
    return text[0] == '\'' && text[1] && text[2] == '\'' ? 3 : 1;
}

static char *find_unquoted(char *text, char wanted)
{
    while (*text && *text != wanted)
        text += token_length(text);
    return *text ? text : NULL;
}

/* Ends `text` at the first unquoted `separator`, and returns what follows it. */
static char *cut(char *text, char separator)
{
    char *found = find_unquoted(text, separator);
    if (found)
        *found++ = '\0';
    return found;
}

static Line split_line(char *text)
{
    Line line = {.comment = cut(text, ';')};
    char *after_label = cut(text, ':');
    if (after_label)
        line.label = g_strstrip(text);
    line.word = g_strstrip(after_label ? after_label : text);
    line.rest = cut(line.word, ' ');
    line.rest = line.rest ? g_strchug(line.rest) : line.word + strlen(line.word);
    if (line.comment && *line.comment == ';')
        line.comment = NULL;
    return line;
}

/* Writes out local labels in full: .loop under `draw` is draw__loop. */
static char *qualify(const Source *source, const char *text)
{
    if (!strchr(text, '.'))
        return g_strdup(text);
    GString *full = g_string_new(NULL);
    for (const char *c = text; *c; c += token_length(c)) {
        if (*c != '.')
            g_string_append_len(full, c, token_length(c));
        else if (c > text && is_symbol_character(c[-1]))
            g_string_append(full, "__");
        else
            g_string_append_printf(full, "%s__", source->scope ? source->scope : "");
    }
    return g_string_free(full, FALSE);
}

static char **split_operands(const Source *source, char *text)
{
    GPtrArray *operands = g_ptr_array_new();
    for (char *next; text && *text; text = next) {
        next = cut(text, ',');
        g_ptr_array_add(operands, qualify(source, g_strstrip(text)));
    }
    g_ptr_array_add(operands, NULL);
    return (char **)g_ptr_array_free(operands, FALSE);
}

static bool look_up_constant(const char *expression, int *value, void *program)
{
    return expression_evaluate(expression, ((Program *)program)->symbols, value);
}

static bool starts_with_short_label(const Program *program, const char *expression)
{
    const char *end = expression;
    while (is_symbol_character(*end))
        end++;
    g_autofree char *name = g_strndup(expression, end - expression);
    return g_hash_table_contains(program->source->short_labels, name);
}

static bool look_up_operand(const char *expression, int *value, void *program)
{
    if (look_up_constant(expression, value, program))
        return true;
    *value = 0;
    return starts_with_short_label(program, expression);
}

static int constant(Program *program, const char *expression)
{
    int value;
    if (look_up_constant(expression, &value, program))
        return value;
    program_fail(program, "'%s' is not a constant", expression);
    return 0;
}

static void expand(Program *program, const char *body, char **arguments)
{
    g_autoptr(GString) text = g_string_new(body);
    g_autofree char *serial = g_strdup_printf("%d", ++program->source->expansions);
    g_string_replace(text, "\\@", serial, 0);
    for (int i = 0; i < MOST_ARGUMENTS && arguments[i]; i++)
        g_string_replace(text, (char[]){'\\', '1' + i, '\0'}, arguments[i], 0);
    if (++program->source->macro_depth > DEEPEST_MACRO)
        program_fail(program, "macros are nested too deep");
    assemble(program, "macro", text->str);
    program->source->macro_depth--;
}

static void finish_body(Program *program)
{
    Source *source = program->source;
    g_autofree char *body = g_string_free(g_steal_pointer(&source->body), FALSE);
    if (source->body_name) {
        g_hash_table_insert(source->macros, g_steal_pointer(&source->body_name),
                            g_steal_pointer(&body));
        return;
    }
    for (int i = 0, repeats = source->repeats; i < repeats; i++) {
        g_autofree char *count = g_strdup_printf("%d", i);
        expand(program, body, (char *[]){count, NULL});
    }
}

static void record_line(Program *program, const char *text)
{
    Source *source = program->source;
    g_autofree char *copy = g_strdup(text);
    const char *word = split_line(copy).word;
    source->body_depth += g_str_equal(word, "rept");
    if (g_str_equal(word, "endm") && source->body_depth-- == 0)
        finish_body(program);
    else
        g_string_append_printf(source->body, "%s\n", text);
}

/* Returns whether the line is dealt with: it is a condition, or lies in a false branch. */
static bool follow_conditions(Program *program, Line line)
{
    Source *source = program->source;
    if (source->depth == 0 && (g_str_equal(line.word, "else") || g_str_equal(line.word, "endif"))) {
        program_fail(program, "this has no `if`");
    } else if (g_str_equal(line.word, "if")) {
        source->depth++;
        if (!source->skipped_from && !constant(program, line.rest))
            source->skipped_from = source->depth;
    } else if (g_str_equal(line.word, "else")) {
        if (!source->skipped_from || source->skipped_from == source->depth)
            source->skipped_from = source->depth - source->skipped_from;
    } else if (g_str_equal(line.word, "endif")) {
        if (source->skipped_from == source->depth--)
            source->skipped_from = 0;
    } else {
        return source->skipped_from;
    }
    return true;
}

static void start_section(Program *program, char **operands)
{
    Section *section = program_section(program, OWNER_ENGINE, operands[0]);
    for (char **attribute = operands + 1; operands[0] && *attribute; attribute++) {
        const char *value = cut(*attribute, ' ');
        if (g_str_equal(*attribute, "system"))
            section->owner = OWNER_SYSTEM;
        else if (g_str_equal(*attribute, "screen"))
            section->owner = OWNER_SCREEN;
        else if (g_str_equal(*attribute, "blank"))
            section->blank = true;
        else if (g_str_equal(*attribute, "page"))
            section->within_page = true;
        else if (value && g_str_equal(*attribute, "align"))
            section->alignment = constant(program, value);
        else if (value && g_str_equal(*attribute, "at"))
            section->address = constant(program, value);
        else if (value && g_str_equal(*attribute, "region"))
            section->region = constant(program, value);
        else
            program_fail(program, "a section cannot be '%s'", *attribute);
    }
    if (section->alignment < 1) {
        program_fail(program, "an alignment must be 1 or more");
        section->alignment = 1;
    }
}

static bool run_directive(Program *program, Line line, char **operands)
{
    Source *source = program->source;
    const char *macro = g_hash_table_lookup(source->macros, line.word);
    if (macro) {
        expand(program, macro, operands);
    } else if (g_str_equal(line.word, "section")) {
        start_section(program, operands);
    } else if (g_str_equal(line.word, "macro") || g_str_equal(line.word, "rept")) {
        bool named = *line.word == 'm';
        source->body = g_string_new(NULL);
        source->body_depth = 0;
        source->body_name = named ? g_strdup(line.rest) : NULL;
        source->repeats = named ? 0 : constant(program, line.rest);
    } else if (g_str_equal(line.word, "assert")) {
        if (!constant(program, line.rest))
            program_fail(program, "'%s' does not hold", line.rest);
    } else {
        return false;
    }
    return true;
}

static Item make_data(ItemKind kind, char **operands)
{
    GPtrArray *values = g_ptr_array_new();
    for (; *operands; operands++) {
        if (**operands != '"')
            g_ptr_array_add(values, g_strdup(*operands));
        for (const char *c = *operands + 1; **operands == '"' && *c && *c != '"'; c++)
            g_ptr_array_add(values, g_strdup_printf("$%02x", (uint8_t)*c));
    }
    int size = values->len * (kind == ITEM_WORDS ? 2 : 1);
    g_ptr_array_add(values, NULL);
    return (Item){.kind = kind, .size = size, .values = (char **)g_ptr_array_free(values, FALSE)};
}

static Item make_equate(Program *program, const char *name, const char *expression)
{
    Item item = {.kind = ITEM_EQUATE, .name = qualify(program->source, name)};
    item.values = g_strdupv((char *[]){g_strchug((char *)expression), NULL});
    int value;
    item.is_constant = look_up_constant(item.values[0], &value, program);
    if (item.is_constant)
        program_define(program, item.name, value);
    else if (starts_with_short_label(program, item.values[0]))
        g_hash_table_add(program->source->short_labels, g_strdup(item.name));
    return item;
}

static Item make_item(Program *program, Line line, char **operands)
{
    if (g_str_equal(line.word, "db") || g_str_equal(line.word, "dw"))
        return make_data(line.word[1] == 'b' ? ITEM_BYTES : ITEM_WORDS, operands);
    if (g_str_equal(line.word, "ds"))
        return (Item){.kind = ITEM_SPACE, .size = constant(program, line.rest)};
    if (g_str_has_prefix(line.rest, "equ "))
        return make_equate(program, line.word, operands[0] + strlen("equ "));

    Item item = {.kind = ITEM_INSTRUCTION};
    const InstructionSet *isa = program->isa;
    if (isa->match(isa, line.word, operands, look_up_operand, program, &item.instruction))
        item.size = item.instruction.opcode->size;
    else
        program_fail(program, "there is no such instruction");
    return item;
}

static void add_label(Program *program, const char *label, const char *comment)
{
    Source *source = program->source;
    if (*label != '.') {
        g_free(source->scope);
        source->scope = g_strdup(label);
    }
    guint count = program->sections->len;
    int region = count ? program_section_at(program, count - 1)->region : 0;
    if (region && region == program->isa->short_region)
        g_hash_table_add(source->short_labels, qualify(source, label));
    program_append(
        program,
        (Item){.kind = ITEM_LABEL, .name = qualify(source, label), .comment = g_strdup(comment)});
}

static void assemble_line(Program *program, char *text)
{
    Line line = split_line(text);
    if (line.label &&
        g_strv_contains((const char *const[]){"if", "else", "endif", NULL}, line.word))
        program_fail(program, "a condition cannot have a label");
    if (follow_conditions(program, line))
        return;
    if (line.label)
        add_label(program, line.label, *line.word ? NULL : line.comment);
    else if (!*line.word && line.comment)
        program_append(program, (Item){.kind = ITEM_COMMENT, .comment = g_strdup(line.comment)});
    if (!*line.word)
        return;

    g_auto(GStrv) operands = split_operands(program->source, line.rest);
    if (run_directive(program, line, operands))
        return;
    Item item = make_item(program, line, operands);
    item.comment = g_strdup(line.comment);
    program_append(program, item);
}

static void assemble(Program *program, const char *origin, const char *text)
{
    for (int number = 1; *text && !program->error; number++) {
        int length = strcspn(text, "\n");
        g_autofree char *line = g_strdelimit(g_strndup(text, length), "\t\r", ' ');
        if (program->source->body)
            record_line(program, line);
        else
            assemble_line(program, line);
        g_prefix_error(&program->error, "%s:%d: `%.*s`: ", origin, number, length, text);
        text += length + (text[length] == '\n');
    }
}

void emit(Program *program, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    assemble(program, "generated code", text);
}

void emit_file(Program *program, const char *path)
{
    assemble(program, path, embedded_file(path)->text);
}

void emit_bytes(Program *program, const uint8_t *bytes, int count)
{
    for (int start = 0; start < count; start += BYTES_PER_LINE) {
        Item item = {.kind = ITEM_BYTES, .size = MIN(count - start, BYTES_PER_LINE)};
        item.values = g_new0(char *, item.size + 1);
        for (int i = 0; i < item.size; i++)
            item.values[i] = g_strdup_printf("$%02x", bytes[start + i]);
        program_append(program, item);
    }
}

void emit_labelled_bytes(Program *program, const char *label, const uint8_t *bytes, int count)
{
    emit(program, "%s", label);
    emit_bytes(program, bytes, count);
}

void emit_split_table(Program *program, const char *name, const GPtrArray *expressions)
{
    for (int high = 0; high < 2; high++) {
        emit(program, "%s_%s:", name, high ? "high" : "low");
        for (guint i = 0; i < expressions->len; i++)
            emit(program, "db %s(%s)", high ? "hi" : "lo", (const char *)expressions->pdata[i]);
    }
}
