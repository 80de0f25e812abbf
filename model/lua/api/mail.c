// The inbox and its messages.
#include "model/lua/api/api.h"
#include "model/lua/api/handle.h"
#include "model/lua/library/builtins.h"
#include "model/lua/sandbox/readonly.h"
#include "model/world/value.h"
#include "schema/limits.h"

// A message's handle holds its place in the inbox, and not its address: whether two equal messages
// share memory is no part of the world, and must not show.
enum { IS_MESSAGE = 1, IS_RETURNED = 2, FLAG_BITS = 2 };

static void push_handle(native_call_t *call, uintptr_t handle)
{
    call_push_light(call, (void *)handle);
}

static const tf_message *message_of(native_call_t *call, uintptr_t handle)
{
    const tf_message *message = turn_inbox(call_script(call)->turn).messages[handle >> FLAG_BITS];
    return handle & IS_RETURNED ? tf_message_returned(message) : message;
}

const tf_message *api_to_message(native_call_t *call, int index)
{
    const void *handle = call_to_userdata(call, index);
    return handle_is_message(handle) ? message_of(call, (uintptr_t)handle) : NULL;
}

static int refuse_change(lua_State *lua)
{
    sandbox_stop(lua,
                 "cannot set %s: a message is read-only, since others may hold it too; change "
                 "a tf.copy of it",
                 readonly_refused_key(lua));
}

static bool is_word(tf_value key, const char *word)
{
    return key.type == TF_STRING && key.size == strlen(word) &&
           memcmp(key.string, word, strlen(word)) == 0;
}

static bool push_from_body(native_call_t *call, uintptr_t handle, tf_value body, tf_value key)
{
    size_t cursor = 0;
    for (tf_entry entry; tf_table_next(body, &cursor, &entry);) {
        call_charge(call, 1);
        if (!value_equal(entry.key, key))
            continue;
        if (entry.value.type == TF_TABLE)
            handle_push_table(call, -(int64_t)(handle * (LIMIT_VALUE_SIZE + 1) + cursor),
                              entry.value, refuse_change);
        else
            call_push_scalar(call, entry.value);
        return true;
    }
    return false;
}

static int read_handle(native_call_t *call)
{
    const void *pointer = call_to_userdata(call, 1);
    if (!handle_is_message(pointer))
        return api_read_view(call);
    uintptr_t handle = (uintptr_t)pointer;
    const tf_message *message = message_of(call, handle);
    tf_value key;
    call_to_scalar(call, 2, &key);
    if (is_word(key, "type"))
        call_push_text(call, tf_message_type(message));
    else if (is_word(key, "sender"))
        call_push_integer(call, (int64_t)tf_message_sender(message));
    else if (is_word(key, "message") && !(handle & IS_RETURNED) && tf_message_returned(message))
        push_handle(call, handle | IS_RETURNED);
    else if (!push_from_body(call, handle, tf_message_body(message), key))
        call_push_nil(call);
    return 1;
}

static int write_handle(native_call_t *call)
{
    return api_to_message(call, 1) ? refuse_change(call_lua(call)) : api_write_view(call);
}

static int list_handle(native_call_t *call)
{
    const tf_message *message = api_to_message(call, 1);
    if (!message)
        return api_list_view(call);
    tf_value body = tf_message_body(message);
    handle_push_table(call,
                      -(int64_t)((uintptr_t)call_to_userdata(call, 1) * (LIMIT_VALUE_SIZE + 1)),
                      body, refuse_change);
    call_open_table(call, -1);
    return 1;
}

static int measure_handle(native_call_t *call)
{
    list_handle(call);
    call_push_integer(call, call_raw_length(call, -1));
    return 1;
}

// ---- The inbox

static bool push_message(native_call_t *call, int64_t position)
{
    lua_Unsigned index = (lua_Unsigned)position - 1;
    if (index >= turn_inbox(call_script(call)->turn).count)
        return false;
    push_handle(call, index << FLAG_BITS | IS_MESSAGE);
    return true;
}

static int read_inbox(native_call_t *call)
{
    return push_message(call, call_to_integer(call, 2).integer);
}

static int step_inbox(native_call_t *call)
{
    int64_t position = luaL_intop(+, call_to_integer(call, 2).integer, 1);
    call_push_integer(call, position);
    return push_message(call, position) ? 2 : 0;
}

static int measure_inbox(native_call_t *call)
{
    call_push_integer(call, (int64_t)turn_inbox(call_script(call)->turn).count);
    return 1;
}

static int list_inbox(native_call_t *call)
{
    call_push_table(call, 0);
    for (int64_t position = 1; push_message(call, position); position++) {
        call_charge(call, COST_ENTRY);
        call_append(call, (size_t)position);
    }
    return 1;
}

static int write_inbox(native_call_t *call)
{
    sandbox_stop(call_lua(call), "the inbox is read-only; change a tf.copy of it");
}

void api_open_mail(lua_State *lua)
{
    static const native_entry_t of_inbox[] = {
        {"__index", read_inbox},     {"__newindex", write_inbox},    {"__len", measure_inbox},
        {BUILTINS_STEP, step_inbox}, {BUILTINS_ENTRIES, list_inbox}, {0}};
    static const native_entry_t of_handles[] = {{"__index", read_handle},
                                                {"__newindex", write_handle},
                                                {"__len", measure_handle},
                                                {BUILTINS_ENTRIES, list_handle},
                                                {0}};
    handle_create(lua, KEPT_INBOX, of_inbox);
    lua_pushlightuserdata(lua, NULL);
    lua_newtable(lua);
    import_set_natives(lua, of_handles);
    lua_setmetatable(lua, -2);
    lua_pop(lua, 2);
}
