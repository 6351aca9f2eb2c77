#include "art/art.h"

#include <string.h>

Art *art_new(Size size, int pen)
{
    Art *art = g_new(Art, 1);
    *art = (Art){size, g_malloc(size.width * size.height)};
    memset(art->pens, pen, size.width * size.height);
    return art;
}

Art *art_copy(const Art *art)
{
    Art *copy = art_new(art->size, TRANSPARENT);
    art_paint(copy, art, (Point){0, 0}, art_bounds(art));
    return copy;
}

void art_free(Art *art)
{
    g_free(art->pens);
    g_free(art);
}

GPtrArray *art_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)art_free);
}

PenSet art_pens(const Art *art)
{
    PenSet pens = 0;
    for (int i = 0; i < art->size.width * art->size.height; i++)
        pens |= art->pens[i] == TRANSPARENT ? 0 : 1U << art->pens[i];
    return pens;
}

Art *art_cut(const Art *art, Rect part, int paper)
{
    Art *cutting = art_new((Size){part.width, part.height}, paper);
    art_paint(cutting, art, (Point){-part.x, -part.y}, art_bounds(cutting));
    return cutting;
}

void art_paint(Art *canvas, const Art *art, Point at, Rect clip)
{
    Rect shown = rects_intersect(clip, (Rect){at.x, at.y, art->size.width, art->size.height});
    for (int y = shown.y; y < shown.y + shown.height; y++)
        for (int x = shown.x; x < shown.x + shown.width; x++)
            if (*art_pen(art, x - at.x, y - at.y) != TRANSPARENT)
                *art_pen(canvas, x, y) = *art_pen(art, x - at.x, y - at.y);
}
