#include "engines/sound/rehearsal.h"

enum { FRAMES_AFTER = 3, LONGEST_PAUSE = 40, NO_SUCH_PIECE = 200 };

typedef struct {
    const Piece *piece; /* or NULL */
    Tone *tones[TUNE_VOICES];
    int frame;
} Playing;

typedef struct {
    const Score *score;
    Performer performer;
    Playing tune, effect;
    GError **error;
} Rehearsal;

static void stop(Playing *playing)
{
    for (int i = 0; i < TUNE_VOICES; i++)
        g_free(playing->tones[i]);
    *playing = (Playing){0};
}

/* A number that no piece has stops what is playing. */
static bool start(Rehearsal *rehearsal, Playing *playing, guint number)
{
    bool is_tune = playing == &rehearsal->tune;
    const GArray *pieces = is_tune ? rehearsal->score->tunes : rehearsal->score->effects;
    stop(playing);
    playing->piece = number < pieces->len ? &g_array_index(pieces, Piece, number) : NULL;
    for (int i = 0; playing->piece && i < playing->piece->voice_count; i++)
        playing->tones[i] = piece_tones(playing->piece, i);
    return rehearsal->performer.call(rehearsal->performer.context, is_tune ? "bs_tune" : "bs_sound",
                                     number, rehearsal->error);
}

static bool silence(Rehearsal *rehearsal)
{
    stop(&rehearsal->tune);
    stop(&rehearsal->effect);
    return rehearsal->performer.call(rehearsal->performer.context, "bs_silence", 0,
                                     rehearsal->error);
}

static bool play(Rehearsal *rehearsal, int frames)
{
    Playing *tune = &rehearsal->tune, *effect = &rehearsal->effect;
    for (; frames > 0; frames--, tune->frame++, effect->frame++) {
        Tone channels[TUNE_VOICES] = {0};
        for (int i = 0; tune->piece && i < TUNE_VOICES; i++)
            channels[i] = tune->tones[i][tune->frame % tune->piece->frames];
        if (effect->piece && effect->frame < effect->piece->frames)
            channels[EFFECT_VOICE] = effect->tones[0][effect->frame];
        if (!rehearsal->performer.frame(rehearsal->performer.context, channels, rehearsal->error)) {
            g_prefix_error(rehearsal->error,
                           "in frame %d of the tune %s and %d of the effect %s: ", tune->frame,
                           tune->piece ? tune->piece->symbol : "(none)", effect->frame,
                           effect->piece ? effect->piece->symbol : "(none)");
            return false;
        }
    }
    return true;
}

static bool rehearse_tune(Rehearsal *rehearsal, guint number)
{
    Playing *tune = &rehearsal->tune;
    if (!start(rehearsal, tune, number) || !play(rehearsal, tune->piece->frames + FRAMES_AFTER))
        return false;
    g_autoptr(GRand) random = g_rand_new_with_seed(number);
    while (tune->frame < 2 * tune->piece->frames + LONGEST_PAUSE) {
        int effect = g_rand_int_range(random, 0, rehearsal->score->effects->len + 1);
        if (!start(rehearsal, &rehearsal->effect, effect) ||
            !play(rehearsal, g_rand_int_range(random, 1, LONGEST_PAUSE)))
            return false;
    }
    /* Stopped and restarted, it is left playing for the next one to replace. */
    return start(rehearsal, tune, NO_SUCH_PIECE) && play(rehearsal, FRAMES_AFTER) &&
           start(rehearsal, tune, number) && play(rehearsal, FRAMES_AFTER);
}

const Meaning sound_meanings[] = {{"sound_tick", "The sound driver's work in one frame"}, {0}};

bool score_rehearse(const Score *score, Performer performer, GError **error)
{
    Rehearsal rehearsal = {.score = score, .performer = performer, .error = error};
    bool right = play(&rehearsal, FRAMES_AFTER);
    for (guint i = 0; right && i < score->effects->len; i++)
        right = start(&rehearsal, &rehearsal.effect, i) &&
                play(&rehearsal, rehearsal.effect.piece->frames + FRAMES_AFTER);
    for (guint i = 0; right && i < score->tunes->len; i++)
        right = rehearse_tune(&rehearsal, i);
    right = right && start(&rehearsal, &rehearsal.effect, 0) && play(&rehearsal, 1) &&
            silence(&rehearsal) && play(&rehearsal, FRAMES_AFTER);
    stop(&rehearsal.tune);
    stop(&rehearsal.effect);
    return right;
}
