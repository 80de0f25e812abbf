// Checks writes to the state that decides how an object or a field looks: see kind_look_t.
#pragma once

#include "model/world/rules.h"

// Numbers are not checked, but clamped when they are shown. The value has the property's type.
bool display_accepts_value(const rules_t *rules, const kind_t *kind, unsigned property,
                           tf_value value, problem_t *problem);

// `state` is a table that the kind accepts. Any other value passes.
bool display_accepts_state(const rules_t *rules, const kind_t *kind, tf_value state,
                           problem_t *problem);
