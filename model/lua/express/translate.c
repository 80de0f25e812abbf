// From Lua's instructions to steps.
//
// Upvalues from load time never change, and nor do the tables that they lead to, so `math.floor` or
// `grid.steps.up` becomes a constant. A constant that Lua would first load into a temporary
// register goes straight into the step that uses it.
#include "model/lua/express/import.h"
#include "model/lua/express/steps.h"
#include "model/lua/express/stored.h"
#include "model/lua/express/symbols.h"
#include "model/lua/sandbox/instruction.h"

enum { LONGEST_FUNCTION = 20000 }; // instructions, which may all run without a pause
enum { FIRST_ARITHMETIC_EVENT = 6, NO_TARGET = -1 };

typedef struct {
    step_t step;
    int target; // an instruction
} unlinked_step_t;

typedef struct {
    express_t *express;
    const routine_t *routine;
    const prototype_t *function;
    size_t file;
    int pc;
    bool *is_target;    // by instruction
    size_t *first_step; // by instruction
    size_t block_start; // the last step that a jump leads to, or past it
    VECTOR(unlinked_step_t) steps;
} translator_t;

static instruction_t instruction_at(const translator_t *translator, int pc)
{
    return instruction_decode(translator->function->code[pc]);
}

// ---- Operands

static operand_t in_register(int index)
{
    return (operand_t){UINTPTR_MAX, (uintptr_t)index * sizeof(word_t)};
}

static operand_t fixed(const translator_t *translator, word_t word)
{
    return (operand_t){0, (uintptr_t)arena_copy(&translator->express->arena, &word, sizeof word)};
}

static const word_t *constant_of(operand_t operand)
{
    return operand.register_mask ? NULL : (const word_t *)operand.offset;
}

static operand_t constant(const translator_t *translator, int index)
{
    word_t word = word_of_scalar(translator->function->constants[index]);
    return fixed(translator, word_is_string(word) ? symbols_pin(translator->express, word) : word);
}

static unlinked_step_t *emit(translator_t *translator, int a, step_t step)
{
    const prototype_t *function = translator->function;
    step.a = (uint16_t)(a * sizeof(word_t));
    step.frame_size = (uint8_t)(function->register_count + 1); // with a spare
    step.position = position_make(translator->file, function->lines[translator->pc]);
    vector_push(&translator->steps, (unlinked_step_t){step, NO_TARGET});
    return &translator->steps.items[translator->steps.count - 1];
}

// The last step, if it is of that sort and the only way to the next.
static step_t *last_step(const translator_t *translator, step_function_t *run)
{
    if (translator->steps.count <= translator->block_start)
        return NULL;
    step_t *last = &translator->steps.items[translator->steps.count - 1].step;
    return last->run == run ? last : NULL;
}

// For a register that the instruction uses up. If the last step only filled it, that step goes.
static operand_t consume(translator_t *translator, int index)
{
    size_t offset = (size_t)index * sizeof(word_t);
    if (index < translator->function->local_counts[translator->pc])
        return in_register(index);
    step_t *last = last_step(translator, step_copy);
    if (last && last->a == offset) {
        translator->steps.count--;
        return last->b;
    }
    last = last_step(translator, step_copy_two);
    if (last && last->a + sizeof(word_t) == offset) {
        last->run = step_copy;
        return last->c;
    }
    return in_register(index);
}

// ---- Steps

static void emit_copy(translator_t *translator, int a, operand_t source)
{
    step_t *last = last_step(translator, step_copy);
    if (last && last->a + sizeof(word_t) == (size_t)a * sizeof(word_t)) {
        last->run = step_copy_two;
        last->c = source;
    } else {
        emit(translator, a, (step_t){step_copy, .b = source});
    }
}

static void emit_get(translator_t *translator, int a, operand_t object, operand_t key)
{
    const word_t *table = constant_of(object), *name = constant_of(key);
    if (table && name && table->tag == WORD_TABLE && word_size(*name) <= LONGEST_INTERNED) {
        word_t value = word_table_get(translator->express, table->table, *name);
        if (value.tag != WORD_NIL || !table->table->metatable)
            return emit_copy(translator, a, fixed(translator, value));
    }
    if (name && name->tag & TAG_INTERNED)
        emit(translator, a, (step_t){step_get_named, object, .name = *name});
    else
        emit(translator, a, (step_t){step_get, object, .c = key});
}

static void emit_set(translator_t *translator, int a, operand_t key, operand_t value)
{
    const word_t *name = constant_of(key);
    if (name && name->tag & TAG_INTERNED)
        emit(translator, a, (step_t){step_set_named, value, .name = *name});
    else
        emit(translator, a, (step_t){step_set, key, .c = value});
}

// The value of an upvalue, which is fetched into register `a` unless it is a constant.
static operand_t fetch_upvalue(translator_t *translator, int a, int index)
{
    const word_t *value = translator->routine->constants[index];
    if (value)
        return fixed(translator, *value);
    emit(translator, a, (step_t){step_get_upvalue, .index = (uint32_t)index});
    return in_register(a);
}

// The instruction after an operation calls its metamethod, and so has its operands as they were
// written, where the compiler may have swapped or negated them.
static void emit_arithmetic(translator_t *translator, instruction_t in, instruction_t written)
{
    static step_function_t *const quick[LUA_OPSHR + 1] = {
        [LUA_OPADD] = step_add,    [LUA_OPSUB] = step_subtract,  [LUA_OPMUL] = step_multiply,
        [LUA_OPDIV] = step_divide, [LUA_OPIDIV] = step_quotient, [LUA_OPMOD] = step_remainder};
    int operation = written.c - FIRST_ARITHMETIC_EVENT;
    operand_t second = written.op == OP_MMBINI   ? fixed(translator, word_integer(written.signed_b))
                       : written.op == OP_MMBINK ? constant(translator, written.b)
                                                 : consume(translator, written.b);
    operand_t first = consume(translator, written.a);
    bool is_swapped = written.op != OP_MMBIN && written.k;
    step_t step = {quick[operation] ?: step_calculate, is_swapped ? second : first,
                   .c = is_swapped ? first : second, .operation = (uint8_t)operation};
    if (in.op == OP_ADDI && !in.signed_c)
        step.run = step_add; // Lua's -0.0 - 0 is -0.0 + 0, which has no sign
    emit(translator, in.a, step);
}

static void emit_unary(translator_t *translator, instruction_t in, uint8_t operation)
{
    operand_t b = consume(translator, in.b);
    emit(translator, in.a, (step_t){step_calculate, b, .c = b, .operation = operation});
}

static void emit_jump(translator_t *translator, int a, step_t step, int target)
{
    if (target <= translator->pc) {
        step.cost = (uint32_t)(translator->pc - target) + 2;
        step.run = step.run == step_jump ? step_jump_back : step.run;
    }
    emit(translator, a, step)->target = target;
}

static step_t make_test(translator_t *translator, instruction_t in)
{
    if (in.op == OP_TEST)
        return (step_t){step_if_true, .b = in_register(in.a)};
    if (in.op == OP_TESTSET)
        return (step_t){step_if_true_copy, .b = in_register(in.b)};
    word_t immediate = in.c ? word_float(in.signed_b) : word_integer(in.signed_b);
    operand_t right = in.op <= OP_LE    ? consume(translator, in.b)
                      : in.op == OP_EQK ? constant(translator, in.b)
                                        : fixed(translator, immediate);
    operand_t left = consume(translator, in.a);
    bool is_strict = in.op == OP_LT || in.op == OP_LTI || in.op == OP_GTI;
    step_function_t *run = in.op == OP_EQ || in.op == OP_EQK || in.op == OP_EQI ? step_if_equal
                           : is_strict                                          ? step_if_less
                                                                                : step_if_at_most;
    return in.op >= OP_GTI ? (step_t){run, right, .c = left} : (step_t){run, left, .c = right};
}

// A test and the jump after it make one step. A jump backwards must charge, so it stays a step of
// its own, which the test skips when it fails.
static void emit_test(translator_t *translator, instruction_t in, int target)
{
    step_t test = make_test(translator, in);
    bool is_backwards = target <= translator->pc;
    test.expected = in.k != is_backwards;
    if (is_backwards && in.op == OP_TESTSET)
        test.run = step_if_true;
    emit(translator, in.a, test)->target = is_backwards ? translator->pc + 2 : target;
    if (!is_backwards)
        return;
    if (in.op == OP_TESTSET)
        emit_copy(translator, in.a, test.b);
    emit_jump(translator, 0, (step_t){.run = step_jump}, target);
}

static void emit_iteration(translator_t *translator, instruction_t in, int body)
{
    int16_t wanted = (int16_t)in.c;
    emit_jump(translator, in.a, (step_t){step_iterate, .wanted = wanted}, body);
    emit(translator, in.a + LOOP_STATE, (step_t){step_call, .count = 2, .wanted = wanted});
    emit_jump(translator, in.a, (step_t){.run = step_iterate_on}, body);
}

static void emit_close(translator_t *translator, int a)
{
    if (translator->function->child_count)
        emit(translator, a, (step_t){.run = step_close});
}

static void emit_return(translator_t *translator, int a, int count)
{
    if (count == 1)
        emit(translator, a, (step_t){step_return_one, .b = consume(translator, a)});
    else
        emit(translator, a, (step_t){step_return, .count = (int16_t)count});
}

static routine_t *make_child(const translator_t *translator, const prototype_t *child)
{
    arena_t *arena = &translator->express->arena;
    routine_t *routine = arena_new(arena, 1, sizeof *routine);
    routine->prototype = child;
    routine->constants = arena_new(arena, child->upvalue_count, sizeof(word_t *));
    for (size_t i = 0; i < child->upvalue_count; i++)
        if (!child->upvalues[i].is_register)
            routine->constants[i] = translator->routine->constants[child->upvalues[i].index];
    return routine;
}

// Operand c, whose high bits are in the next instruction if k is set.
static uint32_t wide_c(const translator_t *translator, instruction_t in)
{
    return (uint32_t)(in.c + (in.k ? instruction_at(translator, translator->pc + 1).ax << 8 : 0));
}

static void emit_table_access(translator_t *translator, instruction_t in)
{
    bool sets = in.op >= OP_SETTABUP;
    operand_t value = !sets  ? (operand_t){0}
                      : in.k ? constant(translator, in.c)
                             : consume(translator, in.c);
    int index = sets ? in.b : in.c;
    operand_t key = in.op == OP_GETTABLE || in.op == OP_SETTABLE ? consume(translator, index)
                    : in.op == OP_GETI || in.op == OP_SETI ? fixed(translator, word_integer(index))
                                                           : constant(translator, index);
    if (in.op == OP_SETTABUP) {
        int spare = translator->function->register_count;
        operand_t table = fetch_upvalue(translator, spare, in.a);
        if (constant_of(table))
            emit_copy(translator, spare, table);
        emit_set(translator, spare, key, value);
    } else if (sets) {
        emit_set(translator, in.a, key, value);
    } else if (in.op == OP_GETTABUP) {
        emit_get(translator, in.a, fetch_upvalue(translator, in.a, in.b), key);
    } else {
        emit_get(translator, in.a, consume(translator, in.b), key);
    }
}

// Past 256 constants, the name comes in a register.
static void emit_method(translator_t *translator, instruction_t in)
{
    const word_t *name = constant_of(in.k ? constant(translator, in.c) : consume(translator, in.c));
    if (name)
        emit(translator, in.a, (step_t){step_get_method, consume(translator, in.b), .name = *name});
    else
        emit(translator, 0, (step_t){.run = step_give_up});
}

// Where an instruction may go other than to the next, or NO_TARGET.
static int target_of(instruction_t in, int pc)
{
    switch (in.op) {
    case OP_JMP:
        return pc + 1 + in.jump;
    case OP_LFALSESKIP:
        return pc + 2;
    case OP_FORPREP:
        return pc + 2 + in.bx;
    case OP_TFORPREP:
        return pc + 1 + in.bx;
    case OP_FORLOOP:
    case OP_TFORLOOP:
        return pc + 1 - in.bx;
    default:
        return in.op >= OP_EQ && in.op <= OP_TESTSET ? pc + 2 : NO_TARGET;
    }
}

// Returns whether it has also dealt with the next instruction.
static bool emit_pair(translator_t *translator, instruction_t in)
{
    bool is_arithmetic = in.op >= OP_ADDI && in.op <= OP_SHR;
    bool is_test = in.op >= OP_EQ && in.op <= OP_TESTSET;
    if (!is_arithmetic && !is_test && in.op != OP_TFORCALL)
        return false;
    int pc = translator->pc + 1;
    instruction_t next = instruction_at(translator, pc);
    if (is_arithmetic)
        emit_arithmetic(translator, in, next);
    else if (is_test)
        emit_test(translator, in, target_of(next, pc));
    else
        emit_iteration(translator, in, target_of(next, pc));
    return true;
}

static void emit_single(translator_t *translator, instruction_t in)
{
    int target = target_of(in, translator->pc);
    int16_t count = (int16_t)(in.b - 1), wanted = (int16_t)(in.c - 1);
    switch (in.op) {
    case OP_MOVE:
        return emit_copy(translator, in.a, in_register(in.b));
    case OP_LOADI:
        return emit_copy(translator, in.a, fixed(translator, word_integer(in.signed_bx)));
    case OP_LOADF:
        return emit_copy(translator, in.a, fixed(translator, word_float(in.signed_bx)));
    case OP_LOADK:
        return emit_copy(translator, in.a, constant(translator, in.bx));
    case OP_LOADFALSE:
    case OP_LOADTRUE:
        return emit_copy(translator, in.a, fixed(translator, word_boolean(in.op == OP_LOADTRUE)));
    case OP_LFALSESKIP:
        emit_copy(translator, in.a, fixed(translator, word_boolean(false)));
        return emit_jump(translator, 0, (step_t){.run = step_jump}, target);
    case OP_LOADNIL:
        if (!in.b)
            return emit_copy(translator, in.a, fixed(translator, word_nil()));
        return (void)emit(translator, in.a, (step_t){step_clear, .count = (int16_t)(in.b + 1)});
    case OP_GETUPVAL: {
        operand_t value = fetch_upvalue(translator, in.a, in.b);
        return constant_of(value) ? emit_copy(translator, in.a, value) : (void)0;
    }
    case OP_SETUPVAL: // one from load time is refused at load
        return (void)emit(translator, in.a, (step_t){step_set_upvalue, .index = (uint32_t)in.b});
    case OP_GETTABUP ... OP_SETFIELD:
        return emit_table_access(translator, in);
    case OP_NEWTABLE: {
        int16_t entries = (int16_t)(!in.b ? 0 : in.b < 12 ? 1 << (in.b - 1) : 1024);
        step_t step = {step_new_table, .index = wide_c(translator, in), .count = entries};
        return (void)emit(translator, in.a, step);
    }
    case OP_SETLIST: {
        step_t step = {step_set_list, .index = wide_c(translator, in),
                       .count = (int16_t)(in.b ?: ALL)};
        return (void)emit(translator, in.a, step);
    }
    case OP_SELF:
        return emit_method(translator, in);
    case OP_UNM:
        return emit_unary(translator, in, LUA_OPUNM);
    case OP_BNOT:
        return emit_unary(translator, in, LUA_OPBNOT);
    case OP_NOT:
        return (void)emit(translator, in.a, (step_t){step_not, .b = consume(translator, in.b)});
    case OP_LEN:
        return (void)emit(translator, in.a, (step_t){step_length, .b = consume(translator, in.b)});
    case OP_CONCAT:
        return (void)emit(translator, in.a, (step_t){step_concat, .count = (int16_t)in.b});
    case OP_CLOSE:
        return emit_close(translator, in.a);
    case OP_JMP:
        return emit_jump(translator, 0, (step_t){.run = step_jump}, target);
    case OP_CALL:
        return (void)emit(translator, in.a, (step_t){step_call, .count = count, .wanted = wanted});
    case OP_TAILCALL: // a return of all its results follows
        return (void)emit(translator, in.a, (step_t){step_call, .count = count, .wanted = ALL});
    case OP_RETURN:
        emit_close(translator, 0);
        return emit_return(translator, in.a, count);
    case OP_RETURN0:
    case OP_RETURN1:
        return emit_return(translator, in.a, in.op == OP_RETURN1);
    case OP_FORPREP:
        return emit_jump(translator, in.a, (step_t){.run = step_begin_count}, target);
    case OP_FORLOOP:
        return emit_jump(translator, in.a, (step_t){.run = step_count_on}, target);
    case OP_TFORPREP:
        return emit_jump(translator, in.a, (step_t){.run = step_begin_iteration}, target);
    case OP_CLOSURE: {
        routine_t *child = make_child(translator, &translator->function->children[in.bx]);
        return (void)emit(translator, in.a, (step_t){step_new_closure, .routine = child});
    }
    case OP_VARARG:
        return (void)emit(translator, in.a, (step_t){step_varargs, .wanted = wanted});
    case OP_VARARGPREP:
    case OP_EXTRAARG:
        return;
    default:
        return (void)emit(translator, 0, (step_t){.run = step_give_up});
    }
}

static size_t find_file(express_t *express, const char *source)
{
    size_t file = 0;
    while (file < express->file_count && strcmp(express->files[file], source + 1) != 0)
        file++;
    if (file == express->file_count && file < POSITION_FILES)
        express->files[express->file_count++] = source + 1;
    return file;
}

static void emit_all(translator_t *translator)
{
    int size = (int)translator->function->size;
    for (int pc = 0; pc < size; pc++) {
        int target = target_of(instruction_at(translator, pc), pc);
        if (target != NO_TARGET)
            translator->is_target[target] = true;
    }
    for (int pc = 0; pc < size; pc++) {
        translator->pc = pc;
        translator->first_step[pc] = translator->steps.count;
        if (translator->is_target[pc])
            translator->block_start = translator->steps.count;
        instruction_t in = instruction_at(translator, pc);
        if (emit_pair(translator, in))
            pc++;
        else
            emit_single(translator, in);
    }
}

static step_t *link_steps(const translator_t *translator)
{
    size_t count = translator->steps.count;
    uintptr_t room = (uintptr_t)arena_new(&translator->express->arena, count + 1, sizeof(step_t));
    step_t *steps = (step_t *)(room + -room % sizeof(step_t)); // each in one cache line
    for (size_t i = 0; i < count; i++) {
        const unlinked_step_t *unlinked = &translator->steps.items[i];
        steps[i] = unlinked->step;
        if (unlinked->target != NO_TARGET)
            steps[i].target = &steps[translator->first_step[unlinked->target]];
    }
    return steps;
}

void translate(express_t *express, routine_t *routine)
{
    const prototype_t *function = routine->prototype;
    express_require(express,
                    function->size <= LONGEST_FUNCTION && function->register_count < UINT8_MAX);
    translator_t translator = {
        .express = express,
        .routine = routine,
        .function = function,
        .file = find_file(express, function->source),
        .is_target = arena_new(&express->pool.arena, function->size + 1, sizeof(bool)),
        .first_step = arena_new(&express->pool.arena, function->size + 1, sizeof(size_t))};
    emit_all(&translator);
    routine->steps = link_steps(&translator);
    routine->parameter_count = function->parameter_count;
    routine->is_vararg = function->is_vararg;
    routine->cost = (int)function->size;
    vector_free(&translator.steps);
}
