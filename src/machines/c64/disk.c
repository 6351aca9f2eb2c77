#include "machines/c64/disk.h"

#include <stdint.h>
#include <string.h>

enum {
    SECTOR = 256,
    PAYLOAD = 254,
    SECTORS = 683,
    FILE_SECTORS = 664,
    TRACKS = 35,
    DIRECTORY_TRACK = 18,
    INTERLEAVE = 10, /* what the drive's own DOS uses */
    NAME_LENGTH = 16,
    PADDING = 0xa0,
    CLOSED_PROGRAM = 0x82,
    ENTRY = 32,
    ENTRIES = SECTOR / ENTRY,
    MOST_FILES = 18 * ENTRIES,
};

enum { ENTRY_TYPE = 2, ENTRY_START = 3, ENTRY_NAME = 5, ENTRY_SECTORS = 30 };

static int sectors_on(int track)
{
    return track < 18 ? 21 : track < 25 ? 19 : track < 31 ? 18 : 17;
}

static int sector_offset(int track, int sector)
{
    for (int before = 1; before < track; before++)
        sector += sectors_on(before);
    return sector * SECTOR;
}

typedef struct {
    uint8_t *bytes;
    int track, sector; /* the last one taken */
} Writer;

/* A track's count of free sectors, and then a bit for each. */
static uint8_t *allocation(const Writer *writer, int track)
{
    return writer->bytes + sector_offset(DIRECTORY_TRACK, 0) + 4 * track;
}

static uint8_t *take(const Writer *writer, int track, int sector)
{
    uint8_t *map = allocation(writer, track);
    map[0]--;
    map[1 + sector / 8] &= ~(1 << sector % 8);
    return writer->bytes + sector_offset(track, sector);
}

/* Works outward from the directory, so that the head has least to travel for the first files. */
static uint8_t *take_next(Writer *writer, uint8_t *link)
{
    while (allocation(writer, writer->track)[0] == 0)
        writer->track = writer->track == 1                ? DIRECTORY_TRACK + 1
                        : writer->track < DIRECTORY_TRACK ? writer->track - 1
                                                          : writer->track + 1;
    const uint8_t *free_bits = allocation(writer, writer->track) + 1;
    int sector = (writer->sector + INTERLEAVE) % sectors_on(writer->track);
    while (!(free_bits[sector / 8] >> sector % 8 & 1))
        sector = (sector + 1) % sectors_on(writer->track);
    link[0] = writer->track;
    link[1] = writer->sector = sector;
    return take(writer, writer->track, sector);
}

char *disk_name(const char *title)
{
    g_autofree char *plain = g_str_to_ascii(title, "C");
    char *name = g_ascii_strup(plain, MIN(strlen(plain), NAME_LENGTH));
    return g_strcanon(name, G_CSET_A_2_Z G_CSET_DIGITS, '-');
}

static void put_name(uint8_t *field, const char *name)
{
    memset(field, PADDING, NAME_LENGTH);
    for (int i = 0; name[i]; i++)
        field[i] = name[i];
}

static int sectors_for(const Output *file)
{
    return (g_bytes_get_size(file->contents) + PAYLOAD - 1) / PAYLOAD;
}

static void put_file(Writer *writer, uint8_t *entry, const Output *file)
{
    gsize left;
    const uint8_t *data = g_bytes_get_data(file->contents, &left);
    entry[ENTRY_TYPE] = CLOSED_PROGRAM;
    put_name(entry + ENTRY_NAME, file->name);
    entry[ENTRY_SECTORS] = sectors_for(file);
    entry[ENTRY_SECTORS + 1] = sectors_for(file) >> 8;
    for (uint8_t *link = entry + ENTRY_START; left > 0;) {
        int count = MIN(left, PAYLOAD);
        link = take_next(writer, link);
        link[1] = count + 1; /* stays in the last sector, whose track link is 0 */
        memcpy(link + 2, data, count);
        data += count;
        left -= count;
    }
}

static void format(const Writer *writer, const char *title)
{
    for (int track = 1; track <= TRACKS; track++) {
        uint32_t map = ((1U << sectors_on(track)) - 1) << 8 | sectors_on(track);
        for (int i = 0; i < 4; i++)
            allocation(writer, track)[i] = map >> 8 * i;
    }
    uint8_t *header = take(writer, DIRECTORY_TRACK, 0);
    header[2] = 'A';
    put_name(header + 0x90, title);
    static const uint8_t id[] = {PADDING, PADDING, 'B',     'S',     PADDING, '2',
                                 'A',     PADDING, PADDING, PADDING, PADDING};
    memcpy(header + 0xa0, id, sizeof id);
}

GBytes *disk_write(const char *title, const Outputs *files, GError **error)
{
    int sectors = 0;
    for (guint i = 0; i < files->files->len; i++)
        sectors += sectors_for(files->files->pdata[i]);
    if (sectors > FILE_SECTORS || files->files->len > MOST_FILES) {
        fail(error, FAULT_INPUT, "the game takes %d blocks, but a disk has %d; use fewer levels",
             sectors, FILE_SECTORS);
        return NULL;
    }
    Writer writer = {g_new0(uint8_t, SECTORS * SECTOR), DIRECTORY_TRACK - 1, -INTERLEAVE};
    format(&writer, title);
    uint8_t *directory = writer.bytes + sector_offset(DIRECTORY_TRACK, 0);
    for (guint i = 0; i < files->files->len; i++) {
        if (i % ENTRIES == 0) {
            directory[0] = DIRECTORY_TRACK;
            directory[1] = 1 + i / ENTRIES;
            directory = take(&writer, DIRECTORY_TRACK, directory[1]);
            directory[1] = 0xff;
        }
        put_file(&writer, directory + i % ENTRIES * ENTRY, files->files->pdata[i]);
    }
    return g_bytes_new_take(writer.bytes, SECTORS * SECTOR);
}

/* The sector that two bytes point to, or NULL. */
static const uint8_t *follow(const uint8_t *disk, const uint8_t *link)
{
    bool exists = link[0] >= 1 && link[0] <= TRACKS && link[1] < sectors_on(link[0]);
    return exists ? disk + sector_offset(link[0], link[1]) : NULL;
}

static void read_file(const uint8_t *disk, const uint8_t *entry, Outputs *files)
{
    GByteArray *data = g_byte_array_new();
    const uint8_t *sector = entry + ENTRY_START;
    for (int i = 0; i < SECTORS && (sector = follow(disk, sector)); i++)
        g_byte_array_append(data, sector + 2, sector[0] ? PAYLOAD : MAX(sector[1] - 1, 0));
    const uint8_t *name = entry + ENTRY_NAME, *end = memchr(name, PADDING, NAME_LENGTH);
    outputs_add(files, g_byte_array_free_to_bytes(data), "%.*s",
                end ? (int)(end - name) : NAME_LENGTH, (const char *)name);
}

Outputs *disk_read(const Output *image, GError **error)
{
    gsize size;
    const uint8_t *disk = g_bytes_get_data(image->contents, &size);
    if (size < (gsize)SECTORS * SECTOR) {
        fail_at(error, (Place){.file = image->name},
                "a disk image has %d bytes, but this has only %zu", SECTORS * SECTOR, size);
        return NULL;
    }
    Outputs *files = outputs_new();
    const uint8_t *sector = (const uint8_t[]){DIRECTORY_TRACK, 1};
    for (int i = 0; i < MOST_FILES / ENTRIES && (sector = follow(disk, sector)); i++)
        for (const uint8_t *entry = sector; entry < sector + SECTOR; entry += ENTRY)
            if (entry[ENTRY_TYPE] == CLOSED_PROGRAM)
                read_file(disk, entry, files);
    return files;
}
