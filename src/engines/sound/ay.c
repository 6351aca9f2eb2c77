#include "engines/sound/ay.h"

#include <math.h>

#include "asm/source.h"
#include "engines/sound/rehearsal.h"
#include "prove/z80_rig.h"

enum { NOISE_PERIOD = 6, MIXER = 7, FIRST_LEVEL = 8, REGISTERS = 16, LONGEST_PERIOD = 4095 };

/* A note too low for the chip is played an octave up. */
static int tone_period(const Program *program, int pitch)
{
    double hertz = 440 * exp2((pitch - PITCH_A4) / 12.0);
    int period = lround(program_symbol(program, "AY_CLOCK") / (16 * hertz));
    return period <= LONGEST_PERIOD ? period : tone_period(program, pitch + 12);
}

static int noise_period(int pitch)
{
    int depth = PITCHES - 1 - pitch;
    return depth / 4 + depth / 16 + 1;
}

static void widen_range(const GArray *pieces, int *lowest, int *highest)
{
    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        for (int voice = 0; voice < piece->voice_count; voice++) {
            g_autofree Tone *tones = piece_tones(piece, voice);
            for (const Tone *tone = tones; tone < tones + piece->frames; tone++) {
                if (tone->volume > 0 && tone->wave != WAVE_NOISE) {
                    *lowest = MIN(*lowest, tone->pitch);
                    *highest = MAX(*highest, tone->pitch);
                }
            }
        }
    }
}

/* The table spans only the pitches that can be heard. */
static void emit_periods(const Score *score, Program *program)
{
    static const char *const names[] = {"C",  "C#", "D",  "D#", "E",  "F",
                                        "F#", "G",  "G#", "A",  "A#", "B"};
    int lowest = PITCHES, highest = -1;
    widen_range(score->effects, &lowest, &highest);
    widen_range(score->tunes, &lowest, &highest);
    emit(program, "section sound_periods\nSOUND_LOWEST equ %d\nsound_periods:", lowest);
    for (int pitch = lowest; pitch <= highest; pitch++)
        emit(program, "dw %d ; %s%d", tone_period(program, pitch), names[pitch % 12], pitch / 12);
}

static bool offer(void *score, Build *build, G_GNUC_UNUSED GError **error)
{
    score_emit(score, build->program);
    emit_periods(score, build->program);
    emit_file(build->program, "engines/sound/ay.asm");
    return true;
}

typedef struct {
    const Program *program;
    Z80Rig *rig;
    uint8_t registers[REGISTERS];
    int selected;
    /* The chip has one noise generator, so its period is known only for a voice that has had it to
     * itself since its note began. */
    bool noise_is_known;
    Tally ticks;
} Proof;

static void on_port(uint16_t port, uint8_t value, void *context)
{
    Proof *proof = context;
    if ((port & 0xff) == program_symbol(proof->program, "AY_SELECT"))
        proof->selected = value % REGISTERS;
    else if ((port & 0xff) == program_symbol(proof->program, "AY_WRITE"))
        proof->registers[proof->selected] = value;
}

static bool call(void *context, const char *label, int argument, GError **error)
{
    Proof *proof = context;
    int cycles = 0;
    z80_rig_set_interrupts(proof->rig, INTERRUPTS_ALWAYS);
    return z80_rig_call(proof->rig, program_symbol(proof->program, label),
                        &(Z80Arguments){.a = argument}, &cycles, error);
}

static bool expect(const Proof *proof, int number, int mask, int value, GError **error)
{
    return (proof->registers[number] & mask) == (value & mask) ||
           fail(error, FAULT_OURS,
                "AY register %d holds $%02x, where the bits $%02x should be $%02x", number,
                proof->registers[number], mask, value & mask);
}

static bool check_channel(const Proof *proof, int channel, Tone tone, GError **error)
{
    if (!expect(proof, FIRST_LEVEL + channel, 0xff, tone.volume, error))
        return false;
    if (tone.volume == 0)
        return true;
    int tone_off = 1 << channel, noise_off = 8 << channel;
    int ports = program_symbol(proof->program, "AY_PORT_BITS");
    if (!expect(proof, MIXER, 0xc0 | tone_off | noise_off,
                ports | (tone.wave == WAVE_NOISE ? tone_off : noise_off), error))
        return false;
    if (tone.wave == WAVE_NOISE)
        return !proof->noise_is_known ||
               expect(proof, NOISE_PERIOD, 0xff, noise_period(tone.pitch), error);
    int period = tone_period(proof->program, tone.pitch);
    return expect(proof, 2 * channel, 0xff, period, error) &&
           expect(proof, 2 * channel + 1, 0xff, period >> 8, error);
}

static bool frame(void *context, const Tone *channels, GError **error)
{
    Proof *proof = context;
    int cycles = 0, noises = 0;
    z80_rig_set_interrupts(proof->rig, INTERRUPTS_OFF);
    if (!z80_rig_call(proof->rig, program_symbol(proof->program, "bs_sound_tick"),
                      &(Z80Arguments){0}, &cycles, error))
        return false;
    tally_add(&proof->ticks, cycles, 1);
    for (int i = 0; i < TUNE_VOICES; i++) {
        noises += channels[i].wave == WAVE_NOISE;
        proof->noise_is_known |= channels[i].wave == WAVE_NOISE && channels[i].struck;
    }
    proof->noise_is_known &= noises == 1;
    for (int i = 0; i < TUNE_VOICES; i++)
        if (!check_channel(proof, i, channels[i], error))
            return false;
    return true;
}

static bool prove(void *score, Build *build, GError **error)
{
    g_autoptr(Z80Rig) rig = z80_rig_new(build, error);
    if (!rig)
        return false;
    Proof proof = {.program = build->program, .rig = rig};
    int state = program_symbol(build->program, "sound_state");
    z80_rig_permit_writes(rig, state, program_symbol(build->program, "sound_state_end") - state,
                          true);
    z80_rig_watch_ports(rig, on_port, &proof);
    if (!score_rehearse(score, (Performer){call, frame, &proof}, error))
        return false;
    report_add_cases(build->report, proof.ticks.count);
    report_add_figure(build->report, "sound_tick", proof.ticks);
    return true;
}

const Engine ay_sound_engine = {
    .key = "sound",
    .load = score_load,
    .offer = offer,
    .prove = prove,
    .free = score_free,
    .coverage = SOUND_COVERAGE,
    .meanings = sound_meanings,
};
