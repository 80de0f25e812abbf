#include "model/world/ids.h"

static int compare_ids(const void *left, const void *right)
{
    return COMPARE(*(const tf_id *)left, *(const tf_id *)right);
}

void ids_sort(ids_t *ids, size_t first)
{
    if (ids->count > first)
        qsort(ids->items + first, ids->count - first, sizeof *ids->items, compare_ids);
}

bool ids_include(const ids_t *sorted, tf_id id)
{
    return sorted->count && bsearch(&id, sorted->items, sorted->count, sizeof id, compare_ids);
}
