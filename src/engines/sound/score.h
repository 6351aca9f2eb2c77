/* Effects and tunes as lists of notes, and as the bytes that every chip's driver reads. This knows
 * no chip. The notation is in docs/sound.md. */
#pragma once

#include "build.h"

enum {
    PITCHES = 96, /* semitones from C0 to B7 */
    PITCH_A4 = 57,
    LOUDEST = 15,
    TUNE_VOICES = 3,
    EFFECT_VOICE = 2, /* the one that an effect borrows */
};

/* A chip plays the waves that it lacks as WAVE_SQUARE. */
typedef enum { WAVE_SQUARE, WAVE_NOISE, WAVE_TRIANGLE, WAVE_SAW } Wave;

typedef struct {
    bool rest;
    int pitch;
    int frames; /* 1 or more */
    int volume;
    Wave wave;
    int fade;  /* frames for each step that the volume falls, or 0 */
    int slide; /* semitones added on each frame; it stays where the next would leave the range */
} Note;

/* An effect has one voice. A tune has TUNE_VOICES, all of one length. */
typedef struct {
    const char *symbol;
    int voice_count;
    GArray *voices[TUNE_VOICES]; /* of Note */
    int frames;
} Piece;

typedef struct {
    GArray *effects, *tunes; /* of Piece, numbered from 0 as BS_SOUND_x and BS_TUNE_x are */
    GHashTable *effect_symbols, *tune_symbols;
} Score;

/* An Engine's `load` and `free`. Declares bs_sound, bs_tune, bs_silence and the constants. */
void *score_load(Build *build, const Node *settings, GError **error);
void score_free(void *data);

/* What a voice sounds like during one frame: the reference for proofs. */
typedef struct {
    int pitch;
    int volume; /* 0 in a rest */
    Wave wave;
    bool struck; /* a note starts in this frame */
} Tone;

/* Returns piece->frames of them. */
Tone *piece_tones(const Piece *piece, int voice);

/* A voice's bytes. It starts with no setting known; a setting lasts until it is changed. Pitches
 * (below PITCHES), rests and holds each take the current length. */
enum {
    CODE_REST = 0x60,
    CODE_HOLD = 0x61,   /* the note or rest goes on, fading and sliding as before */
    CODE_END = 0x62,    /* an effect stops, and a tune's voice starts again */
    CODE_SLIDE = 0x63,  /* then a signed byte */
    CODE_REPEAT = 0x64, /* then a count and an address: plays that many notes, rests and holds from
                           there, and comes back. They include no other repeat */
    CODE_WAVE = 0x68,   /* plus a Wave */
    CODE_VOLUME = 0x70, /* plus 0 to 15 */
    CODE_FADE = 0x80,   /* plus 0 to 15 */
    CODE_LENGTH = 0x90, /* plus the frames less 1 */
    LONGEST_CODED_LENGTH = 0x100 - CODE_LENGTH,
};

/* Emits those codes as constants named SOUND_REST and so on, the voices, and two tables of their
 * addresses: `sound_effects` with a word for each effect, and `sound_tunes` with TUNE_VOICES for
 * each tune. SOUND_EFFECTS and SOUND_TUNES are the counts. */
void score_emit(const Score *score, Program *program);
