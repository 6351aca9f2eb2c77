#include "plan/layout.h"

enum { PAGE = 256 };

static void take(GArray *gaps, int start, int end)
{
    for (int i = gaps->len - 1; i >= 0 && start < end; i--) {
        Region gap = g_array_index(gaps, Region, i);
        if (gap.end <= start || gap.start >= end)
            continue;
        g_array_remove_index(gaps, i);
        if (end < gap.end)
            g_array_insert_vals(gaps, i, &(Region){end, gap.end, gap.kind}, 1);
        if (gap.start < start)
            g_array_insert_vals(gaps, i, &(Region){gap.start, start, gap.kind}, 1);
    }
}

static GArray *find_gaps(const Program *program, const Region *regions)
{
    GArray *gaps = g_array_new(FALSE, FALSE, sizeof(Region));
    for (; regions->end; regions++)
        g_array_append_vals(gaps, regions, 1);
    for (guint i = 0; i < program->sections->len; i++) {
        const Section *section = program_section_at(program, i);
        if (section->address != UNPLACED)
            take(gaps, section->address, section->address + section->size);
    }
    return gaps;
}

static int round_up(int value, int multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static bool place(Section *section, GArray *gaps)
{
    for (guint i = 0; i < gaps->len; i++) {
        Region gap = g_array_index(gaps, Region, i);
        int start = round_up(gap.start, section->alignment);
        if (section->within_page && start % PAGE + section->size > PAGE)
            start = round_up(start, PAGE);
        if (gap.kind == section->region && start + section->size <= gap.end) {
            section->address = start;
            take(gaps, start, start + section->size);
            return true;
        }
    }
    return false;
}

static int by_urgency(const void *left, const void *right)
{
    const Section *a = *(Section *const *)left, *b = *(Section *const *)right;
    if (a->alignment != b->alignment)
        return b->alignment - a->alignment;
    if (a->owner != b->owner)
        return (int)a->owner - (int)b->owner;
    return b->within_page - a->within_page;
}

static bool check_fixed(const Program *program, GError **error)
{
    for (guint i = 0; i < program->sections->len; i++) {
        const Section *a = program_section_at(program, i);
        for (guint j = i + 1; a->address != UNPLACED && j < program->sections->len; j++) {
            const Section *b = program_section_at(program, j);
            if (b->address != UNPLACED && !a->blank && !b->blank &&
                MAX(a->address, b->address) < MIN(a->address + a->size, b->address + b->size))
                return fail(error, FAULT_OURS, "the sections %s and %s overlap", a->name, b->name);
        }
    }
    return true;
}

bool layout_place(Program *program, const Region *regions, GError **error)
{
    if (!check_fixed(program, error))
        return false;
    g_autoptr(GArray) gaps = find_gaps(program, regions);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_extend(queue, program->sections, NULL, NULL);
    g_ptr_array_sort(queue, by_urgency);
    for (guint i = 0; i < queue->len; i++) {
        Section *section = queue->pdata[i];
        if (section->address == UNPLACED && !place(section, gaps))
            return fail(error, FAULT_INPUT,
                        "memory has no room left for %s (%d bytes); set a smaller 'budget'",
                        section->name, section->size);
    }
    return true;
}

int layout_free_bytes(const Program *program, const Region *regions)
{
    g_autoptr(GArray) gaps = find_gaps(program, regions);
    int total = 0;
    for (guint i = 0; i < gaps->len; i++) {
        Region gap = g_array_index(gaps, Region, i);
        total += gap.kind == 0 ? gap.end - gap.start : 0;
    }
    for (guint i = 0; i < program->sections->len; i++) {
        const Section *section = program_section_at(program, i);
        total -= section->address == UNPLACED && section->region == 0 ? section->size : 0;
    }
    return total;
}

Region layout_largest_gap(const Program *program, const Region *regions)
{
    g_autoptr(GArray) gaps = find_gaps(program, regions);
    Region largest = {0};
    for (guint i = 0; i < gaps->len; i++) {
        Region gap = g_array_index(gaps, Region, i);
        if (gap.kind == 0 && gap.end - gap.start > largest.end - largest.start)
            largest = gap;
    }
    return largest;
}

int layout_padding(const Program *program)
{
    int total = 0;
    for (guint i = 0; i < program->sections->len; i++) {
        const Section *section = program_section_at(program, i);
        total += section->within_page ? section->size
                                      : round_up(section->size, section->alignment) - section->size;
    }
    return total;
}
