#include "play/recording.h"

#include <string.h>

#include "base/names.h"
#include "read/file.h"

#define HEADING "blitsmith input"
#define KEY_PREFIX "key="
#define NOTHING "nothing"
#define SEPARATORS " \t,"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { VERSION = 1 };

/* In the order of their bits. */
static const char *const button_names[] = {"up", "down", "left", "right", "fire", "fire2", NULL};

/* Keys that cannot stand for themselves. */
static const struct {
    const char *name;
    char key;
} named_keys[] = {
    {"space", ' '},     {"return", '\r'},     {"escape", 0x1b},     {"delete", '\b'},
    {"comma", ','},     {"hash", '#'},        {"up", KEY_UP},       {"down", KEY_DOWN},
    {"left", KEY_LEFT}, {"right", KEY_RIGHT}, {"shift", KEY_SHIFT},
};

Recording *recording_new(void)
{
    Recording *recording = g_new(Recording, 1);
    recording->changes = g_array_new(FALSE, FALSE, sizeof(InputChange));
    return recording;
}

void recording_free(Recording *recording)
{
    g_array_unref(recording->changes);
    g_free(recording);
}

Input recording_at(const Recording *recording, int frame)
{
    guint low = 0, high = recording ? recording->changes->len : 0;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (g_array_index(recording->changes, InputChange, middle).frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? g_array_index(recording->changes, InputChange, low - 1).input : (Input){0};
}

int recording_last_frame(const Recording *recording)
{
    const GArray *changes = recording->changes;
    return changes->len ? g_array_index(changes, InputChange, changes->len - 1).frame : -1;
}

void recording_add(Recording *recording, int frame, Input input)
{
    Input before = recording_at(recording, frame);
    if (input.buttons != before.buttons || input.key != before.key)
        g_array_append_vals(recording->changes, &(InputChange){frame, input}, 1);
}

static void append_key(GString *text, char key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++) {
        if (named_keys[i].key == key) {
            g_string_append_printf(text, " " KEY_PREFIX "%s", named_keys[i].name);
            return;
        }
    }
    g_string_append_printf(text, " " KEY_PREFIX "%c", key);
}

GString *recording_to_text(const Recording *recording)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, HEADING " %d\n", VERSION);
    for (guint i = 0; i < recording->changes->len; i++) {
        InputChange change = g_array_index(recording->changes, InputChange, i);
        g_string_append_printf(text, "%-6d", change.frame);
        for (int bit = 0; button_names[bit]; bit++)
            if (change.input.buttons >> bit & 1)
                g_string_append_printf(text, " %s", button_names[bit]);
        if (change.input.key)
            append_key(text, change.input.key);
        g_string_append(text, change.input.buttons || change.input.key ? "\n" : " " NOTHING "\n");
    }
    return text;
}

typedef struct {
    Place place; /* of the last word */
    char *line, *rest;
    bool has_heading;
    int frame; /* of the line before, or -1 */
} Reader;

static char *next_word(Reader *reader)
{
    char *word = reader->rest + strspn(reader->rest, SEPARATORS);
    reader->place.column = word - reader->line + 1;
    reader->rest = word + strcspn(word, SEPARATORS);
    if (*reader->rest)
        *reader->rest++ = '\0';
    return *word ? word : NULL;
}

static bool fail_without_heading(Place place, GError **error)
{
    return fail_at(error, place, "recorded input must start with the line '" HEADING " %d'",
                   VERSION);
}

static bool read_heading(Reader *reader, const char *first, GError **error)
{
    Place start = reader->place;
    const char *second = next_word(reader), *version = next_word(reader);
    guint64 number;
    if (!version || !g_str_equal(first, "blitsmith") || !g_str_equal(second, "input") ||
        !g_ascii_string_to_unsigned(version, 10, 1, G_MAXINT, &number, NULL))
        return fail_without_heading(start, error);
    if (number != VERSION)
        return fail_at(error, reader->place,
                       "version %s needs a newer Blitsmith; this one reads %d", version, VERSION);
    reader->has_heading = true;
    return !next_word(reader) || fail_at(error, reader->place, "start a new line here");
}

static bool read_frame(Reader *reader, const char *word, GError **error)
{
    bool relative = *word == '+';
    int base = relative ? MAX(reader->frame, 0) : 0;
    guint64 number;
    if (!g_ascii_string_to_unsigned(word + relative, 10, 0, MOST_FRAMES - base, &number, NULL))
        return fail_at(error, reader->place,
                       "a line starts with a frame from 0 to %d, or with +N for N frames after the "
                       "line before, not with '%.40s'",
                       MOST_FRAMES, word);
    if (base + (int)number <= reader->frame)
        return fail_at(error, reader->place,
                       "frame %d does not come after frame %d of the line before; put the lines in "
                       "order, and all that is held together on one",
                       base + (int)number, reader->frame);
    reader->frame = base + number;
    return true;
}

static bool read_key(const Reader *reader, const char *name, Input *input, GError **error)
{
    if (input->key)
        return fail_at(error, reader->place, "only one key can be held at a time");
    const char *names[G_N_ELEMENTS(named_keys) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++) {
        names[i] = named_keys[i].name;
        if (g_str_equal(name, names[i]))
            input->key = named_keys[i].key;
    }
    if (g_ascii_isgraph(*name) && !name[1])
        input->key = g_ascii_toupper(*name);
    if (input->key)
        return true;
    g_autofree char *shown = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), 40));
    g_autofree char *advice = name_advice(shown, names);
    return fail_at(error, reader->place, "a key is one ASCII character or a name, not '%s'; %s",
                   shown, advice);
}

static bool read_held(const Reader *reader, const char *word, Input *input, GError **error)
{
    if (g_str_has_prefix(word, KEY_PREFIX))
        return read_key(reader, word + strlen(KEY_PREFIX), input, error);
    for (int bit = 0; button_names[bit]; bit++) {
        if (g_str_equal(word, button_names[bit])) {
            input->buttons |= 1 << bit;
            return true;
        }
    }
    return g_str_equal(word, NOTHING) ||
           fail_at(error, reader->place,
                   "'%.40s' cannot be held; write up, down, left, right, fire, fire2, " KEY_PREFIX
                   "X or " NOTHING,
                   word);
}

static bool read_line(Reader *reader, Recording *recording, GError **error)
{
    reader->line[strcspn(reader->line, "#")] = '\0';
    reader->rest = reader->line;
    const char *word = next_word(reader);
    if (!word)
        return true;
    if (!reader->has_heading)
        return read_heading(reader, word, error);
    if (!read_frame(reader, word, error))
        return false;
    Input input = {0};
    while ((word = next_word(reader)))
        if (!read_held(reader, word, &input, error))
            return false;
    recording_add(recording, reader->frame, input);
    return true;
}

Recording *recording_read(const char *path, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, error);
    if (!file)
        return NULL;
    gsize size;
    const char *bytes = g_bytes_get_data(file, &size);
    Reader reader = {.place = {.file = path}, .frame = -1};
    if (!g_utf8_validate_len(bytes, size, NULL)) {
        fail_at(error, reader.place, "this is not UTF-8 text; save it as that");
        return NULL;
    }
    g_autofree char *text = g_ascii_strdown(bytes, size);
    g_autoptr(Recording) recording = recording_new();
    char *rest = text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    while (*rest) {
        reader.line = rest;
        char *end = rest + strcspn(rest, "\r\n");
        rest = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        reader.place.line++;
        if (!read_line(&reader, recording, error))
            return NULL;
    }
    if (!reader.has_heading && !fail_without_heading((Place){.file = path}, error))
        return NULL;
    return g_steal_pointer(&recording);
}
