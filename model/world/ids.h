// Lists of ids.
#pragma once

#include "base/vector.h"
#include "model/include/tickfield.h"

typedef VECTOR(tf_id) ids_t;

// Puts those from `first` on in ascending order.
void ids_sort(ids_t *ids, size_t first);

bool ids_include(const ids_t *sorted, tf_id id);
