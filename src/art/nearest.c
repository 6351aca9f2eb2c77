/* With so few pens, giving each colour the nearest one flattens a picture: all of a brown wall's
 * shades become one. So this also weighs the edges between colours that touch, and lets colours
 * move to further pens until that no longer helps. Nothing is dithered, because sprites move and
 * textures are scaled. */
#include "art/nearest.h"

#include <math.h>
#include <string.h>

enum { TONE_BITS = 5, TONE_KEYS = 1 << 3 * TONE_BITS, NO_TONE = -1 };
enum {
    MOST_PIXELS_WEIGHED = 1 << 17,
    MOST_EDGES_SEARCHED = 64,
    MOST_ROUNDS = 8,
    HALF_CLEAR = 0x80
};

/* Weights against an error in lightness, set by eye on public sprites and walls. */
static const float tint_weight = 0.1F, chroma_weight = 0.15F;
static const float contrast_weight = 0.25F, lost_edge_weight = 0.3F;
/* The chroma at which a colour looks half way between grey and its hue. */
static const float faint_chroma = 0.03F;
/* Dull pictures are stretched towards this spread of lightness, and dark ones lifted. */
static const float wanted_spread = 0.17F, most_stretch = 2.5F, darkest_mean = 0.33F;
/* In black and white, detail shows only where it crosses the middle: so the mean is drawn there. */
static const float monochrome_pull = 0.7F;

/* Björn Ottosson's Oklab, with its lightness eased near black as he later proposed. */
typedef struct {
    float l, a, b;
} Lab;

/* Colours that are the same in their top bits. */
typedef struct {
    Lab lab;
    float pixels;
    int exact_pen;            /* or NO_PEN */
    float misfits[MOST_PENS]; /* of one pixel in each pen */
    GArray *edges;
} Tone;

typedef struct {
    int tone;
    float length, strength;
} Edge;

typedef struct {
    Palette palette;
    Lab pens[MOST_PENS];
    GArray *tones;
    int16_t tone_of[TONE_KEYS];
} Survey;

static float linear(int channel)
{
    float value = (channel & 0xff) / 255.0F;
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static Lab lab_of(Colour colour)
{
    float red = linear(colour >> 16), green = linear(colour >> 8), blue = linear(colour);
    float l = cbrtf(0.4122215F * red + 0.5363325F * green + 0.0514460F * blue);
    float m = cbrtf(0.2119035F * red + 0.6806995F * green + 0.1073970F * blue);
    float s = cbrtf(0.0883025F * red + 0.2817188F * green + 0.6299787F * blue);
    float light = 1.1709F * (0.2104543F * l + 0.7936178F * m - 0.0040720F * s);
    return (Lab){(light - 0.206F + sqrtf((light - 0.206F) * (light - 0.206F) + 0.12F * light)) / 2,
                 1.9779985F * l - 2.4285922F * m + 0.4505937F * s,
                 0.0259040F * l + 0.7827718F * m - 0.8086758F * s};
}

static float square(float value)
{
    return value * value;
}

/* What counts is mostly whether a colour has a hue, and which: hardly how vivid it is. */
static float misfit(Lab colour, Lab pen)
{
    float ours = hypotf(colour.a, colour.b) + faint_chroma,
          its = hypotf(pen.a, pen.b) + faint_chroma;
    float tint = square(colour.a / ours - pen.a / its) + square(colour.b / ours - pen.b / its);
    return square(colour.l - pen.l) + tint_weight * tint + chroma_weight * square(ours - its);
}

static int key_of(Colour colour)
{
    int key = 0;
    for (int shift = 8 - TONE_BITS; shift < 24; shift += 8)
        key = key << TONE_BITS | (colour >> shift & ((1 << TONE_BITS) - 1));
    return key;
}

static Tone *tone_at(const Survey *survey, int index)
{
    return &g_array_index(survey->tones, Tone, index);
}

static int tone_of(const Survey *survey, Colour colour)
{
    return colour_alpha(colour) < HALF_CLEAR ? NO_TONE : survey->tone_of[key_of(colour)];
}

static void count_tones(Survey *survey, const Picture *picture)
{
    for (int i = 0; i < picture->width * picture->height; i++) {
        Colour colour = picture->pixels[i];
        if (colour_alpha(colour) < HALF_CLEAR)
            continue;
        if (tone_of(survey, colour) == NO_TONE) {
            int pen = palette_nearest(survey->palette, colour);
            bool is_exact = colour_distance(colour, survey->palette.colours[pen]) == 0;
            Tone tone = {lab_of(colour), .exact_pen = is_exact ? pen : NO_PEN,
                         .edges = g_array_new(FALSE, FALSE, sizeof(Edge))};
            survey->tone_of[key_of(colour)] = survey->tones->len;
            g_array_append_val(survey->tones, tone);
        }
        tone_at(survey, tone_of(survey, colour))->pixels++;
    }
}

/* An edge may be listed twice, so only the latest are searched. */
static void add_edge(Survey *survey, int from, int to, float length)
{
    Tone *tone = tone_at(survey, from);
    for (guint i = MAX(0, (int)tone->edges->len - MOST_EDGES_SEARCHED); i < tone->edges->len; i++) {
        if (g_array_index(tone->edges, Edge, i).tone == to) {
            g_array_index(tone->edges, Edge, i).length += length;
            return;
        }
    }
    Lab a = tone->lab, b = tone_at(survey, to)->lab;
    Edge edge = {to, length, sqrtf(square(a.l - b.l) + square(a.a - b.a) + square(a.b - b.b))};
    g_array_append_val(tone->edges, edge);
}

/* Of large pictures, only every `stride`th row is looked at. */
static void count_edges(Survey *survey, const Picture *picture, int stride)
{
    for (int y = 0; y < picture->height; y += stride) {
        for (int x = 0; x < picture->width; x++) {
            int tone = tone_of(survey, picture_at(picture, x, y));
            Colour neighbours[] = {picture_at(picture, MIN(x + 1, picture->width - 1), y),
                                   picture_at(picture, x, MIN(y + 1, picture->height - 1))};
            for (int i = 0; i < 2 && tone != NO_TONE; i++) {
                int other = tone_of(survey, neighbours[i]);
                if (other != NO_TONE && other != tone) {
                    add_edge(survey, tone, other, stride);
                    add_edge(survey, other, tone, stride);
                }
            }
        }
    }
}

static void weigh_pens(Survey *survey)
{
    float pixels = 0, sum = 0, squares = 0;
    for (guint i = 0; i < survey->tones->len; i++) {
        const Tone *tone = tone_at(survey, i);
        pixels += tone->pixels;
        sum += tone->pixels * tone->lab.l;
        squares += tone->pixels * square(tone->lab.l);
    }
    float mean = sum / MAX(1, pixels);
    float spread = sqrtf(MAX(squares / MAX(1, pixels) - square(mean), 1e-6F));
    float stretch = CLAMP(wanted_spread / spread, 1, most_stretch);
    float new_mean = survey->palette.count == 2 ? mean + (0.5F - mean) * monochrome_pull
                                                : MAX(mean, MIN(darkest_mean, 2 * mean));
    for (guint i = 0; i < survey->tones->len; i++) {
        Tone *tone = tone_at(survey, i);
        tone->lab.l = new_mean + (tone->lab.l - mean) * stretch;
        for (int pen = 0; pen < survey->palette.count; pen++)
            tone->misfits[pen] = misfit(tone->lab, survey->pens[pen]);
    }
}

static Survey *survey_new(Pictures pictures, Palette palette)
{
    Survey *survey = g_new(Survey, 1);
    survey->palette = palette;
    survey->tones = g_array_new(FALSE, FALSE, sizeof(Tone));
    memset(survey->tone_of, NO_TONE, sizeof survey->tone_of);
    for (int pen = 0; pen < palette.count; pen++)
        survey->pens[pen] = lab_of(palette.colours[pen]);
    int64_t pixels = 0;
    for (int i = 0; i < pictures.count; i++) {
        count_tones(survey, pictures.each[i]);
        pixels += pictures.each[i]->width * pictures.each[i]->height;
    }
    for (int i = 0; i < pictures.count; i++)
        count_edges(survey, pictures.each[i], 1 + pixels / MOST_PIXELS_WEIGHED);
    weigh_pens(survey);
    return survey;
}

static void survey_free(Survey *survey)
{
    for (guint i = 0; i < survey->tones->len; i++)
        g_array_unref(tone_at(survey, i)->edges);
    g_array_unref(survey->tones);
    g_free(survey);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

static float edge_cost(const Survey *survey, const Tone *tone, int pen, const uint8_t *choices)
{
    float cost = 0;
    for (guint i = 0; i < tone->edges->len; i++) {
        const Edge *edge = &g_array_index(tone->edges, Edge, i);
        int other = choices[edge->tone];
        float wanted = tone->lab.l - tone_at(survey, edge->tone)->lab.l;
        float shown = survey->pens[pen].l - survey->pens[other].l;
        bool is_lost = survey->palette.colours[pen] == survey->palette.colours[other];
        cost += edge->length * (contrast_weight * square(shown - wanted) +
                                (is_lost ? lost_edge_weight * edge->strength : 0));
    }
    return cost;
}

/* Given no `choices` for its neighbours, this is just the nearest pen. */
static int best_pen(const Survey *survey, const Tone *tone, PenSet pens, const uint8_t *choices)
{
    if (tone->exact_pen != NO_PEN && pens >> tone->exact_pen & 1)
        return tone->exact_pen;
    int best = 0;
    float least = INFINITY;
    for (int pen = 0; pen < survey->palette.count; pen++) {
        if (!(pens >> pen & 1))
            continue;
        float cost = tone->pixels * tone->misfits[pen] +
                     (choices ? edge_cost(survey, tone, pen, choices) : 0);
        if (cost < least)
            best = pen, least = cost;
    }
    return best;
}

/* Lets each tone in turn take its best pen until none moves. Returns how bad the picture then
 * looks. */
static float settle(const Survey *survey, PenSet pens, bool backwards, uint8_t *choices)
{
    bool changed = true;
    for (int round = 0; round <= MOST_ROUNDS && changed; round++) {
        changed = round == 0;
        for (guint turn = 0; turn < survey->tones->len; turn++) {
            int i = backwards ? survey->tones->len - 1 - turn : turn;
            int pen = best_pen(survey, tone_at(survey, i), pens, round ? choices : NULL);
            changed |= pen != choices[i];
            choices[i] = pen;
        }
    }
    float cost = 0;
    for (guint i = 0; i < survey->tones->len; i++) {
        const Tone *tone = tone_at(survey, i);
        cost += tone->pixels * tone->misfits[choices[i]] +
                edge_cost(survey, tone, choices[i], choices) / 2;
    }
    return cost;
}

static PenSet best_set(const Survey *survey, const PenSet *sets, int count)
{
    g_autofree uint8_t *choices = g_malloc0(survey->tones->len + 1);
    PenSet best = sets[0];
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        float cost = settle(survey, sets[i], false, choices);
        if (cost < least)
            best = sets[i], least = cost;
    }
    return best;
}

/* Adds the best pen `more` times, and then tries each of those again beside the others. */
static PenSet grow_set(const Survey *survey, PenSet given, int more)
{
    PenSet added[MOST_PENS] = {0}, all = given;
    for (int turn = 0; turn < 2 * more; turn++) {
        PenSet others = all & ~added[turn % more], sets[MOST_PENS] = {0};
        for (int pen = 0; pen < survey->palette.count; pen++)
            sets[pen] = others | 1U << pen;
        all = best_set(survey, sets, survey->palette.count);
        added[turn % more] = all & ~others;
    }
    return all;
}

static GPtrArray *repaint(const Survey *survey, Pictures pictures, PenSet pens)
{
    g_autofree uint8_t *choices = g_malloc0(survey->tones->len + 1);
    /* Of two tones that want one pen, the first to have its turn gives way: so try both orders. */
    float forwards = settle(survey, pens, false, choices);
    if (settle(survey, pens, true, choices) > forwards)
        settle(survey, pens, false, choices);
    GPtrArray *arts = art_list_new();
    for (int i = 0; i < pictures.count; i++) {
        const Picture *picture = pictures.each[i];
        Art *art = art_new(picture_size(picture), TRANSPARENT);
        for (int j = 0; j < picture->width * picture->height; j++) {
            int tone = tone_of(survey, picture->pixels[j]);
            art->pens[j] = tone == NO_TONE ? TRANSPARENT : choices[tone];
        }
        g_ptr_array_add(arts, art);
    }
    return arts;
}

GPtrArray *art_nearest(Pictures pictures, Palette palette, PenSet given, int more)
{
    g_autoptr(Survey) survey = survey_new(pictures, palette);
    return repaint(survey, pictures, grow_set(survey, given, more));
}

GPtrArray *art_nearest_among(Pictures pictures, Palette palette, const PenSet *sets, int count)
{
    g_autoptr(Survey) survey = survey_new(pictures, palette);
    return repaint(survey, pictures, best_set(survey, sets, count));
}
