#include "read/animation.h"

#include <string.h>

#include "read/file.h"
#include "read/formats.h"

/* A format is known by bytes at an offset or, lacking those, by its size. */
static const struct {
    const char *signature;
    size_t offset, size;
    bool (*decode)(const char *path, GBytes *file, Animation *animation, GError **error);
} formats[] = {
    {"\x89PNG", 0, 0, png_decode},
    {"GIF8", 0, 0, gif_decode},
    {"\xe0\xa5", 4, 0, aseprite_decode},
    {"", 0, KOALA_BYTES, koala_decode},
    {"", 0, MULTIPAINT_BYTES, multipaint_decode},
};

static void tag_clear(void *tag)
{
    g_free(((Tag *)tag)->name);
}

Animation *animation_new(void)
{
    Animation *animation = g_new(Animation, 1);
    *animation = (Animation){g_ptr_array_new_with_free_func((GDestroyNotify)picture_free),
                             g_array_new(FALSE, FALSE, sizeof(int)),
                             g_array_new(FALSE, FALSE, sizeof(Tag)), 0};
    g_array_set_clear_func(animation->tags, tag_clear);
    return animation;
}

void animation_free(Animation *animation)
{
    g_ptr_array_unref(animation->frames);
    g_array_unref(animation->milliseconds);
    g_array_unref(animation->tags);
    g_free(animation);
}

Animation *animation_share(const Animation *animation)
{
    Animation *twin = g_memdup2(animation, sizeof *animation);
    twin->frames = g_ptr_array_copy(animation->frames, NULL, NULL);
    for (guint i = 0; i < twin->frames->len; i++)
        picture_share(twin->frames->pdata[i]);
    g_array_ref(twin->milliseconds);
    g_array_ref(twin->tags);
    return twin;
}

Animation *animation_decode(const char *path, GBytes *file, GError **error)
{
    gsize size;
    const char *bytes = g_bytes_get_data(file, &size);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        size_t length = strlen(formats[i].signature);
        if (size <= formats[i].offset + length || (formats[i].size && formats[i].size != size) ||
            memcmp(bytes + formats[i].offset, formats[i].signature, length) != 0)
            continue;
        g_autoptr(Animation) animation = animation_new();
        if (!formats[i].decode(path, file, animation, error))
            return NULL;
        for (guint j = 0; animation->frames->len > 1 && j < animation->frames->len; j++)
            animation_frame(animation, j)->frame_number = j + 1;
        return g_steal_pointer(&animation);
    }
    fail_at(
        error, (Place){.file = path},
        "not a readable PNG, GIF, Aseprite, Koala or Multipaint picture; save it as one of those");
    return NULL;
}

Animation *animation_read(const char *path, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, error);
    return file ? animation_decode(path, file, error) : NULL;
}

bool animation_make_room(Animation *animation, Place place, Size size, GError **error)
{
    if (size.width < 1 || size.height < 1)
        return fail_at(error, place, "the picture has no pixels");
    if (!picture_check_size(place, size.width, size.height, error))
        return false;
    animation->pixels += size.width * size.height;
    return (animation->frames->len < MOST_FILE_FRAMES &&
            animation->pixels <= MOST_PICTURE_PIXELS) ||
           fail_at(error, place, "the file is over the limit of %d frames, or of %d pixels in all",
                   MOST_FILE_FRAMES, MOST_PICTURE_PIXELS);
}

void animation_add(Animation *animation, Picture *frame, int milliseconds)
{
    g_ptr_array_add(animation->frames, frame);
    g_array_append_val(animation->milliseconds, milliseconds);
}

Picture *animation_add_blank(Animation *animation, const char *path, Size size, int milliseconds,
                             GError **error)
{
    if (!animation_make_room(animation, (Place){.file = path}, size, error))
        return NULL;
    Picture *frame = picture_new(path, size.width, size.height);
    animation_add(animation, frame, milliseconds);
    return frame;
}

bool animation_add_tag(Animation *animation, Tag tag, int frame_count, Place place, GError **error)
{
    if (animation->tags->len == MOST_TAGS)
        return fail_at(error, place, "the file is over the limit of %d tags", MOST_TAGS);
    if (tag.first > tag.last || tag.last >= frame_count)
        return fail_at(error, place,
                       "the tag '%s' runs from frame %d to %d, of %d; mend it, and save all frames",
                       tag.name, tag.first + 1, tag.last + 1, frame_count);
    tag.name = g_strdup(tag.name);
    g_array_append_val(animation->tags, tag);
    return true;
}

GArray *tag_frames(const Tag *tag)
{
    bool returns = tag->order >= PLAY_PINGPONG;
    bool reversed = tag->order == PLAY_REVERSE || tag->order == PLAY_PINGPONG_REVERSE;
    int span = tag->last - tag->first, count = returns && span > 0 ? 2 * span : span + 1;
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < count; i++) {
        int step = i <= span ? i : 2 * span - i;
        int frame = reversed ? tag->last - step : tag->first + step;
        g_array_append_val(frames, frame);
    }
    return frames;
}
