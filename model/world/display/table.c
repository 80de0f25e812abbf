#include "model/world/display/table.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/text.h"
#include "model/world/table.h"
#include "schema/codec.h"
#include "schema/limits.h"
#include "schema/report.pb-c.h"

typedef enum {
    KEY_PLAIN,
    KEY_SPRITE,
    KEY_MUSIC,
    KEY_UNSENT,  // a string or a number that only the model reads
    KEY_ENGINES, // a field that the engine fills in
} display_meaning_t;

typedef struct {
    const char *message; // NULL for any
    const char *key;
    display_meaning_t meaning;
    double least, most; // of a number; both 0 for the range of its type
} display_rule_t;

static const display_rule_t display_rules[] = {
    {NULL, "sprite", .meaning = KEY_SPRITE},
    {NULL, "icon", .meaning = KEY_SPRITE},
    {NULL, "portrait", .meaning = KEY_SPRITE},
    {NULL, "frame", .meaning = KEY_SPRITE},
    {NULL, "music", .meaning = KEY_MUSIC},
    {NULL, "ambience", .meaning = KEY_MUSIC},
    {NULL, "darkness", .most = 1},
    {NULL, "fade", .most = 1},
    {NULL, "seconds", .most = LIMIT_DISPLAY_SECONDS},
    {NULL, "shake", .most = LIMIT_SHAKE},
    {NULL, "grid", .most = LIMIT_GRID_COLUMNS},
    {NULL, "x", .least = -LIMIT_FIELD_SIDE, .most = 2 * LIMIT_FIELD_SIDE},
    {NULL, "y", .least = -LIMIT_FIELD_SIDE, .most = 2 * LIMIT_FIELD_SIDE},
    {"Theme", "frame_corner", .most = LIMIT_CELL_SIDE},
    {"Theme", "font_size", .least = 6, .most = 64},
    {"Theme", "font", .meaning = KEY_UNSENT},
    {"Choice", "text", .meaning = KEY_UNSENT},
    {"Choice", "key", .meaning = KEY_UNSENT},
    {"Effect", "field", .meaning = KEY_ENGINES},
};

typedef struct {
    const rules_t *rules; // NULL for a stored table
    arena_t *arena;
    problem_t *problem;
} display_reader_t;

// ---- Single values

static bool refuse_type(tf_value value, const char *expected, problem_t *problem)
{
    return problem_set(problem, "expected %s, not %s", expected, value_type_name(value.type));
}

// Not tolower, since nothing in the world may depend on the locale.
static char lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

bool display_color(tf_value value, uint32_t *color, problem_t *problem)
{
    if (value.type != TF_STRING)
        return refuse_type(value, "a colour such as \"#ff8800\"", problem);
    char text[16]; // a C kind's string need not end in a NUL
    snprintf(text, sizeof text, "%.*s", (int)value.size, value.size ? value.string : "");
    if (value.size && ((value.size != 7 && value.size != 9) || *text != '#' ||
                       strspn(text + 1, "0123456789abcdefABCDEF") != value.size - 1))
        return problem_set(problem, "expected \"#RRGGBB\" or \"#RRGGBBAA\", not \"%s\"", text);
    uint32_t digits = 0;
    for (size_t i = 1; i < value.size; i++)
        digits = digits << 4 |
                 (uint32_t)(text[i] <= '9' ? text[i] - '0' : lower_case(text[i]) - 'a' + 10);
    *color = value.size == 7 ? 0xff000000 | digits : digits << 24 | digits >> 8;
    return true;
}

bool display_text(const char *text, const char *what, problem_t *problem)
{
    size_t size = text ? strnlen(text, LIMIT_TEXT_SIZE + 1) : 0;
    if (size > LIMIT_TEXT_SIZE)
        return problem_set(problem, "%s is over the limit of %d bytes", what, LIMIT_TEXT_SIZE);
    return (text && text_is_valid(text, size)) ||
           problem_set(problem, "%s must be valid UTF-8", what);
}

bool display_number(tf_value value, double least, double most, double *number, problem_t *problem)
{
    if (value.type != TF_INTEGER && value.type != TF_FLOAT)
        return refuse_type(value, "a number", problem);
    double given = value.type == TF_FLOAT ? value.number : (double)value.integer;
    if (!(given >= least && given <= most))
        return problem_set(problem, "expected a number from %.16g to %.16g, not %.16g", least, most,
                           given);
    *number = given;
    return true;
}

bool display_sprite(const rules_t *rules, tf_value name, problem_t *problem)
{
    return name.type == TF_STRING ? rules_has_sprite(rules, name, problem)
                                  : refuse_type(name, "a sprite's name", problem);
}

bool display_music(const rules_t *rules, tf_value name, problem_t *problem)
{
    if (name.type != TF_STRING)
        return refuse_type(name, "the name of some music", problem);
    char text[LIMIT_TEXT_SIZE];
    snprintf(text, sizeof text, "%.*s", (int)name.size, name.size ? name.string : "");
    return !*text || strcmp(text, "none") == 0 || !rules->has_music ||
           rules->has_music(rules->art, text, problem);
}

tf_value display_item(tf_value list, size_t position)
{
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(list, &cursor, &entry);)
        if (entry.key.type == TF_INTEGER && entry.key.integer == (int64_t)position)
            return entry.value;
    return tf_nil();
}

// ---- Fields

static bool read_message(const display_reader_t *reader, tf_value table, ProtobufCMessage *message);

// A number is taken as its text, as Lua would print it in a table of scores.
static bool read_text(const display_reader_t *reader, display_rule_t rule, tf_value value,
                      char **text)
{
    if (reader->rules && rule.meaning != KEY_PLAIN &&
        !(rule.meaning == KEY_SPRITE ? display_sprite : display_music)(reader->rules, value,
                                                                       reader->problem))
        return false;
    char number[32];
    if (value.type == TF_INTEGER)
        snprintf(number, sizeof number, "%" PRId64, value.integer);
    else if (value.type == TF_FLOAT)
        snprintf(number, sizeof number, "%.14g", value.number);
    else if (value.type != TF_STRING)
        return refuse_type(value, "text", reader->problem);
    else if (value.size > LIMIT_TEXT_SIZE || !text_is_valid(value.string, value.size))
        return problem_set(reader->problem, "expected valid UTF-8, of at most %d bytes",
                           LIMIT_TEXT_SIZE);
    *text = value.type == TF_STRING ? (char *)value.string : arena_text(reader->arena, number);
    return true;
}

static void append_lower_case(buffer_t *list, const char *name)
{
    buffer_format(list, "%s", list->count ? ", " : "");
    for (; *name; name++)
        buffer_format(list, "%c", lower_case(*name));
}

static bool is_in_lower_case(const char *word, const char *name)
{
    for (; *name && *word == lower_case(*name); name++)
        word++;
    return !*name && !*word;
}

static bool read_enum(const ProtobufCEnumDescriptor *type, tf_value value, int *number,
                      problem_t *problem)
{
    for (unsigned i = 0; value.type == TF_STRING && i < type->n_values; i++) {
        if (is_in_lower_case(value.string, type->values[i].name)) {
            *number = type->values[i].value;
            return true;
        }
    }
    buffer_t names = {0};
    for (unsigned i = 0; i < type->n_values; i++)
        append_lower_case(&names, type->values[i].name);
    problem_set(problem, "expected one of %s", (const char *)names.items);
    vector_free(&names);
    return false;
}

static bool read_number(ProtobufCType type, display_rule_t rule, tf_value value, void *place,
                        problem_t *problem)
{
    bool has_range = rule.least != 0 || rule.most != 0;
    double widest =
        type == PROTOBUF_C_TYPE_DOUBLE || type == PROTOBUF_C_TYPE_SINT64 ? 0x1p53 : INT32_MAX;
    double number = 0;
    if (!display_number(value, has_range ? rule.least : -widest, has_range ? rule.most : widest,
                        &number, problem))
        return false;
    if (type == PROTOBUF_C_TYPE_DOUBLE)
        *(double *)place = number;
    else if (type == PROTOBUF_C_TYPE_FLOAT)
        *(float *)place = (float)number;
    else if (number != (double)(int64_t)number)
        return problem_set(problem, "expected a whole number, not %.16g", number);
    else if (type == PROTOBUF_C_TYPE_SINT64)
        *(int64_t *)place = (int64_t)number;
    else
        *(int32_t *)place = (int32_t)number;
    return true;
}

static bool read_one(const display_reader_t *reader, const ProtobufCFieldDescriptor *field,
                     display_rule_t rule, tf_value value, void *place)
{
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        return read_text(reader, rule, value, place);
    case PROTOBUF_C_TYPE_FIXED32:
        return display_color(value, place, reader->problem);
    case PROTOBUF_C_TYPE_ENUM:
        return read_enum(field->descriptor, value, place, reader->problem);
    case PROTOBUF_C_TYPE_BOOL:
        *(protobuf_c_boolean *)place = value.type == TF_BOOLEAN && value.boolean;
        return value.type == TF_BOOLEAN || refuse_type(value, "true or false", reader->problem);
    case PROTOBUF_C_TYPE_MESSAGE:
        return read_message(reader, value,
                            *(void **)place = codec_new(field->descriptor, reader->arena));
    default:
        return read_number(field->type, rule, value, place, reader->problem);
    }
}

// Every repeated field holds strings or messages, which protobuf-c keeps as pointers.
static bool read_list(const display_reader_t *reader, const ProtobufCFieldDescriptor *field,
                      tf_value list, ProtobufCMessage *message)
{
    if (list.type != TF_TABLE)
        return refuse_type(list, "a list", reader->problem);
    size_t room = table_count(list),
           *count = (size_t *)((char *)message + field->quantifier_offset);
    if (room > LIMIT_CHOICES)
        return problem_set(reader->problem, "the list is over the limit of %d items",
                           LIMIT_CHOICES);
    void **items = arena_new(reader->arena, room, sizeof *items);
    *(void ***)((char *)message + field->offset) = items;
    *count = 0;
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(list, &cursor, &entry); ++*count) {
        if (entry.key.type != TF_INTEGER || entry.key.integer != (int64_t)*count + 1)
            return problem_set(reader->problem, "expected a list with no gaps and no names");
        if (!read_one(reader, field, (display_rule_t){0}, entry.value, &items[*count]))
            return problem_at(reader->problem, "item %zu", *count + 1);
    }
    return true;
}

// ---- Messages

static bool is_about(const display_rule_t *rule, const ProtobufCMessageDescriptor *type)
{
    return !rule->message || strcmp(rule->message, type->short_name) == 0;
}

static display_rule_t find_rule(const ProtobufCMessageDescriptor *type, const char *key)
{
    for (size_t i = 0; i < COUNT_OF(display_rules); i++)
        if (strcmp(display_rules[i].key, key) == 0 && is_about(&display_rules[i], type))
            return display_rules[i];
    return (display_rule_t){0};
}

static bool refuse_key(const ProtobufCMessageDescriptor *type, const char *key, problem_t *problem)
{
    buffer_t names = {0};
    for (size_t i = 0; i < COUNT_OF(display_rules); i++)
        if (display_rules[i].meaning == KEY_UNSENT && is_about(&display_rules[i], type))
            append_lower_case(&names, display_rules[i].key);
    for (unsigned i = 0; i < type->n_fields; i++)
        if (find_rule(type, type->fields[i].name).meaning < KEY_UNSENT)
            append_lower_case(&names, type->fields[i].name);
    problem_set(problem, "there is no key '%.100s'; it takes %s", key, (const char *)names.items);
    vector_free(&names);
    return false;
}

static bool read_entry(const display_reader_t *reader, tf_entry entry, ProtobufCMessage *message)
{
    const ProtobufCMessageDescriptor *type = message->descriptor;
    const char *key = entry.key.type == TF_STRING ? entry.key.string : "[...]";
    display_rule_t rule = find_rule(type, key);
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field_by_name(type, key);
    if (rule.meaning == KEY_ENGINES || (!field && rule.meaning != KEY_UNSENT))
        return refuse_key(type, key, reader->problem);
    bool read;
    if (rule.meaning == KEY_UNSENT)
        read = entry.value.type != TF_TABLE ||
               refuse_type(entry.value, "a string or a number", reader->problem);
    else if (entry.value.type == TF_BOOLEAN && !entry.value.boolean)
        read = true; // as in `icon = known and name`
    else if (field->label == PROTOBUF_C_LABEL_REPEATED)
        read = read_list(reader, field, entry.value, message);
    else
        read = read_one(reader, field, rule, entry.value, (char *)message + field->offset);
    return read || problem_at(reader->problem, "%s", key);
}

static bool read_message(const display_reader_t *reader, tf_value table, ProtobufCMessage *message)
{
    const ProtobufCMessageDescriptor *type = message->descriptor;
    if (type == &tf__panel_detail__row__descriptor) // which is just its cells
        return read_list(reader, type->fields, table, message);
    if (table.type != TF_TABLE) // a choice may be just its text
        return type == &tf__panel_detail__choice__descriptor ||
               refuse_type(table, "a table", reader->problem);
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(table, &cursor, &entry);)
        if (!read_entry(reader, entry, message) && reader->rules)
            return false;
    return true;
}

bool display_read(const rules_t *rules, tf_value table, ProtobufCMessage *message, arena_t *arena,
                  problem_t *problem)
{
    return read_message(&(display_reader_t){rules, arena, problem}, table, message);
}

void display_read_stored(tf_value table, ProtobufCMessage *message, arena_t *arena)
{
    problem_t ignored;
    ignored.text[0] = '\0';
    display_read(NULL, table, message, arena, &ignored);
}
