// Fibers: threads that take turns, so that a plain call can stop a script anywhere, even inside `sorted`.
//
// Every fiber runs at the top of the one C stack. To stop, Binaryen's Asyncify unwinds its WebAssembly frames into
// memory, and they are saved on the heap with its part of the C stack. Both are put back when its turn comes.
//
// The same means bound the use of V8's stack. Once optimised, the interpreter's frame takes some 20 KB there in Node
// 20, which would end a recursion through `functools.cache` or `sum` after 40 levels. So every few levels the frames
// so far are unwound, the next level starts from the bottom, and they are rewound when it returns.
#include "guest.h"
#include "structmember.h"

#define ASYNCIFY(name) __attribute__((import_module("asyncify"), import_name(#name))) void name
typedef struct {
    unsigned char *next, *end;
} Frames;
ASYNCIFY(start_unwind)(Frames *);
ASYNCIFY(stop_unwind)(void);
ASYNCIFY(start_rewind)(Frames *);
ASYNCIFY(stop_rewind)(void);

__asm__(".globaltype __stack_pointer, i32");

__attribute__((always_inline)) static inline unsigned char *stack_pointer(void) {
    unsigned char *pointer;
    __asm__ volatile("global.get __stack_pointer\nlocal.set %0" : "=r"(pointer));
    return pointer;
}

__attribute__((always_inline)) static inline void set_stack_pointer(unsigned char *pointer) {
    __asm__ volatile("local.get %0\nglobal.set __stack_pointer" ::"r"(pointer) : "memory");
}

// Python's frames start in a small chunk, since a thousand fibers may wait at once. CPython adds more as needed.
enum { FIRST_CHUNK_BYTES = 1536 };
// Frames are unwound into the unused end of the stack, above the part in which the host looks for an overflow.
enum { OVERFLOW_MARK_BYTES = 1 << 15 };
// How deep C code may recurse on V8's stack, as `repr` of nested lists does. Freeing them never goes deeper either.
enum { C_RECURSION_LIMIT = 1200 };
// The room that one turn of V8's stack may need on the C stack, with its frames once they are unwound.
enum { STACK_MARGIN_BYTES = 1 << 20 };
enum { MAX_NESTED_INTERPRETERS = 8 };

// The part of CPython's thread state that belongs to one fiber.
#define THREAD_FIELDS(X) \
    X(current_frame) \
    X(py_recursion_remaining) X(c_recursion_remaining) X(exc_info) X(context) X(datastack_chunk) X(datastack_top) \
        X(datastack_limit)

typedef struct Context {
#define DECLARE(field) __typeof__(((PyThreadState *)0)->field) field;
    THREAD_FIELDS(DECLARE)
    int recursion_limit;
    _PyErr_StackItem handled;
    // The frames that have been unwound, the latest last, and the C stack while the fiber is stopped.
    Buffer frames, stack;
    // How many times the interpreter is on V8's stack.
    int nested;
    _PyStackChunk first_chunk;
} Context;

Fiber *current_fiber, *draining_fiber;
int unstoppable;
static Fiber *first_ready, *last_ready;
static Frames frames;
static bool rewinding, unwinding;
// The level that is to start from the bottom of V8's stack, and then its result.
static struct {
    _PyInterpreterFrame *frame;
    int throws;
    PyObject *result;
} inner;

void wake(Fiber *fiber) {
    if (fiber->queued || fiber->finished) return;
    fiber->queued = true;
    fiber->next = NULL;
    Py_INCREF(fiber);
    if (first_ready == NULL) first_ready = fiber;
    else last_ready->next = fiber;
    last_ready = fiber;
}

Fiber *spawn(PyObject *function) {
    Fiber *fiber = (Fiber *)PyType_GenericAlloc(&FiberType, 0);
    fiber->function = Py_NewRef(function);
    fiber->line = script_line();
    wake(fiber);
    return fiber;
}

int check_stoppable(void) {
    if (unstoppable == 0 && current_fiber != NULL) return 0;
    PyErr_SetString(PyExc_RuntimeError, "a script cannot call a tool or wait inside __del__, __hash__ or the like");
    return -1;
}

// Called once to unwind, and again at the end of rewinding.
__attribute__((noinline)) static void turn_around(void) {
    if (rewinding) {
        stop_rewind();
        rewinding = false;
        Buffer *kept = &current_fiber->context->frames;
        kept->length = frames.next - kept->bytes;
        return;
    }
    frames = (Frames){&__stack_low + OVERFLOW_MARK_BYTES, stack_pointer()};
    unwinding = true;
    start_unwind(&frames);
}

__attribute__((noinline)) static void switch_out(void) {
    unsigned char *kept = stack_pointer();
    turn_around();
    set_stack_pointer(kept);
}

PyObject *__real__PyEval_EvalFrameDefault(PyThreadState *, _PyInterpreterFrame *, int);
PyObject *__wrap__PyEval_EvalFrameDefault(PyThreadState *thread, _PyInterpreterFrame *frame, int throws) {
    if (current_fiber == NULL || unstoppable > 0) return __real__PyEval_EvalFrameDefault(thread, frame, throws);
    Context *context = current_fiber->context;
    int nested = context->nested++;
    if (nested < MAX_NESTED_INTERPRETERS) {
        inner.result = __real__PyEval_EvalFrameDefault(thread, frame, throws);
    } else {
        if (stack_pointer() < &__stack_low + STACK_MARGIN_BYTES) tercet_stack_overflow();
        int remaining = thread->c_recursion_remaining;
        thread->c_recursion_remaining = C_RECURSION_LIMIT;
        context->nested = 1;
        inner.frame = frame;
        inner.throws = throws;
        switch_out();
        thread->c_recursion_remaining = remaining;
    }
    context->nested = nested;
    return inner.result;
}

int block(void) {
    if (check_stoppable() < 0) return -1;
    switch_out();
    if (current_fiber->interruption == NULL) return 0;
    PyErr_SetRaisedException(current_fiber->interruption);
    current_fiber->interruption = NULL;
    return -1;
}

static Context *new_context(PyThreadState *thread) {
    Context *context = malloc(offsetof(Context, first_chunk) + FIRST_CHUNK_BYTES);
    _PyStackChunk *chunk = &context->first_chunk;
    *context = (Context){
        .py_recursion_remaining = thread->py_recursion_limit,
        .recursion_limit = thread->py_recursion_limit,
        .c_recursion_remaining = C_RECURSION_LIMIT,
        .exc_info = &context->handled,
        .datastack_chunk = chunk,
        // CPython frees a chunk when a frame at its very start ends, so the first chunk leaves that slot empty.
        .datastack_top = &chunk->data[1],
        .datastack_limit = (PyObject **)((char *)chunk + FIRST_CHUNK_BYTES),
        .first_chunk.size = FIRST_CHUNK_BYTES,
    };
    return context;
}

static void swap_thread_state(PyThreadState *thread, Context *context) {
    // Another fiber may have called `sys.setrecursionlimit`.
    context->py_recursion_remaining += thread->py_recursion_limit - context->recursion_limit;
    context->recursion_limit = thread->py_recursion_limit;
#define SWAP(field) \
    { \
        __typeof__(thread->field) kept = thread->field; \
        thread->field = context->field; \
        context->field = kept; \
    }
    THREAD_FIELDS(SWAP)
    thread->context_ver++;
}

__attribute__((noinline)) static void fiber_body(void) {
    if (inner.frame != NULL) {
        _PyInterpreterFrame *frame = inner.frame;
        inner.frame = NULL;
        inner.result = __real__PyEval_EvalFrameDefault(_PyThreadState_GET(), frame, inner.throws);
        return;
    }
    PyObject *result = PyObject_CallNoArgs(current_fiber->function);
    if (result == NULL) fail_run("runtime", "the guest failed while it reported an error", NULL);
    Py_XDECREF(result);
}

// Gives whether the fiber has ended. Asyncify leaves alone a function that calls `stop_unwind`, so unwinding ends here.
// It does not move the stack pointer either, so what this calls runs below the fiber's part of the C stack.
__attribute__((noinline)) static bool resume(Context *context) {
    unsigned char *top = stack_pointer();
    __builtin_memcpy(top - context->stack.length, context->stack.bytes, context->stack.length);
    context->stack.length = 0;
    for (;;) {
        if (context->frames.length > 0 && inner.frame == NULL) {
            frames.next = frames.end = context->frames.bytes + context->frames.length;
            rewinding = true;
            start_rewind(&frames);
        }
        fiber_body();
        if (!unwinding && context->frames.length == 0) return true;
        if (!unwinding) continue;

        stop_unwind();
        unwinding = false;
        unsigned char *unwound = &__stack_low + OVERFLOW_MARK_BYTES;
        put(&context->frames, unwound, frames.next - unwound);
        __builtin_memset(unwound, 0, frames.next - unwound);
        if (inner.frame != NULL) continue;
        put(&context->stack, stack_pointer(), top - stack_pointer());
        set_stack_pointer(top);
        return false;
    }
}

static void take_turn(Fiber *fiber) {
    PyThreadState *thread = _PyThreadState_GET();
    if (fiber->context == NULL) {
        fiber->context = new_context(thread);
        // A fiber that has started keeps itself alive until it ends.
        Py_INCREF(fiber);
    }
    Context *context = fiber->context;
    current_fiber = fiber;
    swap_thread_state(thread, context);
    fiber->finished = resume(context);
    swap_thread_state(thread, context);
    current_fiber = NULL;
    if (!fiber->finished) return;
    Py_XDECREF(context->context);
    Py_XDECREF(context->handled.exc_value);
    free(context->frames.bytes);
    free(context->stack.bytes);
    free(context);
    Py_CLEAR(fiber->function);
    Py_DECREF(fiber);
}

void run_fibers(void) {
    while (reply.length == 0) {
        if (first_ready == NULL && draining_fiber != NULL && only_sleeps_pending()) wake(draining_fiber);
        Fiber *fiber = first_ready;
        if (fiber == NULL) return;
        first_ready = fiber->next;
        fiber->queued = false;
        if (!fiber->finished) take_turn(fiber);
        Py_DECREF(fiber);
    }
}

static PyObject *fiber_new(PyTypeObject *type, PyObject *args, PyObject *named) {
    PyObject *function;
    return PyArg_UnpackTuple(args, "Fiber", 1, 1, &function) ? (PyObject *)spawn(function) : NULL;
}

static void fiber_dealloc(Fiber *fiber) {
    Py_XDECREF(fiber->function);
    Py_XDECREF(fiber->outcome);
    Py_XDECREF(fiber->interruption);
    PyObject_Free(fiber);
}

static PyObject *fiber_wake(Fiber *fiber, PyObject *unused) {
    if (fiber->call == NULL) wake(fiber);
    Py_RETURN_NONE;
}

static PyObject *fiber_interrupt(Fiber *fiber, PyObject *exception) {
    if (!PyExceptionInstance_Check(exception)) return PyErr_Format(PyExc_TypeError, "an exception is needed");
    forget_call(fiber);
    Py_XSETREF(fiber->interruption, Py_NewRef(exception));
    wake(fiber);
    Py_RETURN_NONE;
}

// `Fiber(function)` queues a call of `function`, which must not raise.
PyTypeObject FiberType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "_guest.Fiber",
    .tp_basicsize = sizeof(Fiber),
    .tp_new = fiber_new,
    .tp_dealloc = (destructor)fiber_dealloc,
    .tp_methods =
        (PyMethodDef[]){
            {"wake", (PyCFunction)fiber_wake, METH_NOARGS},
            {"interrupt", (PyCFunction)fiber_interrupt, METH_O},
            {NULL},
        },
    .tp_members =
        (PyMemberDef[]){
            {"line", T_INT, offsetof(Fiber, line)},
            {"sleeping", T_BOOL, offsetof(Fiber, sleeping), READONLY},
            {NULL},
        },
};
