// The members of `self`, and of views.
#include "model/lua/api/api.h"
#include "model/lua/api/handle.h"
#include "model/lua/library/builtins.h"
#include "model/lua/sandbox/blame.h"
#include "model/lua/sandbox/readonly.h"
#include "model/world/value.h"

// The members that every object has. Their numbers follow those of state, so one number names
// either.
enum {
    MEMBER_ID = TF_LABEL + 1,
    MEMBER_X,
    MEMBER_Y,
    MEMBER_KIND,
    MEMBER_FIELD,
    MEMBER_HOLDER,
    MEMBER_SOLID,
    MEMBER_NAME,
    MEMBER_ONLINE,
    MEMBER_COUNT,
    NO_MEMBER = -1,
};

static void add_member(lua_State *lua, bound_t *bound, const char *name, int member)
{
    lua_pushstring(lua, name);
    map_put(&bound->members, (uintptr_t)lua_topointer(lua, -1), (uint64_t)member + 1);
    add_root(lua);
    word_t symbol = symbols_pin(bound->script->express, word_string(name, strlen(name)));
    map_put(&bound->members, symbol.bits, (uint64_t)member + 1);
}

void api_bind_members(lua_State *lua, bound_t *bound)
{
    static const char *const names[MEMBER_COUNT] = {
        [TF_SPRITE] = "sprite",     [TF_LABEL] = "label",      [MEMBER_ID] = "id",
        [MEMBER_X] = "x",           [MEMBER_Y] = "y",          [MEMBER_KIND] = "kind",
        [MEMBER_FIELD] = "field",   [MEMBER_SOLID] = "solid",  [MEMBER_NAME] = "name",
        [MEMBER_HOLDER] = "holder", [MEMBER_ONLINE] = "online"};
    for (int member = TF_SPRITE; member < MEMBER_COUNT; member++)
        add_member(lua, bound, names[member], member);
    for (size_t i = 0; bound->kind && i < bound->kind->property_count; i++)
        add_member(lua, bound, bound->kind->properties[i].name, (int)i);
}

// The key is the second argument.
static inline int find_member(native_call_t *call, const bound_t *bound)
{
    int member = (int)map_get(&bound->members, call_to_interned(call, 2)) - 1;
    tf_value key;
    if (member == NO_MEMBER && bound->kind && call_to_scalar(call, 2, &key) &&
        key.size > LONGEST_INTERNED) // Lua may keep several copies of such a string
        return kind_find_property(bound->kind, key.string);
    return member;
}

static void push_about(native_call_t *call, const tf_about *about, int member)
{
    switch (member) {
    case MEMBER_ID:
        return call_push_integer(call, (int64_t)about->id);
    case MEMBER_X:
        return call_push_integer(call, about->x);
    case MEMBER_Y:
        return call_push_integer(call, about->y);
    case MEMBER_KIND:
        return call_push_text(call, about->kind);
    case MEMBER_FIELD:
        return call_push_integer(call, (int64_t)about->field);
    case MEMBER_HOLDER:
        return about->holder ? call_push_integer(call, (int64_t)about->holder)
                             : call_push_nil(call);
    case MEMBER_SOLID:
        return call_push_boolean(call, about->solid);
    case MEMBER_NAME:
        return call_push_text(call, about->name);
    case MEMBER_ONLINE:
        return call_push_boolean(call, about->online);
    default:
        return call_push_nil(call);
    }
}

// ---- Tables in state

static int refuse_change(lua_State *lua)
{
    sandbox_stop(lua, "cannot set %s: a table read from state in gather is read-only; %s",
                 readonly_refused_key(lua),
                 sandbox_of(lua)->stage == STAGE_GATHER
                     ? "return a plan and change it in update, or change a tf.copy of it"
                     : "read it from self again in update, or change a tf.copy of it");
}

static int64_t table_key(tf_id id, int property)
{
    return (int64_t)(id * (TF_LABEL + 1)) + property;
}

static void note_draft(native_call_t *call, int property)
{
    script_t *script = call_script(call);
    script->drafts |= UINT64_C(1) << property;
    if (!call->lua)
        return;
    lua_Debug frame;
    script->drafted_at[property] = blame_caller(call->lua, &frame)
                                       ? (source_line_t){frame.source + 1, frame.currentline}
                                       : (source_line_t){"game.lua", 1};
}

// Stores the table on top, or says why not.
static bool store_table(native_call_t *call, int property, problem_t *problem)
{
    script_t *script = call_script(call);
    arena_reset(&script->scratch);
    tf_value table;
    if (!call_to_stored(call, -1, &script->scratch, &table, problem))
        return problem_at(problem, "self.%s", script->bound->kind->properties[property].name);
    if (!value_equal(table, tf_get(script->self, (unsigned)property)))
        tf_set(script->act, (unsigned)property, table);
    script->sandbox.budget -= table.size;
    return true;
}

void api_store_drafts(native_call_t *call)
{
    script_t *script = call_script(call);
    for (; script->drafts; script->drafts &= script->drafts - 1) {
        int property = __builtin_ctzll(script->drafts);
        call_push_cached(call, table_key(script->self->id, property));
        problem_t problem;
        if (!store_table(call, property, &problem))
            sandbox_stop(call_lua(call), "%s:%d: %s", script->drafted_at[property].file,
                         script->drafted_at[property].line, problem.text);
        call_pop(call);
    }
}

// An ordinary table becomes the draft, so that later changes to it count. A read-only one is stored
// at once, so that the next read gives a copy that can be changed.
static void write_table(native_call_t *call, int property)
{
    script_t *script = call_script(call);
    problem_t problem;
    call_push_copy(call, 3);
    if (call_is_readonly(call, 3)) {
        if (!store_table(call, property, &problem))
            sandbox_stop(call_lua(call), "%s", problem.text);
        script->drafts &= ~(UINT64_C(1) << property);
        call_push_nil(call);
    } else {
        note_draft(call, property);
    }
    call_set_cached(call, table_key(script->self->id, property));
}

// ---- self

static void push_own_state(native_call_t *call, script_t *script, int property)
{
    tf_value value = tf_get(script->self, (unsigned)property);
    if (value.type != TF_TABLE)
        return call_push_scalar(call, value);
    bool is_draft = script->sandbox.stage == STAGE_UPDATE;
    if (is_draft && !(script->drafts >> property & 1))
        note_draft(call, property);
    handle_push_table(call, table_key(script->self->id, property), value,
                      is_draft ? NULL : refuse_change);
}

static int read_self(native_call_t *call)
{
    script_t *script = call_script(call);
    int member = find_member(call, script->bound);
    if (member == MEMBER_X) {
        call_push_integer(call, script->self->x);
    } else if (member == MEMBER_Y) {
        call_push_integer(call, script->self->y);
    } else if (member == MEMBER_ID) {
        call_push_integer(call, (int64_t)script->self->id);
    } else if (member != NO_MEMBER && member <= TF_LABEL) {
        push_own_state(call, script, member);
    } else {
        tf_about about = tf_about_self(script->self);
        push_about(call, &about, member);
    }
    return 1;
}

static _Noreturn void refuse_write(native_call_t *call, int member)
{
    const script_t *script = call_script(call);
    const char *key = readonly_refused_key(call_lua(call));
    if (script->sandbox.stage != STAGE_UPDATE)
        sandbox_stop(call_lua(call),
                     "cannot set %s in gather, which changes nothing; return a plan, and set "
                     "it in update",
                     key);
    problem_t problem;
    if (member == NO_MEMBER && strcmp(key, "'seen_by'") == 0 &&
        !kind_refuse_name(script->bound->kind, "seen_by", &problem))
        sandbox_stop(call_lua(call), "%s", problem.text);
    if (member == NO_MEMBER)
        sandbox_stop(call_lua(call),
                     "kind '%s' has no state %s; declare it, with a default, in the kind's "
                     "state",
                     script->bound->kind->name, key);
    sandbox_stop(call_lua(call), "cannot set %s, which the engine keeps%s", key,
                 member == MEMBER_X || member == MEMBER_Y ? "; use act:move or act:teleport"
                 : member == MEMBER_FIELD                 ? "; use act:teleport"
                 : member == MEMBER_HOLDER                ? "; use act:enter"
                 : member == MEMBER_SOLID                 ? "; use act:set_solid"
                                                          : "; declare state of another name");
}

static int write_self(native_call_t *call)
{
    script_t *script = call_script(call);
    int member = find_member(call, script->bound);
    if (script->sandbox.stage != STAGE_UPDATE || member == NO_MEMBER || member > TF_LABEL)
        refuse_write(call, member);
    tf_value value;
    if (!call_to_scalar(call, 3, &value)) {
        if (!call_is_table(call, 3))
            sandbox_stop(call_lua(call), "cannot set %s to %s",
                         readonly_refused_key(call_lua(call)),
                         lua_isfunction(call_lua(call), 3)
                             ? "a function; store a name, and look it up"
                             : "self, a view or a message; store an id, or tf.copy(message)");
        if (tf_get(script->self, (unsigned)member).type == TF_TABLE) {
            write_table(call, member);
            return 0;
        }
    }
    call_charge_bytes(call, value.size);
    if (!tf_set(script->act, (unsigned)member, value))
        handle_check_turn(call);
    return 0;
}

// Pushes a table of the state of the first argument.
static int list_state(native_call_t *call, const kind_t *kind)
{
    call_push_table(call, 0);
    for (size_t i = 0; kind && i < kind->property_count; i++) {
        call_charge(call, COST_CALL);
        call_get_field(call, 1, kind->properties[i].name);
        call_set_field(call, kind->properties[i].name);
    }
    return 1;
}

static int list_self(native_call_t *call)
{
    return list_state(call, call_script(call)->bound->kind);
}

void api_open_self(lua_State *lua)
{
    static const native_entry_t metamethods[] = {
        {"__index", read_self}, {"__newindex", write_self}, {BUILTINS_ENTRIES, list_self}, {0}};
    handle_create(lua, KEPT_SELF, metamethods);
    lua_pop(lua, 1);
}

// ---- Views

static const bound_t *enter_view(native_call_t *call, const tf_object *object)
{
    const script_t *script = call_script(call);
    if (script->sandbox.stage != STAGE_GATHER)
        sandbox_stop(call_lua(call),
                     "another object can be read in gather only; put what update needs in "
                     "the plan, such as its id, and not the view");
    uint32_t kind = turn_kind_of(script->turn, object);
    return &script->kinds[kind == NO_KIND ? script->kind_count : kind];
}

int api_read_view(native_call_t *call)
{
    const script_t *script = call_script(call);
    const tf_object *object = call_to_userdata(call, 1);
    int member = find_member(call, enter_view(call, object));
    if (member == NO_MEMBER || member > TF_LABEL) {
        tf_about about = tf_describe(script->world, object);
        push_about(call, &about, member);
        return 1;
    }
    tf_value value = turn_value(script->turn, object, (unsigned)member);
    if (value.type == TF_TABLE)
        handle_push_table(call, table_key(tf_describe(script->world, object).id, member), value,
                          refuse_change);
    else
        call_push_scalar(call, value);
    return 1;
}

int api_write_view(native_call_t *call)
{
    sandbox_stop(call_lua(call),
                 "cannot set %s of another object; send it a message with act:send in update, "
                 "and let it change itself",
                 readonly_refused_key(call_lua(call)));
}

int api_list_view(native_call_t *call)
{
    return list_state(call, enter_view(call, call_to_userdata(call, 1))->kind);
}
