// Reads a table from the rules into the protocol message that windows get: an Effect, a Notice, a
// Scene, a PanelDetail or a Theme.
//
// A key is the name of a field, and the field's type says what it takes: a fixed32 is a colour, an
// enum is its name in lower case, a repeated field is a list. So a new key needs only its field in
// the schema, and a row in table.c if it has a range or names something.
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "model/world/rules.h"

// Sets the fields that the table names, and refuses whatever is wrong with it. The message borrows
// from the table and the arena.
bool display_read(const rules_t *rules, tf_value table, ProtobufCMessage *message, arena_t *arena,
                  problem_t *problem);

// The same for a table that was checked when it was given, and may since have been through a save
// and a reload. It passes over what is wrong, and looks up no names.
void display_read_stored(tf_value table, ProtobufCMessage *message, arena_t *arena);

// "#RRGGBB" or "#RRGGBBAA", as 0xAARRGGBB. The empty string gives 0.
bool display_color(tf_value value, uint32_t *color, problem_t *problem);

// Whether text may go to a window. `what` names it in the message.
bool display_text(const char *text, const char *what, problem_t *problem);

// An integer or a float within the range.
bool display_number(tf_value value, double least, double most, double *number, problem_t *problem);

// Each takes the empty string too. Music may be "none".
bool display_sprite(const rules_t *rules, tf_value name, problem_t *problem);
bool display_music(const rules_t *rules, tf_value name, problem_t *problem);

// The item of a list at a position from 1, or nil.
tf_value display_item(tf_value list, size_t position);
