#include "model/game/look_keys.h"

#include "model/world/display/state.h"
#include "model/world/display/table.h"
#include "model/world/table.h"
#include "schema/limits.h"

static const struct {
    const char *name;
    tf_type type;
    double most; // of a number
} look_state[LOOK_BAR_VALUE] = {
    [LOOK_WEARS] = {"wears", TF_TABLE, 0},  [LOOK_LIGHT] = {"light", TF_FLOAT, LIMIT_LIGHT},
    [LOOK_TINT] = {"tint", TF_STRING, 0},   [LOOK_OPACITY] = {"opacity", TF_FLOAT, 1},
    [LOOK_FLIP] = {"flip", TF_BOOLEAN, 0},  [LOOK_DARKNESS] = {"darkness", TF_FLOAT, 1},
    [LOOK_MUSIC] = {"music", TF_STRING, 0}, [LOOK_AMBIENCE] = {"ambience", TF_STRING, 0},
};

static bool declare_part(look_part_t part, tf_value value, names_t state, named_reader_t *declare,
                         void *context, problem_t *problem)
{
    const char *name = look_state[part].name;
    double number = 0;
    if (look_state[part].type == TF_FLOAT) {
        if (!display_number(value, 0, look_state[part].most, &number, problem))
            return false;
        if (names_find(state, name) < 0) // otherwise the kind has chosen integers or floats
            value = tf_float(number);
    } else if (value.type != look_state[part].type) {
        return problem_set(problem, "expected %s, not %s", value_type_name(look_state[part].type),
                           value_type_name(value.type));
    }
    return declare(context, name, value, problem);
}

bool look_keys_declare(const look_keys_t *keys, names_t state, named_reader_t *declare,
                       void *context, problem_t *problem)
{
    for (look_part_t part = 0; part < LOOK_BAR_VALUE; part++)
        if (keys->initial[part].type != TF_NIL &&
            !declare_part(part, keys->initial[part], state, declare, context, problem))
            return problem_at(problem, "%s", look_state[part].name);
    return true;
}

// Returns the property's index, or -1.
static int use_state(kind_t *kind, look_part_t part, const char *name, problem_t *problem)
{
    int index =
        names_require(NAMES(kind->properties, kind->property_count), "state", name, problem);
    if (index < 0)
        return index;
    kind->look.state[part] = (uint8_t)(index + 1);
    if (part < LOOK_DARKNESS || part > LOOK_AMBIENCE)
        kind->look.drawn_state |= UINT64_C(1) << index;
    return index;
}

static bool use_number(kind_t *kind, look_part_t part, const char *name, problem_t *problem)
{
    int index = use_state(kind, part, name, problem);
    if (index < 0)
        return false;
    tf_type type = kind->properties[index].initial.type;
    return type == TF_INTEGER || type == TF_FLOAT ||
           problem_set(problem, "'%s' holds %s, not a number", name, value_type_name(type));
}

static bool read_bar(kind_t *kind, tf_value table, problem_t *problem)
{
    kind_look_t *look = &kind->look;
    const char *value = NULL;
    tf_value most = tf_nil(), color = tf_string("");
    const key_spec_t keys[] = {{"value", .text = &value},
                               {"max", .any = &most},
                               {"color", .any = &color},
                               {"hide_full", .flag = &look->hides_full_bar}};
    if (!keys_take(table, keys, COUNT_OF(keys), problem))
        return false;
    if (!value || most.type == TF_NIL)
        return problem_set(problem,
                           "it needs a value and a max, as in { value = \"hp\", max = 10 }");
    if (!use_number(kind, LOOK_BAR_VALUE, value, problem))
        return problem_at(problem, "value");
    if (most.type == TF_STRING ? !use_number(kind, LOOK_BAR_MAX, most.string, problem)
                               : !display_number(most, 0, 0x1p53, &look->bar_max, problem))
        return problem_at(problem, "max");
    return display_color(color, &look->bar_color, problem) || problem_at(problem, "color");
}

bool look_keys_apply(const look_keys_t *keys, const rules_t *rules, kind_t *kind, Tf__Kind *sent,
                     problem_t *problem)
{
    for (look_part_t part = 0; part < LOOK_BAR_VALUE; part++) {
        if (keys->initial[part].type == TF_NIL)
            continue;
        int index = use_state(kind, part, look_state[part].name, problem);
        if (index < 0 ||
            !display_accepts_value(rules, kind, (unsigned)index, keys->initial[part], problem))
            return false;
    }
    if (keys->bar.type != TF_NIL && !read_bar(kind, keys->bar, problem))
        return problem_at(problem, "bar");
    if (keys->light_color.type != TF_NIL &&
        !display_color(keys->light_color, &kind->look.light_color, problem))
        return problem_at(problem, "light_color");
    bool clickable = true;
    if (keys->clickable.type != TF_NIL &&
        !key_take(keys->clickable, &(key_spec_t){.flag = &clickable}, problem))
        return problem_at(problem, "clickable");
    sent->click_through = !clickable;
    // A pace of 0 leaves it to the client, which then cannot predict.
    sent->pace = keys->pace == NO_PACE ? 0 : (uint32_t)keys->pace;
    sent->predicted_pace = keys->predict ? sent->pace : 0;
    kind->look.is_predicted = sent->predicted_pace;
    return !keys->predict || keys->pace != NO_PACE ||
           problem_set(problem, "predict needs a pace: the ticks from one step to the next");
}
