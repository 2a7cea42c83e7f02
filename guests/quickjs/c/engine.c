// QuickJS, and the few things that the guest needs and its public API does not offer. They share one translation unit,
// so the compiler checks each use of QuickJS's private names. src/sys.rs declares these functions.
#include "edited-quickjs.c"

// QuickJS would poll every 10,000 jumps and calls: too seldom when each one is a slow builtin.
#define JUMPS_BETWEEN_POLLS 500

int tercet_turns_left = TURNS_BETWEEN_POLLS;
static JSContext *context;
static bool halted;

void tercet_turns_spent(void) {
    tercet_turns_left = TURNS_BETWEEN_POLLS;
    tercet_interrupt();
}

static int poll(void *engine, void *opaque) {
    context->interrupt_counter = halted ? 0 : JUMPS_BETWEEN_POLLS;
    tercet_interrupt();
    return halted;
}

size_t tercet_allocated_size(const void *pointer);

JSContext *tercet_new_context(void) {
    JSMallocFunctions allocator = def_malloc_funcs;
    // Without it, the collector would not see how much memory large values hold.
    allocator.js_malloc_usable_size = tercet_allocated_size;
    JSRuntime *runtime = JS_NewRuntime2(&allocator, NULL);
    context = JS_NewContext(runtime);
    JS_SetInterruptHandler(runtime, (JSInterruptHandler *)poll, NULL);
    return context;
}

// From now on, every call and jump throws an error that no `catch` or `finally` sees.
JSValue tercet_halt(void) {
    halted = true;
    context->interrupt_counter = 0;
    JS_ThrowInterrupted(context);
    return JS_EXCEPTION;
}

void tercet_seed(uint64_t state) {
    context->random_state = state;
}

size_t tercet_heap_size(void) {
    return context->rt->malloc_state.malloc_size;
}

// The line that the innermost function from `file` has reached; 0 if none is on the stack.
int tercet_current_line(JSAtom file) {
    for (JSStackFrame *frame = context->rt->current_stack_frame; frame; frame = frame->prev_frame) {
        if (!js_class_has_bytecode(JS_GetClassID(frame->cur_func))) continue;
        JSFunctionBytecode *code = JS_VALUE_GET_OBJ(frame->cur_func)->u.func.function_bytecode;
        if (code->filename != file) continue;
        if (!frame->cur_pc || frame->cur_pc == code->byte_code_buf) return code->line_num;
        int column;
        return max_int(0, find_line_num(context, code, frame->cur_pc - code->byte_code_buf - 1, &column));
    }
    return 0;
}

// A plain object with the keys of `model`, in their order. It takes over `values`, one for each key. The rows of a
// table share one shape this way, with no lookup for each key (the benchmark's case `rows`).
JSValue tercet_object_like(JSValueConst model, const JSValue *values, int count) {
    JSShape *shape = JS_VALUE_GET_OBJ(model)->shape;
    if (!shape->is_hashed || shape->prop_count != count) return JS_UNDEFINED;
    _Static_assert(sizeof(JSProperty) == sizeof(JSValue), "a list of values is a list of properties");
    return JS_NewObjectFromShape(context, js_dup_shape(shape), JS_CLASS_OBJECT, (JSProperty *)values);
}

// A string that is known to be ASCII, without the scan of each byte in `JS_NewStringLen` (the case `rows`).
JSValue tercet_new_ascii(const char *text, size_t length) {
    if (length > JS_STRING_LEN_MAX) OUT_OF_MEMORY();
    return js_new_string8_len(context, text, length);
}

// A promise without the five objects that `JS_NewPromiseCapability` makes to settle it (the case `parallel`).
JSValue tercet_new_promise(void) {
    JSValue promise = JS_NewObjectClass(context, JS_CLASS_PROMISE);
    JSPromiseData *data = js_mallocz(context, sizeof(*data));
    data->promise_state = JS_PROMISE_PENDING;
    data->promise_result = JS_UNDEFINED;
    init_list_head(&data->promise_reactions[0]);
    init_list_head(&data->promise_reactions[1]);
    JS_SetOpaqueInternal(promise, data);
    return promise;
}

void tercet_settle_promise(JSValueConst promise, JSValueConst value, bool rejected) {
    fulfill_or_reject_promise(context, promise, value, rejected);
}
