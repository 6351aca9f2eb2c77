#include "engines/sound/score.h"

#include "base/names.h"
#include "engines/sound/notation.h"
#include "machines/hardware.h"

enum {
    MOST_PIECES = 64,
    MOST_FRAMES_IN_ALL = 4 * LONGEST_PIECE,
    MOST_NOTES_IN_ALL = 4 * MOST_NOTES
};

static const Call calls[] = {
    {"void", "bs_sound", "uint8_t effect", "Starts an effect, in place of one that is playing."},
    {"void", "bs_tune", "uint8_t tune", "Starts a tune, which repeats."},
    {"void", "bs_silence", "void", "Stops the tune and the effect."},
    {0},
};

typedef struct {
    Build *build;
    int frames, notes; /* in all pieces so far */
} Reader;

static void piece_clear(void *data)
{
    Piece *piece = data;
    for (int i = 0; i < piece->voice_count; i++)
        g_array_unref(piece->voices[i]);
}

static int frames_in(const GArray *notes)
{
    int frames = 0;
    for (guint i = 0; i < notes->len; i++)
        frames += g_array_index(notes, Note, i).frames;
    return frames;
}

static bool read_voices(Reader *reader, const Node *node, Piece *piece, GError **error)
{
    int count = node->kind == NODE_LIST ? node_count(node) : 1, tempo = DEFAULT_TEMPO;
    if (count < 1 || count > piece->voice_count)
        return fail_at(error, node->place,
                       "'%s' has %d voices; an effect has one, and a tune up to %d, each in quotes",
                       node->key, count, TUNE_VOICES);
    for (int i = 0; i < count; i++) {
        int own_tempo = tempo;
        if (!notation_read(node->kind == NODE_LIST ? node_child(node, i) : node,
                           reader->build->machine->hardware->frames_per_second,
                           i == 0 ? &tempo : &own_tempo, piece->voices[i], error))
            return false;
        int frames = frames_in(piece->voices[i]);
        piece->frames = MAX(piece->frames, frames);
        reader->notes += piece->voices[i]->len;
    }
    for (int i = 0; i < piece->voice_count; i++) {
        Note rest = {.rest = true, .frames = piece->frames - frames_in(piece->voices[i])};
        if (rest.frames > 0)
            g_array_append_val(piece->voices[i], rest);
    }
    reader->frames += piece->frames;
    return (reader->frames <= MOST_FRAMES_IN_ALL && reader->notes <= MOST_NOTES_IN_ALL) ||
           fail_at(error, node->place,
                   "the sound is over the limit of %d notes or %d frames in all", MOST_NOTES_IN_ALL,
                   MOST_FRAMES_IN_ALL);
}

static bool read_pieces(Reader *reader, const Node *map, int voice_count, GArray *pieces,
                        GHashTable *symbols, GError **error)
{
    if (map && !node_check_map(map, NULL, NULL, error))
        return false;
    for (int i = 0; map && i < node_count(map); i++) {
        const Node *node = node_child(map, i);
        if (i == MOST_PIECES)
            return fail_at(error, node->key_place, "there can be only %d %s", MOST_PIECES,
                           map->key);
        Piece piece = {name_to_symbol(node->key, symbols), voice_count, {NULL}, 0};
        for (int voice = 0; voice < voice_count; voice++)
            piece.voices[voice] = g_array_new(FALSE, FALSE, sizeof(Note));
        g_array_append_val(pieces, piece);
        api_add_constant(reader->build->api, i, "BS_%s_%s", voice_count == 1 ? "SOUND" : "TUNE",
                         piece.symbol);
        if (!read_voices(reader, node, &g_array_index(pieces, Piece, i), error))
            return false;
    }
    return true;
}

void *score_load(Build *build, const Node *settings, GError **error)
{
    Score *score = g_new(Score, 1);
    *score = (Score){g_array_new(FALSE, FALSE, sizeof(Piece)),
                     g_array_new(FALSE, FALSE, sizeof(Piece)), name_set_new(), name_set_new()};
    g_array_set_clear_func(score->effects, piece_clear);
    g_array_set_clear_func(score->tunes, piece_clear);
    api_add_calls(build->api, calls);
    Reader reader = {.build = build};
    if (node_check_map(settings, KEYS("effects", "tunes"), NULL, error) &&
        read_pieces(&reader, node_find(settings, "effects"), 1, score->effects,
                    score->effect_symbols, error) &&
        read_pieces(&reader, node_find(settings, "tunes"), TUNE_VOICES, score->tunes,
                    score->tune_symbols, error))
        return score;
    score_free(score);
    return NULL;
}

void score_free(void *data)
{
    Score *score = data;
    g_array_unref(score->effects);
    g_array_unref(score->tunes);
    g_hash_table_unref(score->effect_symbols);
    g_hash_table_unref(score->tune_symbols);
    g_free(score);
}

Tone *piece_tones(const Piece *piece, int voice)
{
    Tone *tones = g_new0(Tone, piece->frames), *tone = tones;
    for (guint i = 0; i < piece->voices[voice]->len; i++) {
        const Note *note = &g_array_index(piece->voices[voice], Note, i);
        for (int frame = 0, pitch = note->pitch; !note->rest && frame < note->frames; frame++) {
            int fallen = note->fade ? frame / note->fade : 0;
            tone[frame] = (Tone){pitch, MAX(0, note->volume - fallen), note->wave, frame == 0};
            if (pitch + note->slide >= 0 && pitch + note->slide < PITCHES)
                pitch += note->slide;
        }
        tone += note->frames;
    }
    return tones;
}
