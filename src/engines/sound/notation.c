#include "engines/sound/notation.h"

#include <math.h>
#include <string.h>

enum { DEEPEST_REPEAT = 8, MOST_STEPS = 1 << 20, FULL_GATE = 8, SEMITONES = 12, QUOTED = 12 };

/* A length is a part of a whole note, a number of frames, or with ties some of both. */
typedef struct {
    double wholes;
    int frames;
} Length;

typedef struct {
    const char *body;
    int passes;
} Repeat;

typedef struct {
    const Node *node;
    const char *next, *command;
    GError **error;
    GArray *notes;
    double frames_per_second;
    double time; /* in frames; rounding this rather than each note keeps the voices together */
    int tempo, first_tempo, octave, gate;
    Length length;
    Note settings;
    Repeat repeats[DEEPEST_REPEAT];
    int depth;
} Parser;

static bool complain(const Parser *parser, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* YAML folds a value's lines, so the place within it is given by count and by quotation. */
static bool complain(const Parser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Node *node = parser->node;
    g_autofree char *quotation =
        g_utf8_substring(parser->command, 0, MIN(QUOTED, g_utf8_strlen(parser->command, -1)));
    return fail_at(parser->error, node->place, "in '%s' at character %ld, \"%s\": %s", node->key,
                   g_utf8_pointer_to_offset(node->text, parser->command) + 1,
                   g_strchomp(g_strdelimit(quotation, "\n", ' ')), message);
}

static bool accept(Parser *parser, char wanted)
{
    bool found = *parser->next == wanted;
    parser->next += found;
    return found;
}

static bool read_number(Parser *parser, const char *what, int least, int most, int *value)
{
    char *end;
    gint64 number = g_ascii_strtoll(parser->next, &end, 10);
    if (end == parser->next || number < least || number > most)
        return complain(parser, "%s must be a number from %d to %d", what, least, most);
    parser->next = end;
    *value = number;
    return true;
}

static bool add_length(Parser *parser, Length *total)
{
    Length length = parser->length;
    int number = 0;
    if (accept(parser, ':')) {
        if (!read_number(parser, "a length in frames", 1, LONGEST_PIECE, &number))
            return false;
        length = (Length){.frames = number};
    } else if (g_ascii_isdigit(*parser->next)) {
        if (!read_number(parser, "a length", 1, 64, &number))
            return false;
        length = (Length){.wholes = 1.0 / number};
    }
    double dotted = 1;
    for (int dots = 1; accept(parser, '.'); dots++)
        dotted += ldexp(1, -dots);
    total->wholes += length.wholes * dotted;
    total->frames = MIN(total->frames + lround(length.frames * dotted), 2 * LONGEST_PIECE);
    return true;
}

static void skip_blanks(Parser *parser)
{
    parser->next += strspn(parser->next, " \t\r\n|");
}

static bool read_length(Parser *parser, Length *length)
{
    *length = (Length){0};
    do {
        if (!add_length(parser, length))
            return false;
        skip_blanks(parser);
    } while (accept(parser, '^'));
    return true;
}

static Note *last_note(const Parser *parser)
{
    GArray *notes = parser->notes;
    return notes->len > 0 ? &g_array_index(notes, Note, notes->len - 1) : NULL;
}

static void add_rest(Parser *parser, int frames)
{
    Note *last = last_note(parser);
    if (last && last->rest)
        last->frames += frames;
    else if (frames > 0)
        g_array_append_vals(parser->notes, &(Note){.rest = true, .frames = frames}, 1);
}

static void add_note(Parser *parser, int pitch, int frames)
{
    Note note = parser->settings, *last = last_note(parser);
    note.pitch = pitch;
    note.frames = MAX(1, frames * parser->gate / FULL_GATE);
    /* Without a frame of silence, two level notes of one pitch would sound as one. */
    if (last && !last->rest && last->pitch == pitch && last->volume == note.volume &&
        last->wave == note.wave && !last->fade && !last->slide && last->frames > 1) {
        last->frames--;
        add_rest(parser, 1);
    }
    g_array_append_val(parser->notes, note);
    add_rest(parser, frames - note.frames);
}

static int whole_frames(double time)
{
    const double hair = 1e-6; /* so that sums taken in another order round the same way */
    return lround(time + hair);
}

static bool read_sound(Parser *parser, bool rest, int pitch)
{
    Length length;
    if (!read_length(parser, &length))
        return false;
    double start = parser->time, seconds_per_whole = 4 * 60.0 / parser->tempo;
    parser->time += length.frames + length.wholes * seconds_per_whole * parser->frames_per_second;
    if (parser->time > LONGEST_PIECE || parser->notes->len >= MOST_NOTES)
        return complain(parser, "the voice is over the limit of %d notes or %d frames", MOST_NOTES,
                        LONGEST_PIECE);
    int frames = whole_frames(parser->time) - whole_frames(start);
    if (frames == 0)
        return complain(parser, "this is shorter than a frame; make it longer, or lower the tempo");
    if (parser->notes->len == 0)
        parser->first_tempo = parser->tempo;
    if (rest || parser->settings.volume == 0)
        add_rest(parser, frames);
    else
        add_note(parser, pitch, frames);
    return true;
}

static bool read_note(Parser *parser, char letter)
{
    static const char scale[] = "c d ef g a b";
    int pitch = parser->octave * SEMITONES + (strchr(scale, letter) - scale);
    if (accept(parser, '+') || accept(parser, '#'))
        pitch++;
    else if (accept(parser, '-'))
        pitch--;
    if (pitch < 0 || pitch >= PITCHES)
        return complain(parser, "this note lies outside the octaves 0 to 7");
    return read_sound(parser, false, pitch);
}

static bool read_wave(Parser *parser)
{
    static const char *const names[] = {"square", "noise", "triangle", "saw"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_ascii_strncasecmp(parser->next, names[i], strlen(names[i])) == 0) {
            parser->next += strlen(names[i]);
            parser->settings.wave = i;
            return true;
        }
    }
    return complain(parser, "the waves are @square, @noise, @triangle and @saw");
}

static bool read_default_length(Parser *parser)
{
    Length length;
    if (!g_ascii_isdigit(*parser->next) && *parser->next != ':')
        return complain(parser, "l needs a length, such as l8, or l:2 in frames");
    if (!read_length(parser, &length))
        return false;
    parser->length = length;
    return true;
}

static bool open_repeat(Parser *parser)
{
    if (parser->depth == DEEPEST_REPEAT)
        return complain(parser, "repeats can be only %d deep", DEEPEST_REPEAT);
    parser->repeats[parser->depth++] = (Repeat){parser->next, 0};
    return true;
}

static bool close_repeat(Parser *parser)
{
    int count = 2;
    if (parser->depth == 0)
        return complain(parser, "this ] has no [");
    if (g_ascii_isdigit(*parser->next) && !read_number(parser, "a repeat's count", 1, 255, &count))
        return false;
    Repeat *repeat = &parser->repeats[parser->depth - 1];
    if (++repeat->passes < count)
        parser->next = repeat->body;
    else
        parser->depth--;
    return true;
}

static bool read_command(Parser *parser)
{
    parser->command = parser->next;
    char letter = g_ascii_tolower(*parser->next++);
    if (letter >= 'a' && letter <= 'g')
        return read_note(parser, letter);
    /* clang-format off */
    switch (letter) {
    case 'r': return read_sound(parser, true, 0);
    case 'l': return read_default_length(parser);
    case 'o': return read_number(parser, "the octave", 0, 7, &parser->octave);
    case '>': parser->octave++; return true;
    case '<': parser->octave--; return true;
    case 't': return read_number(parser, "the tempo", 20, 400, &parser->tempo);
    case 'v': return read_number(parser, "the volume", 0, LOUDEST, &parser->settings.volume);
    case 'q': return read_number(parser, "the gate", 1, FULL_GATE, &parser->gate);
    case '~': return read_number(parser, "the fade", 0, 15, &parser->settings.fade);
    case '/': return read_number(parser, "the slide", -24, 24, &parser->settings.slide);
    case '@': return read_wave(parser);
    case '[': return open_repeat(parser);
    case ']': return close_repeat(parser);
    case '&': return complain(parser, "write a tie as c4^8");
    default:  return complain(parser, "this is not a note (a to g, r) or a command "
                                      "(o < > l t v q ~ / @ [ ])");
    }
    /* clang-format on */
}

bool notation_read(const Node *text, double frames_per_second, int *tempo, GArray *notes,
                   GError **error)
{
    Parser parser = {.node = text,
                     .error = error,
                     .notes = notes,
                     .frames_per_second = frames_per_second,
                     .tempo = *tempo,
                     .octave = 4,
                     .gate = FULL_GATE,
                     .length = {.wholes = 1.0 / 4},
                     .settings = {.volume = 12}};
    if (!node_text(text, &parser.next, error))
        return false;
    int64_t steps = 0;
    for (skip_blanks(&parser); *parser.next; skip_blanks(&parser)) {
        const char *start = parser.next;
        if (!read_command(&parser))
            return false;
        if ((steps += ABS(parser.next - start)) > MOST_STEPS)
            return complain(&parser, "written out, the repeats are over %d characters", MOST_STEPS);
    }
    if (parser.depth > 0) {
        parser.command = parser.repeats[parser.depth - 1].body - 1;
        return complain(&parser, "this [ has no ]");
    }
    *tempo = parser.first_tempo;
    return notes->len > 0 || fail_at(error, text->place, "'%s' has no notes", text->key);
}
