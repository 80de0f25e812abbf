#include "model/lua/express/plan.h"

#include "model/lua/express/routine.h"
#include "model/lua/express/table.h"

static word_t keep(express_t *express, word_t word, int depth);

static inline void keep_at(express_t *express, word_t *to, word_t word, int depth)
{
    word_put(to, plan_needs_no_copy(word) ? word : keep(express, word, depth + 1));
}

static void keep_contents(express_t *express, word_table_t *copy, const word_table_t *table,
                          int depth)
{
    word_t *items = pool_take(express, &express->plans, table->length * sizeof *items);
    for (uint32_t i = 0; i < table->length; i++)
        keep_at(express, &items[i], table->items[i], depth);
    copy->items = items;
    copy->length = table->length;
    copy->item_capacity = table->gaps ? table->item_capacity : table->length; // it sways Lua's `#`
    word_entry_t *entries = pool_take(express, &express->plans, table->count * sizeof *entries);
    size_t capacity = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        if (table->entries[i].value.tag == WORD_NIL)
            continue;
        keep_at(express, &entries[capacity].key, table->entries[i].key, depth);
        keep_at(express, &entries[capacity++].value, table->entries[i].value, depth);
    }
    copy->entries = entries;
    copy->count = copy->capacity = (uint32_t)capacity;
    if (capacity > SEARCHED_ENTRIES) {
        word_entry_t *room = pool_take(express, &express->plans, word_table_room_for(&capacity));
        word_table_move_entries(copy, room, capacity);
    }
    copy->gaps = table->gaps;
}

// A stored table with no table inside it is whole as its bytes.
static bool needs_contents(const word_table_t *table)
{
    if (!(table->flags & TABLE_STORED))
        return true;
    word_entry_t entry;
    for (size_t cursor = 0; word_table_next(table, &cursor, &entry);)
        if (entry.value.tag == WORD_TABLE)
            return true;
    return false;
}

static word_table_t *keep_table(express_t *express, word_table_t *table, int depth)
{
    if (table->flags & TABLE_FROM_LOAD)
        return table;
    if (table->copy_serial == express->copy_serial)
        return table->copy;
    word_table_t *copy = pool_take(express, &express->plans, sizeof *copy);
    *copy = (word_table_t){.flags = table->flags | TABLE_PLANNED};
    table->copy = copy;
    table->copy_serial = express->copy_serial;
    if (table->flags & TABLE_STORED) {
        size_t size = table->stored.size;
        copy->stored =
            (bytes_t){pool_copy(express, &express->plans, table->stored.data, size), size};
        copy->refuse_write = table->refuse_write;
    }
    if (needs_contents(table))
        keep_contents(express, copy, table, depth);
    else
        copy->flags |= TABLE_UNOPENED;
    if (table->metatable && table->metatable->flags & TABLE_FROM_LOAD) {
        copy->metatable = table->metatable;
    } else if (table->metatable) {
        // Lua heeds a __gc only if it is there when the metatable is set, as it would be on export.
        word_t finalizer = word_table_get_named(express, table->metatable, express->names[NAME_GC]);
        express_require(express, finalizer.tag == WORD_NIL);
        copy->metatable = keep(express, word_table(table->metatable), depth + 1).table;
    }
    return copy;
}

// Gather has returned, so it is closed.
static upvalue_t *keep_upvalue(express_t *express, upvalue_t *upvalue, int depth)
{
    if (!upvalue->copy) {
        upvalue_t *copy = upvalue->copy = pool_take(express, &express->plans, sizeof *copy);
        *copy = (upvalue_t){.at = &copy->closed, .is_planned = true};
        keep_at(express, copy->at, upvalue->closed, depth);
    }
    return upvalue->copy;
}

static word_closure_t *keep_closure(express_t *express, word_closure_t *closure, int depth)
{
    if (closure->is_from_load)
        return closure;
    if (!closure->copy) {
        size_t count = closure->routine->prototype->upvalue_count;
        word_closure_t *copy = closure->copy =
            pool_take(express, &express->plans, sizeof *copy + count * sizeof(upvalue_t *));
        *copy = (word_closure_t){.routine = closure->routine};
        for (size_t i = 0; i < count; i++)
            copy->upvalues[i] =
                closure->upvalues[i] ? keep_upvalue(express, closure->upvalues[i], depth) : NULL;
    }
    return closure->copy;
}

static word_t keep(express_t *express, word_t word, int depth)
{
    express_require(express, depth < EXPRESS_DEPTH);
    if (word.tag == WORD_TABLE)
        word.table = keep_table(express, word.table, depth);
    else if (word.tag == WORD_CLOSURE)
        word.closure = keep_closure(express, word.closure, depth);
    else if (word.tag == WORD_NATIVE)
        express_require(express, word.native->is_from_load);
    else if (word_is_string(word))
        word.text = pool_copy(express, &express->plans, word.text, word_size(word));
    return word;
}

word_t plan_keep(express_t *express, word_t word)
{
    return keep(express, word, 0);
}
