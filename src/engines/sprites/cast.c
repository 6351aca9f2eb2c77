#include "engines/sprites/cast.h"

#include "asm/source.h"
#include "engines/sprites/sheets.h"

enum { DEFAULT_COUNT = 16, LONGEST_STEP = 16 };

const Point heading_steps[] = {{0, -1}, {1, -1}, {1, 0},   {1, 1}, {0, 1},
                               {-1, 1}, {-1, 0}, {-1, -1}, {0, 0}};
const char *const heading_names[] = {"north",      "north_east", "east",
                                     "south_east", "south",      "south_west",
                                     "west",       "north_west", "still"};

static const Call calls[] = {
    {"void", "bs_init", "void",
     "Shows the first background, and hides every sprite. Call it first."},
    {"void", "bs_show", "uint8_t slot, uint8_t image, int16_t x, int16_t y",
     "Puts a sprite in a slot. Positions are screen pixels, rounded down to the grid."},
    {"void", "bs_hide", "uint8_t slot", "Takes a sprite off the screen, and stops it."},
    {"void", "bs_image", "uint8_t slot, uint8_t image", "Changes a sprite's image."},
    {"void", "bs_move", "uint8_t slot, int16_t x, int16_t y", "Moves a sprite to anywhere."},
    {"void", "bs_head", "uint8_t slot, uint8_t direction",
     "Makes a sprite take one step on every update: BS_NORTH to BS_NORTH_WEST, or BS_STILL."},
    {"int16_t", "bs_x", "uint8_t slot", "Where a sprite is, across."},
    {"int16_t", "bs_y", "uint8_t slot", "Where a sprite is, down."},
    {"void", "bs_update", "void", "Takes the steps and draws every sprite."},
    {0},
};

static const Call collision_calls[] = {
    {"uint8_t", "bs_hit", "uint8_t slot, uint8_t first",
     "The lowest other slot from `first` on whose frame overlaps this one's, or BS_NONE."},
    {0},
};

static const Call duration_calls[] = {
    {"uint8_t", "bs_duration", "uint8_t image",
     "For how many frames the artist meant an image to show, or 0 if its file does not say."},
    {0},
};

static void add_durations(const Cast *cast, Build *build)
{
    uint8_t durations[MOST_IMAGES], any = 0;
    for (guint i = 0; i < cast->images->len; i++)
        any |= durations[i] = cast_image(cast, i)->duration;
    if (!any)
        return;
    api_add_calls(build->api, duration_calls);
    emit_file(build->program, "engines/sprites/durations.asm");
    emit_bytes(build->program, durations, cast->images->len);
}

static void declare(const Cast *cast, Api *api)
{
    api_add_calls(api, calls);
    if (cast->collisions)
        api_add_calls(api, collision_calls);
    api_add_constant(api, cast->count, "BS_SLOTS");
    api_add_constant(api, NO_SLOT, "BS_NONE");
    api_add_constant(api, cast->step.width, "BS_STEP_X");
    api_add_constant(api, cast->step.height, "BS_STEP_Y");
    for (int heading = 0; heading <= STILL; heading++)
        api_add_constant(api, heading, "BS_%s", heading_names[heading]);
}

static bool read_step(const Node *node, Size *step, GError **error)
{
    if (!node_size(node, LONGEST_STEP, step, error))
        return false;
    if (step->width & (step->width - 1) || step->height & (step->height - 1))
        return fail_at(error, node->place, "each side of 'step' must be 1, 2, 4, 8 or 16");
    return true;
}

static void image_free(void *data)
{
    Image *image = data;
    art_free(image->art);
    for (int i = 0; i < image->more_pose_count; i++)
        art_free(image->more_poses[i]);
    g_free(image->name);
    g_free(image);
}

Cast *cast_read(Build *build, const Node *settings, Size screen, Size default_step, GError **error)
{
    g_autoptr(Cast) cast = g_new(Cast, 1);
    *cast = (Cast){.count = DEFAULT_COUNT,
                   .window = {0, 0, screen.width, screen.height},
                   .step = default_step,
                   .collisions = node_find(build->project->root, "program"),
                   .images = g_ptr_array_new_with_free_func(image_free)};
    int overlap = 0;
    if (!node_check_map(settings, NULL, KEYS("sheets"), error) ||
        !node_int(node_find(settings, "count"), 1, MOST_SLOTS, &cast->count, error) ||
        !node_rect(node_find(settings, "window"), screen, &cast->window, error) ||
        !read_step(node_find(settings, "step"), &cast->step, error) ||
        !node_choice(node_find(settings, "overlap"), KEYS("exact", "fast"), &overlap, error) ||
        !node_bool(node_find(settings, "collisions"), &cast->collisions, error))
        return NULL;
    cast->exact = overlap == 0;
    declare(cast, build->api);
    if (!sheets_read(build, node_find(settings, "sheets"), cast, error))
        return NULL;
    add_durations(cast, build);
    return g_steal_pointer(&cast);
}

void cast_free(Cast *cast)
{
    g_ptr_array_unref(cast->images);
    g_free(cast);
}

bool cast_has_walks(const Cast *cast)
{
    for (guint i = 0; i < cast->images->len; i++)
        if (cast_image(cast, i)->next != (int)i)
            return true;
    return false;
}

bool cast_has_hot_spots(const Cast *cast)
{
    for (guint i = 0; i < cast->images->len; i++)
        if (cast_image(cast, i)->hot_spot.x || cast_image(cast, i)->hot_spot.y)
            return true;
    return false;
}
