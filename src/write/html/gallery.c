/* The art, as it was drawn and as it is shown. CSS animates it, by sliding it behind a frame. */
#include <string.h>

#include "machines/hardware.h"
#include "write/html/html.h"
#include "write/png.h"

enum {
    LONGEST_SIDE = 2048,
    MOST_PIXELS = 1 << 19,
    ROOMY_WIDTH = 400,
    ROOMY_HEIGHT = 256,
    MOST_ZOOM = 5
};

/* Small art is enlarged by a whole number. */
static int zoom_for(Size size, int most)
{
    return CLAMP(MIN(ROOMY_WIDTH / size.width, ROOMY_HEIGHT / size.height), 1, most);
}

static int rows_seen(const Exhibit *exhibit)
{
    int height = exhibit->shown->size.height;
    return exhibit->rows_seen ? MIN(exhibit->rows_seen, height) : height;
}

/* Of the part of `shown` that is seen, in the screen's lines. */
static Size seen_size(const Page *page, const Exhibit *exhibit)
{
    return (Size){exhibit->shown->size.width * page->build->machine->hardware->pixel_width *
                      exhibit->zoom,
                  rows_seen(exhibit) * exhibit->zoom};
}

static int shown_zoom(const Page *page, const Exhibit *exhibit)
{
    return zoom_for(seen_size(page, exhibit), ceil_div(MOST_ZOOM, exhibit->zoom));
}

/* Everything up to the address of a picture that moves as `shown` does. */
static void open_frame(const Page *page, const Exhibit *exhibit, GString *html)
{
    Size seen = seen_size(page, exhibit);
    int zoom = shown_zoom(page, exhibit), row = zoom * exhibit->zoom,
        height = exhibit->shown->size.height;
    html_add(html,
             "<div class=\"frame\" style=\"width:%dpx;height:%dpx\"><img alt=\"%s\" width=\"%d\" "
             "height=\"%d\"",
             seen.width * zoom, seen.height * zoom, exhibit->name, seen.width * zoom, height * row);
    int moves = exhibit->stride ? (height - rows_seen(exhibit)) / exhibit->stride : 0;
    if (moves > 0)
        html_add(html, " style=\"--to:%dpx;animation:roll %dms steps(%d,jump-none) infinite\"",
                 -moves * exhibit->stride * row, (moves + 1) * 1000 / exhibit->steps_per_second,
                 moves + 1);
    html_add(html, " src=\"");
}

static void add_source(const Page *page, const Exhibit *exhibit, GString *html)
{
    const Picture *source = exhibit->source;
    Size size = {MIN(source->width, LONGEST_SIDE), MIN(source->height, LONGEST_SIDE)};
    html_add(html, "<div>");
    if (exhibit->source_follows) {
        Size shown = exhibit->shown->size;
        size.height = CLAMP(shown.height * size.width / shown.width, 1, source->height);
        open_frame(page, exhibit, html);
    } else {
        size.height = MIN(size.height, MOST_PIXELS / size.width);
        int zoom = zoom_for(size, shown_zoom(page, exhibit) * exhibit->zoom);
        html_add(html, "<div class=\"frame loose\"><img alt=\"%s\" width=\"%d\" src=\"",
                 exhibit->file, size.width * zoom);
    }
    g_autoptr(Picture) part = picture_cut(source, (Rect){0, 0, size.width, size.height});
    html_add_data(html, "image/png", png_encode(part));
    bool is_whole = size.width == source->width && size.height == source->height;
    html_add(html, "\"></div><small>%s%s, %d×%d</small></div>", is_whole ? "" : "the start of ",
             exhibit->file, source->width, source->height);
}

void gallery_write(const Page *page, GString *html)
{
    const GArray *gallery = page->exhibits->gallery;
    if (gallery->len == 0)
        return;
    html_add(html,
             "<p class=\"note\">Each file, and then what it became in the machine's own "
             "pixels and colours. Point at one to hold it still.</p>\n<div class=\"cards\">\n");
    for (guint i = 0; i < gallery->len; i++) {
        const Exhibit *exhibit = &g_array_index(gallery, Exhibit, i);
        html_add(html, "<figure><figcaption>%s</figcaption>", exhibit->name);
        if (exhibit->source)
            add_source(page, exhibit, html);
        html_add(html, "<div>");
        open_frame(page, exhibit, html);
        html_add_art(html, exhibit->shown, page->build->machine);
        html_add(html, "\"></div><small>shown</small></div></figure>\n");
    }
    html_add(html, "</div>\n");
}
