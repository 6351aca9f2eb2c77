#include "base/error.h"

typedef struct {
    GBytes *exhibit;
} BlitsmithErrorPrivate;

static void blitsmith_error_private_init(BlitsmithErrorPrivate *extra)
{
    extra->exhibit = NULL;
}

static void blitsmith_error_private_copy(const BlitsmithErrorPrivate *from,
                                         BlitsmithErrorPrivate *to)
{
    to->exhibit = from->exhibit ? g_bytes_ref(from->exhibit) : NULL;
}

static void blitsmith_error_private_clear(BlitsmithErrorPrivate *extra)
{
    g_bytes_unref(extra->exhibit);
}

G_DEFINE_EXTENDED_ERROR(BlitsmithError, blitsmith_error)

GBytes **error_exhibit(const GError *error)
{
    return error->domain == BLITSMITH_ERROR ? &blitsmith_error_get_private(error)->exhibit : NULL;
}

bool fail(GError **error, Fault fault, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(BLITSMITH_ERROR, fault, format, arguments));
    va_end(arguments);
    return false;
}

bool fail_at(GError **error, Place place, const char *format, ...)
{
    g_autoptr(GString) message = g_string_new(place.file);
    if (place.line)
        g_string_append_printf(message, ":%d", place.line);
    if (place.column)
        g_string_append_printf(message, ":%d", place.column);
    g_string_append(message, ": ");

    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(message, format, arguments);
    va_end(arguments);
    return fail(error, FAULT_INPUT, "%s", message->str);
}
