#include "engines/sound/sid.h"

#include <math.h>
#include <string.h>

#include "asm/source.h"
#include "engines/sound/rehearsal.h"
#include "machines/c64/c64.h"
#include "machines/c64/rig.h"

enum { VOICE_REGISTERS = 7, CONTROL = 4, SUSTAIN = 6, VOLUME = 0x18, GATE = 1, OCTAVE = 12 };

static const uint8_t waveforms[] = {
    [WAVE_SQUARE] = 0x40, [WAVE_NOISE] = 0x80, [WAVE_TRIANGLE] = 0x10, [WAVE_SAW] = 0x20};

/* The driver halves the top octave's values. The chip stops just short of its last note. */
static int frequency(int pitch)
{
    int top = PITCHES - OCTAVE + pitch % OCTAVE;
    long value = lround(440 * exp2((top - PITCH_A4) / 12.0) * (1 << 24) / pal.clock_hz);
    return MIN(value, UINT16_MAX) >> (top - pitch) / OCTAVE;
}

static bool offer(void *score, Build *build, G_GNUC_UNUSED GError **error)
{
    Program *program = build->program;
    score_emit(score, program);
    emit_file(program, "engines/sound/sid.asm");
    for (int wave = 0; wave < (int)sizeof waveforms; wave++)
        emit(program, "%s db %d", wave ? "" : "sound_waveforms:", waveforms[wave]);
    emit(program, "sound_top_octave:");
    for (int pitch = PITCHES - OCTAVE; pitch < PITCHES; pitch++)
        emit(program, "dw %d", frequency(pitch));
    return true;
}

typedef struct {
    C64Rig *rig;
    int levels[TUNE_VOICES];
    Tally ticks;
} Proof;

static bool call(void *context, const char *label, int argument, GError **error)
{
    int cycles;
    return c64_rig_time(((Proof *)context)->rig, label, &(Registers){.a = argument}, &cycles,
                        error);
}

/* An envelope follows its sustain level down, but rises only when its gate opens again. */
static bool check_channel(Proof *proof, int channel, Tone tone, GError **error)
{
    C64 *c64 = proof->rig->c64;
    const uint8_t *voice = c64->sid + VOICE_REGISTERS * channel;
    bool struck = c64->sid_struck >> channel & 1;
    int sustain = voice[CONTROL] & GATE ? voice[SUSTAIN] >> 4 : 0;
    int level = proof->levels[channel] = struck ? sustain : MIN(sustain, proof->levels[channel]);
    bool right = level == tone.volume &&
                 (level == 0 || (voice[CONTROL] == (waveforms[tone.wave] | GATE) &&
                                 (voice[0] | voice[1] << 8) == frequency(tone.pitch) &&
                                 c64->sid[VOLUME] == LOUDEST && struck >= tone.struck));
    return right || fail(error, FAULT_OURS, "SID voice %d does not play pitch %d at volume %d",
                         channel + 1, tone.pitch, tone.volume);
}

static bool frame(void *context, const Tone *channels, GError **error)
{
    Proof *proof = context;
    int cycles;
    proof->rig->c64->sid_struck = 0;
    if (!c64_rig_time(proof->rig, "bs_sound_tick", &(Registers){0}, &cycles, error))
        return false;
    tally_add(&proof->ticks, cycles, 1);
    for (int i = 0; i < TUNE_VOICES; i++)
        if (!check_channel(proof, i, channels[i], error))
            return false;
    return true;
}

static bool prove(void *score, Build *build, GError **error)
{
    g_autoptr(C64Rig) rig = c64_rig_new(build, ".prg", &pal, error);
    if (!rig)
        return false;
    int state = program_symbol(build->program, "sound_state");
    memset(rig->permits + state, 1, program_symbol(build->program, "sound_state_end") - state);
    memset(rig->permits + program_symbol(build->program, "sound_pointer"), 1, 2);
    memset(rig->permits + MOS6502_STACK, 1, 256);
    rig->permitted = 1;
    rig->permits_chips = true;
    Proof proof = {.rig = rig};
    if (!score_rehearse(score, (Performer){call, frame, &proof}, error))
        return false;
    report_add_cases(build->report, proof.ticks.count);
    report_add_figure(build->report, "sound_tick", proof.ticks);
    return true;
}

const Engine sid_sound_engine = {
    .key = "sound",
    .load = score_load,
    .offer = offer,
    .prove = prove,
    .free = score_free,
    .coverage = SOUND_COVERAGE,
    .meanings = sound_meanings,
};
