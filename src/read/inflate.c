#include "read/inflate.h"

#include <zlib.h>

enum { ZLIB_OR_GZIP = 47 };

bool inflate_exactly(const void *packed, size_t packed_size, void *bytes, size_t size)
{
    z_stream stream = {
        .next_in = (Bytef *)packed, .avail_in = packed_size, .next_out = bytes, .avail_out = size};
    bool whole = inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK &&
                 inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole;
}
