/* Builds a game again, on other threads, whenever one of its files is saved. */
#pragma once

#include "play/bootable.h"

typedef struct Reloader Reloader;

typedef enum {
    NEWS_NONE,
    NEWS_BUILDING,
    NEWS_IMAGE,  /* it can be played while the proof runs */
    NEWS_PROVED, /* that image is good */
    NEWS_FAILED, /* before or after an image */
} NewsKind;

typedef struct {
    NewsKind kind;
    Bootable *bootable; /* NEWS_IMAGE */
    GError *error;      /* NEWS_FAILED */
} News;

void news_clear(News *news);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(News, news_clear)

/* `first` was made from `path` with `options`, starting at the real time `since`. */
Reloader *reloader_new(const char *path, BuildOptions options, const Bootable *first,
                       int64_t since);
/* Waits for the builds that are under way. */
void reloader_free(Reloader *reloader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reloader, reloader_free)

/* Call it often. Once a build has begun, nothing more is heard of those before it. */
News reloader_poll(Reloader *reloader);
