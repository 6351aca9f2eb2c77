#include "base/error.h"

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
