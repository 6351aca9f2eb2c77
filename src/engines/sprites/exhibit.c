#include "engines/sprites/exhibit.h"

enum { IMAGES_PER_SECOND = 5 };

/* A sheet's images follow each other, and have one size. */
void cast_exhibit(const Cast *cast, Build *build, int zoom, Exhibits *exhibits)
{
    for (guint first = 0, end = 0; first < cast->images->len; first = end) {
        const Node *sheet = cast_image(cast, first)->sheet;
        while (end < cast->images->len && cast_image(cast, end)->sheet == sheet)
            end++;
        Size size = cast_image(cast, first)->art->size;
        Art *reel = art_new((Size){size.width, size.height * (end - first)}, TRANSPARENT);
        for (guint i = first; i < end; i++) {
            const Image *image = cast_image(cast, i);
            art_paint(reel, image->art, (Point){0, size.height * (i - first)}, art_bounds(reel));
            exhibits_add_icon(exhibits, image->name, image->art);
        }
        exhibits_add_file(exhibits, build, sheet,
                          (Exhibit){.name = sheet->key,
                                    .shown = reel,
                                    .zoom = zoom,
                                    .rows_seen = size.height,
                                    .stride = size.height,
                                    .steps_per_second = IMAGES_PER_SECOND});
    }
}
