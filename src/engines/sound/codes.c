/* Notes into the bytes that drivers read. */
#include <string.h>

#include "asm/source.h"
#include "engines/sound/score.h"

enum { REPEAT_BYTES = 4, MOST_REPEATED = 255, UNKNOWN = -1000 };

/* A pitch, rest or hold, with the settings that change before it. */
typedef struct {
    uint8_t size, bytes[7];
    int offset; /* in the voice's bytes; UNPLACED until it is written, and if a repeat plays it */
} Step;

typedef struct {
    GArray *steps;
    Step step;
    int wave, volume, fade, slide, length;
} Coder;

static void put(Coder *coder, int byte)
{
    coder->step.bytes[coder->step.size++] = byte;
}

static void set(Coder *coder, int *setting, int value, int code)
{
    if (*setting != value)
        put(coder, code + value);
    *setting = value;
}

static void code_note(Coder *coder, const Note *note)
{
    if (!note->rest) {
        set(coder, &coder->wave, note->wave, CODE_WAVE);
        set(coder, &coder->volume, note->volume, CODE_VOLUME);
        set(coder, &coder->fade, note->fade, CODE_FADE);
        if (coder->slide != note->slide)
            put(coder, CODE_SLIDE);
        set(coder, &coder->slide, note->slide, 0);
    }
    for (int left = note->frames; left > 0; left -= LONGEST_CODED_LENGTH) {
        set(coder, &coder->length, MIN(left, LONGEST_CODED_LENGTH), CODE_LENGTH - 1);
        put(coder, left < note->frames ? CODE_HOLD : note->rest ? CODE_REST : note->pitch);
        g_array_append_val(coder->steps, coder->step);
        coder->step = (Step){.offset = UNPLACED};
    }
}

typedef struct {
    int first, count, bytes;
} Match;

/* The run of steps already written that covers the most bytes of those from `next`. */
static Match find_match(const Step *steps, int count, int next)
{
    Match best = {0};
    for (int first = 0; first < next; first++) {
        Match match = {.first = first};
        while (match.count < MIN(MOST_REPEATED, count - next)) {
            const Step *old = &steps[first + match.count], *new = &steps[next + match.count];
            if (old->offset == UNPLACED || memcmp(old->bytes, new->bytes, sizeof old->bytes) != 0)
                break;
            match.count++;
            match.bytes += old->size;
        }
        best = match.bytes > best.bytes ? match : best;
    }
    return best;
}

static void flush(Program *program, GByteArray *pending)
{
    emit_bytes(program, pending->data, pending->len);
    g_byte_array_set_size(pending, 0);
}

static void emit_voice(Program *program, const char *label, const GArray *notes)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Step));
    Coder coder = {list, {.offset = UNPLACED}, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN};
    for (guint i = 0; i < notes->len; i++)
        code_note(&coder, &g_array_index(notes, Note, i));

    emit(program, "%s:", label);
    Step *steps = (Step *)(void *)list->data;
    g_autoptr(GByteArray) pending = g_byte_array_new();
    for (int next = 0, offset = 0; next < (int)list->len;) {
        Match match = find_match(steps, list->len, next);
        if (match.bytes > REPEAT_BYTES) {
            flush(program, pending);
            emit(program, "db SOUND_REPEAT,%d\ndw %s+%d", match.count, label,
                 steps[match.first].offset);
            offset += REPEAT_BYTES;
            next += match.count;
        } else {
            g_byte_array_append(pending, steps[next].bytes, steps[next].size);
            steps[next].offset = offset;
            offset += steps[next++].size;
        }
    }
    flush(program, pending);
    emit(program, "db SOUND_END");
}

static void emit_pieces(Program *program, const char *kind, const GArray *pieces)
{
    g_autoptr(GString) table = g_string_new(NULL);
    emit(program, "section sound_%ss", kind);
    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        for (int voice = 0; voice < piece->voice_count; voice++) {
            g_autofree char *label =
                g_strdup_printf("sound_%s_%s_%c", kind, piece->symbol, 'a' + voice);
            emit_voice(program, label, piece->voices[voice]);
            g_string_append_printf(table, voice == 0 ? "\ndw %s" : ",%s", label);
        }
    }
    emit(program, "sound_%ss:%s", kind, table->str);
}

void score_emit(const Score *score, Program *program)
{
    const struct {
        const char *name;
        int value;
    } constants[] = {
        {"SOUND_PITCHES", PITCHES},         {"SOUND_REST", CODE_REST},
        {"SOUND_HOLD", CODE_HOLD},          {"SOUND_END", CODE_END},
        {"SOUND_SLIDE", CODE_SLIDE},        {"SOUND_REPEAT", CODE_REPEAT},
        {"SOUND_WAVE", CODE_WAVE},          {"SOUND_VOLUME", CODE_VOLUME},
        {"SOUND_FADE", CODE_FADE},          {"SOUND_LENGTH", CODE_LENGTH},
        {"SOUND_NOISE", WAVE_NOISE},        {"SOUND_EFFECTS", score->effects->len},
        {"SOUND_TUNES", score->tunes->len},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++)
        program_define(program, constants[i].name, constants[i].value);
    emit_pieces(program, "effect", score->effects);
    emit_pieces(program, "tune", score->tunes);
}
