#include "model/lua/express/symbols.h"

#include "base/mix.h"
#include "model/world/value.h"

enum { FIRST_CAPACITY = 256, SWEPT_SIZE = 8 << 20 };

struct symbol {
    uint64_t hash;
    uint32_t size;
    bool is_pinned;
    char text[];
};

// Salted by an address, so that players cannot choose texts that collide. Most strings are short
// enough to be read in two loads, which may overlap and take in the NUL.
static inline uint64_t hash_of(const symbols_t *symbols, word_t string)
{
    size_t size = word_size(string);
    uint64_t first = 0, last = 0;
    if (size > 15) {
        first = value_hash((tf_value){TF_STRING, (uint32_t)size, .string = string.text});
    } else if (size >= 7) {
        memcpy(&first, string.text, 8);
        memcpy(&last, string.text + size - 7, 8);
    } else if (size >= 3) {
        memcpy(&first, string.text, 4);
        memcpy(&last, string.text + size - 3, 4);
    } else if (size) {
        memcpy(&first, string.text, 2);
    }
    return mix_in(mix_in((uintptr_t)symbols, first), last);
}

// The string's slot, or the empty one that it would take.
static inline symbol_t **find_slot(const symbols_t *symbols, uint64_t hash, word_t string)
{
    for (uint64_t at = hash;; at++) {
        symbol_t **slot = &symbols->slots[at & (symbols->capacity - 1)], *symbol = *slot;
        if (!symbol || (symbol->hash == hash && symbol->size == word_size(string) &&
                        texts_are_equal(symbol->text, string.text, symbol->size)))
            return slot;
    }
}

static word_t word_of(const symbol_t *symbol)
{
    word_t word = word_string(symbol->text, symbol->size);
    word.tag |= TAG_INTERNED;
    return word;
}

static void rebuild(symbols_t *symbols, size_t capacity, bool only_pinned)
{
    symbols_t old = *symbols;
    symbols->slots = memory_new(capacity, sizeof(symbol_t *));
    symbols->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++) {
        symbol_t *symbol = old.slots[i];
        if (symbol && only_pinned && !symbol->is_pinned) {
            free(symbol);
            symbols->count--;
        } else if (symbol) {
            *find_slot(symbols, symbol->hash, word_of(symbol)) = symbol;
        }
    }
    free(old.slots);
}

static symbol_t *add(symbols_t *symbols, word_t string, bool pin)
{
    if (symbols->count * 2 >= symbols->capacity)
        rebuild(symbols, symbols->capacity ? symbols->capacity * 2 : FIRST_CAPACITY, false);
    uint64_t hash = hash_of(symbols, string);
    symbol_t **slot = find_slot(symbols, hash, string);
    if (!*slot) {
        size_t size = word_size(string);
        symbol_t *symbol = memory_new(1, sizeof *symbol + size + 1);
        symbol->hash = hash;
        symbol->size = (uint32_t)size;
        memcpy(symbol->text, string.text, size);
        *slot = symbol;
        symbols->count++;
        symbols->passing_size += pin ? 0 : 4 * sizeof *symbol + size;
    }
    (*slot)->is_pinned |= pin;
    return *slot;
}

word_t symbols_pin(express_t *express, word_t string)
{
    return word_of(add(&express->symbols, string, true));
}

word_t symbols_intern(express_t *express, word_t string)
{
    word_t found = symbols_find(express, string);
    if (found.tag != WORD_NIL)
        return found;
    express_require(express, express->symbols.passing_size < EXPRESS_MEMORY);
    return word_of(add(&express->symbols, string, false));
}

word_t symbols_find(express_t *express, word_t string)
{
    express_charge_string(express, word_size(string));
    const symbols_t *symbols = &express->symbols;
    const symbol_t *symbol = *find_slot(symbols, hash_of(symbols, string), string);
    return symbol ? word_of(symbol) : word_nil();
}

void symbols_sweep(symbols_t *symbols)
{
    if (symbols->passing_size < SWEPT_SIZE)
        return;
    rebuild(symbols, symbols->capacity, true);
    symbols->passing_size = 0;
}

void symbols_free(symbols_t *symbols)
{
    for (size_t i = 0; i < symbols->capacity; i++)
        free(symbols->slots[i]);
    free(symbols->slots);
    *symbols = (symbols_t){0};
}
