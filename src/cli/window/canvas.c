#include "cli/window/canvas.h"

#include <math.h>

#include "cli/window/font.h"

enum {
    CELL_WIDTH = GLYPH_WIDTH + 1,
    CELL_HEIGHT = GLYPH_HEIGHT + 2,
    LEAST_COLUMNS = 60,
    LEAST_ROWS = 28
};

typedef struct {
    SDL_Texture *texture;
    Size size;
} Layer;

struct Canvas {
    SDL_Window *window;
    SDL_Renderer *renderer;
    Layer font, picture, enlarged;
    int text_scale;
};

static void fit_layer(Canvas *canvas, Layer *layer, Size size, SDL_TextureAccess access)
{
    if (layer->texture && layer->size.width == size.width && layer->size.height == size.height)
        return;
    g_clear_pointer(&layer->texture, SDL_DestroyTexture);
    *layer = (Layer){SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888, access,
                                       size.width, size.height),
                     size};
    SDL_SetTextureScaleMode(layer->texture, access == SDL_TEXTUREACCESS_TARGET
                                                ? SDL_ScaleModeLinear
                                                : SDL_ScaleModeNearest);
}

static void load_font(Canvas *canvas)
{
    Colour pixels[GLYPH_HEIGHT][GLYPHS * CELL_WIDTH] = {0};
    for (int y = 0; y < GLYPH_HEIGHT; y++)
        for (int x = 0; x < GLYPHS * CELL_WIDTH; x++)
            if (x % CELL_WIDTH < GLYPH_WIDTH && font_has_ink(x / CELL_WIDTH, x % CELL_WIDTH, y))
                pixels[y][x] = OPAQUE | RGB_BITS;
    fit_layer(canvas, &canvas->font, (Size){GLYPHS * CELL_WIDTH, GLYPH_HEIGHT},
              SDL_TEXTUREACCESS_STATIC);
    SDL_UpdateTexture(canvas->font.texture, NULL, pixels, sizeof pixels[0]);
    SDL_SetTextureBlendMode(canvas->font.texture, SDL_BLENDMODE_BLEND);
}

Canvas *canvas_new(Size picture, double pixel_shape, GError **error)
{
    const double share = 0.8; /* of the screen */
    SDL_Rect screen = {0};
    SDL_GetDisplayUsableBounds(0, &screen);
    double width = picture.width * pixel_shape;
    int scale = MAX(2, share * MIN(screen.w / width, (double)screen.h / picture.height));
    Canvas *canvas = g_new0(Canvas, 1);
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    canvas->window = SDL_CreateWindow("Blitsmith", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      lround(width * scale), picture.height * scale,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!canvas->window ||
        !(canvas->renderer = SDL_CreateRenderer(canvas->window, -1, SDL_RENDERER_TARGETTEXTURE))) {
        fail(error, FAULT_USAGE, "the window cannot be opened: %s", SDL_GetError());
        canvas_free(canvas);
        return NULL;
    }
    SDL_RenderSetVSync(canvas->renderer, true);
    SDL_SetWindowMinimumSize(canvas->window, LEAST_COLUMNS * CELL_WIDTH, LEAST_ROWS * CELL_HEIGHT);
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_BLEND);
    load_font(canvas);
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    g_clear_pointer(&canvas->renderer, SDL_DestroyRenderer);
    g_clear_pointer(&canvas->window, SDL_DestroyWindow);
    g_free(canvas);
}

void canvas_set_title(Canvas *canvas, const char *title)
{
    SDL_SetWindowTitle(canvas->window, title);
}

void canvas_toggle_full_screen(Canvas *canvas)
{
    bool is_full = SDL_GetWindowFlags(canvas->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(canvas->window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void choose_colour(Canvas *canvas, Colour colour)
{
    SDL_SetRenderDrawColor(canvas->renderer, colour >> 16, colour >> 8, colour, colour >> 24);
}

Rect canvas_begin(Canvas *canvas)
{
    Rect bounds = {0};
    SDL_GetRendererOutputSize(canvas->renderer, &bounds.width, &bounds.height);
    canvas->text_scale = MAX(1, MIN(bounds.width / (LEAST_COLUMNS * CELL_WIDTH),
                                    bounds.height / (LEAST_ROWS * CELL_HEIGHT)));
    choose_colour(canvas, OPAQUE);
    SDL_RenderClear(canvas->renderer);
    return bounds;
}

void canvas_show(Canvas *canvas)
{
    SDL_RenderPresent(canvas->renderer);
}

void canvas_fill(Canvas *canvas, Rect box, Colour colour)
{
    choose_colour(canvas, colour);
    SDL_RenderFillRect(canvas->renderer, &(SDL_Rect){box.x, box.y, box.width, box.height});
}

/* Pixels are first repeated a whole number of times. Only the last fraction is blended, so they are
 * all the same size, and their edges stay sharp. */
void canvas_picture(Canvas *canvas, Rect room, const Colour *pixels, Size size, double pixel_shape)
{
    double scale =
        MIN((room.width + 0.5) / (size.width * pixel_shape), (double)room.height / size.height);
    SDL_Rect place = {.w = lround(size.width * pixel_shape * scale),
                      .h = lround(size.height * scale)};
    place.x = room.x + (room.width - place.w) / 2;
    place.y = room.y + (room.height - place.h) / 2;
    Size whole = {size.width * MAX(1, (int)ceil(scale * pixel_shape)),
                  size.height * MAX(1, (int)ceil(scale))};
    fit_layer(canvas, &canvas->picture, size, SDL_TEXTUREACCESS_STREAMING);
    fit_layer(canvas, &canvas->enlarged, whole, SDL_TEXTUREACCESS_TARGET);
    SDL_UpdateTexture(canvas->picture.texture, NULL, pixels, size.width * sizeof *pixels);
    SDL_SetRenderTarget(canvas->renderer, canvas->enlarged.texture);
    SDL_RenderCopy(canvas->renderer, canvas->picture.texture, NULL, NULL);
    SDL_SetRenderTarget(canvas->renderer, NULL);
    SDL_RenderCopy(canvas->renderer, canvas->enlarged.texture, NULL, &place);
}

Size canvas_cell(const Canvas *canvas)
{
    return (Size){CELL_WIDTH * canvas->text_scale, CELL_HEIGHT * canvas->text_scale};
}

void canvas_text(Canvas *canvas, int x, int y, Colour colour, const char *text)
{
    int scale = canvas->text_scale;
    SDL_SetTextureColorMod(canvas->font.texture, colour >> 16, colour >> 8, colour);
    for (; *text; text = g_utf8_next_char(text), x += CELL_WIDTH * scale) {
        int glyph = g_ascii_isspace(*text) ? 0 : g_ascii_isprint(*text) ? *text - ' ' : GLYPHS - 1;
        SDL_RenderCopy(canvas->renderer, canvas->font.texture,
                       &(SDL_Rect){glyph * CELL_WIDTH, 0, GLYPH_WIDTH, GLYPH_HEIGHT},
                       &(SDL_Rect){x, y + scale, GLYPH_WIDTH * scale, GLYPH_HEIGHT * scale});
    }
}
