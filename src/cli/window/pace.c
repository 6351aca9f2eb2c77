#include "cli/window/pace.h"

#include "play/speaker.h"

enum {
    LONGEST_LAG = G_USEC_PER_SEC / 4, /* after which lost time is not made up */
    CUSHION = SAMPLE_RATE / 25,       /* samples that should be waiting for the device */
    MOST_QUEUED = 5 * CUSHION,
};

Pace pace_new(void)
{
    SDL_AudioSpec format = {
        .freq = SAMPLE_RATE, .format = AUDIO_S16SYS, .channels = 1, .samples = 512};
    Pace pace = {0};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        pace.device = SDL_OpenAudioDevice(NULL, false, &format, NULL, 0);
    SDL_PauseAudioDevice(pace.device, false);
    return pace;
}

static int queued(const Pace *pace)
{
    return SDL_GetQueuedAudioSize(pace->device) / sizeof(int16_t);
}

/* The sound card has a clock of its own, so frames lean a little its way. */
bool pace_takes_frame(Pace *pace, double frames_per_second)
{
    const double most_lean = 0.002;
    double now = g_get_monotonic_time();
    if (now < pace->due)
        return false;
    if (now > pace->due + LONGEST_LAG)
        pace->due = now;
    double excess = queued(pace) ? (double)queued(pace) / CUSHION - 1 : 0;
    pace->due += G_USEC_PER_SEC / frames_per_second * (1 + most_lean * MIN(excess, 1));
    return true;
}

void pace_rest(const Pace *pace)
{
    double rest = pace->due - g_get_monotonic_time();
    if (rest > 0)
        g_usleep(rest);
}

void pace_play(const Pace *pace, const GArray *samples)
{
    static const int16_t silence[CUSHION];
    if (!pace->device || queued(pace) > MOST_QUEUED)
        return;
    if (queued(pace) == 0)
        SDL_QueueAudio(pace->device, silence, sizeof silence);
    SDL_QueueAudio(pace->device, samples->data, samples->len * sizeof(int16_t));
}
