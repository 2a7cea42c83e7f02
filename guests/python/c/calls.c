// Host paths and their calls, and the `_guest` module on which `library/_tercet` is written.
#include "guest.h"
#include "pycore_runtime.h"

Library library;

// The calls of this step, encoded.
static Buffer outbox;
static size_t outbox_count;
static long last_id;
// The fiber that waits for each unsettled call, by id.
static PyObject *waiting;
static Py_ssize_t sleeping;

bool calls_pending(void) { return PyDict_GET_SIZE(waiting) > 0; }
bool only_sleeps_pending(void) { return PyDict_GET_SIZE(waiting) == sleeping; }

bool is_script(_PyInterpreterFrame *frame) {
    if (frame == NULL || frame->owner == FRAME_OWNED_BY_CSTACK) return false;
    // The names of files are interned.
    return _PyFrame_GetCode(frame)->co_filename == library.script_name;
}

int script_line(void) {
    for (_PyInterpreterFrame *frame = _PyThreadState_GET()->current_frame; frame; frame = frame->previous) {
        int line = is_script(frame) ? PyUnstable_InterpreterFrame_GetLine(frame) : 0;
        if (line > 0) return line;
    }
    return current_fiber == NULL ? 0 : current_fiber->line;
}

void reply_step(int state, const void *payload, size_t length) {
    put_list_header(&reply, 3);
    put_integer(&reply, state);
    put_list_header(&reply, outbox_count);
    put(&reply, outbox.bytes, outbox.length);
    put(&reply, payload, length);
    outbox.length = outbox_count = 0;
}

void fail_run(const char *code, const char *message, const char *hint) {
    PyErr_Clear();
    PyObject *fault = Py_BuildValue("{ssss}", "code", code, "message", message);
    int line = script_line();
    if (line > 0) PyDict_SetItemString(fault, "line", PyLong_FromLong(line));
    if (hint != NULL) PyDict_SetItemString(fault, "hint", PyUnicode_FromString(hint));
    Buffer payload = {0};
    put_value(&payload, fault, 0);
    reply_step(STATE_FAILED, payload.bytes, payload.length);
}

void forget_call(Fiber *fiber) {
    if (fiber->call == NULL) return;
    sleeping -= fiber->sleeping;
    fiber->sleeping = false;
    PyDict_DelItem(waiting, fiber->call);
    Py_CLEAR(fiber->call);
}

void deliver(PyObject *outcomes) {
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(outcomes); i++) {
        PyObject *outcome = PyList_GET_ITEM(outcomes, i);
        Fiber *fiber = (Fiber *)PyDict_GetItem(waiting, PyList_GET_ITEM(outcome, 0));
        // Its task was cancelled.
        if (fiber == NULL) continue;
        Py_XSETREF(fiber->outcome, Py_NewRef(outcome));
        forget_call(fiber);
        wake(fiber);
    }
}

typedef struct {
    PyObject_HEAD
    PyObject *segments;
} Path;
static PyTypeObject PathType;

static PyObject *path_of(PyObject *segments) {
    Path *path = PyObject_New(Path, &PathType);
    path->segments = segments;
    return (PyObject *)path;
}

static PyObject *path_new(PyTypeObject *type, PyObject *args, PyObject *named) {
    PyObject *root;
    return PyArg_ParseTuple(args, "U", &root) ? path_of(Py_NewRef(args)) : NULL;
}

static void path_dealloc(Path *path) {
    Py_DECREF(path->segments);
    PyObject_Free(path);
}

static PyObject *path_repr(Path *path) { return PyUnicode_Join(_Py_LATIN1_CHR('.'), path->segments); }

static PyObject *path_item(Path *path, PyObject *name) {
    if (!PyUnicode_Check(name))
        return PyErr_Format(PyExc_TypeError, "%R is not a result: call it first, as in %R(...)", path, path);
    Py_ssize_t count = PyTuple_GET_SIZE(path->segments);
    PyObject *segments = PyTuple_New(count + 1);
    for (Py_ssize_t i = 0; i < count; i++)
        PyTuple_SET_ITEM(segments, i, Py_NewRef(PyTuple_GET_ITEM(path->segments, i)));
    PyTuple_SET_ITEM(segments, count, Py_NewRef(name));
    return path_of(segments);
}

static PyObject *path_attribute(Path *path, PyObject *name) {
    Py_ssize_t length = PyUnicode_GET_LENGTH(name);
    bool is_special = length > 4;
    for (int i = 0; is_special && i < 2; i++) {
        is_special = PyUnicode_READ_CHAR(name, i) == '_' && PyUnicode_READ_CHAR(name, length - 1 - i) == '_';
    }
    return is_special ? PyObject_GenericGetAttr((PyObject *)path, name) : path_item(path, name);
}

static PyObject *path_name(Path *path, void *unused) {
    return Py_NewRef(PyTuple_GET_ITEM(path->segments, PyTuple_GET_SIZE(path->segments) - 1));
}

static int send_call(Path *path, PyObject *args, PyObject *named, int line) {
    // Encoding may run a generator that makes calls of its own, so the id is taken afterwards.
    Buffer call = {0};
    bool has_named = named != NULL && PyDict_GET_SIZE(named) > 0;
    bool failed = put_value(&call, path->segments, 0) < 0 || put_value(&call, args, -1) < 0 ||
                  put_value(&call, has_named ? named : Py_None, 0) < 0;
    if (!failed) {
        put_list_header(&outbox, 5);
        put_integer(&outbox, ++last_id);
        put(&outbox, call.bytes, call.length);
        put_integer(&outbox, line);
        outbox_count++;
    }
    free(call.bytes);
    return failed ? -1 : 0;
}

static PyObject *path_call(Path *path, PyObject *args, PyObject *named) {
    int line = script_line();
    if (check_stoppable() < 0 || send_call(path, args, named, line) < 0) return NULL;
    Fiber *fiber = current_fiber;
    fiber->call = PyLong_FromLong(last_id);
    fiber->sleeping = PyUnicode_EqualToUTF8(PyTuple_GET_ITEM(path->segments, 0), "sleep");
    sleeping += fiber->sleeping;
    PyDict_SetItem(waiting, fiber->call, (PyObject *)fiber);
    do {
        if (block() == 0) continue;
        forget_call(fiber);
        Py_CLEAR(fiber->outcome);
        return NULL;
    } while (fiber->outcome == NULL);

    bool succeeded = PyList_GET_ITEM(fiber->outcome, 1) == Py_True;
    PyObject *value = Py_NewRef(PyList_GET_ITEM(fiber->outcome, 2));
    Py_CLEAR(fiber->outcome);
    if (succeeded) return value;
    PyObject *error = PyObject_CallFunction(library.tool_error, "Ni", value, line);
    if (error != NULL) PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_XDECREF(error);
    return NULL;
}

// `Path("tools")`. Any field or string index is a longer path, and calling one waits for the host's answer.
static PyTypeObject PathType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "tool",
    .tp_basicsize = sizeof(Path),
    .tp_new = path_new,
    .tp_dealloc = (destructor)path_dealloc,
    .tp_repr = (reprfunc)path_repr,
    .tp_getattro = (getattrofunc)path_attribute,
    .tp_as_mapping = &(PyMappingMethods){.mp_subscript = (binaryfunc)path_item},
    .tp_call = (ternaryfunc)path_call,
    .tp_getset = (PyGetSetDef[]){{"__name__", (getter)path_name}, {NULL}},
};

static PyObject *guest_configure(PyObject *module, PyObject *args) {
    Library *l = &library;
    Py_INCREF(args);
    if (!PyArg_ParseTuple(args, "UOOOOO", &l->script_name, &l->handle, &l->blob_type, &l->to_plain, &l->tool_error,
                          &l->dot_access))
        return NULL;
    Py_RETURN_NONE;
}

static PyObject *guest_begin(PyObject *module, PyObject *args) {
    if (!PyArg_ParseTuple(args, "KL", &entropy, &now_ms)) return NULL;
    Py_RETURN_NONE;
}

static PyObject *guest_encode(PyObject *module, PyObject *args) {
    PyObject *value;
    int wrappers = 0;
    if (!PyArg_ParseTuple(args, "O|i", &value, &wrappers)) return NULL;
    Buffer buffer = {0};
    PyObject *bytes = put_value(&buffer, value, -wrappers) < 0
                          ? NULL
                          : PyBytes_FromStringAndSize((char *)buffer.bytes, buffer.length);
    free(buffer.bytes);
    return bytes;
}

static PyObject *guest_decode(PyObject *module, PyObject *bytes) {
    const unsigned char *at = (const unsigned char *)PyBytes_AsString(bytes);
    return at == NULL ? NULL : take_value(&at);
}

static PyObject *guest_emit(PyObject *module, PyObject *message) {
    Buffer buffer = {0};
    int status = put_value(&buffer, message, -1);
    if (status == 0) host_emit(buffer.bytes, buffer.length);
    free(buffer.bytes);
    return status < 0 ? NULL : Py_NewRef(Py_None);
}

static PyObject *guest_reply(PyObject *module, PyObject *args) {
    int state = -1;
    const char *payload;
    Py_ssize_t length;
    if (!PyArg_ParseTuple(args, "y#|i", &payload, &length, &state)) return NULL;
    if (state < 0) put(&reply, payload, length);
    else reply_step(state, payload, length);
    // The run is over, so nothing is cleaned up.
    return block() < 0 ? NULL : Py_NewRef(Py_None);
}

static PyObject *guest_block(PyObject *module, PyObject *unused) { return block() < 0 ? NULL : Py_NewRef(Py_None); }

static PyObject *guest_drain(PyObject *module, PyObject *unused) {
    draining_fiber = current_fiber;
    int status = block();
    draining_fiber = NULL;
    return status < 0 ? NULL : Py_NewRef(Py_None);
}

static PyObject *guest_current(PyObject *module, PyObject *unused) {
    return Py_NewRef(current_fiber == NULL ? Py_None : (PyObject *)current_fiber);
}

static PyObject *guest_line(PyObject *module, PyObject *unused) { return PyLong_FromLong(script_line()); }

static PyObject *guest_searched(PyObject *module, PyObject *unused) {
    return Py_NewRef(last_searched_dict == NULL ? Py_None : last_searched_dict);
}

extern const char archive_start[], archive_end[];

static struct PyModuleDef guest_module = {
    PyModuleDef_HEAD_INIT,
    .m_name = "_guest",
    .m_size = -1,
    // `library/_guest.pyi` says what each does.
    .m_methods =
        (PyMethodDef[]){
            {"configure", guest_configure, METH_VARARGS},
            {"begin", guest_begin, METH_VARARGS},
            {"encode", guest_encode, METH_VARARGS},
            {"decode", guest_decode, METH_O},
            {"emit", guest_emit, METH_O},
            {"reply", guest_reply, METH_VARARGS},
            {"block", guest_block, METH_NOARGS},
            {"drain", guest_drain, METH_NOARGS},
            {"current", guest_current, METH_NOARGS},
            {"line", guest_line, METH_NOARGS},
            {"searched", guest_searched, METH_NOARGS},
            {NULL},
        },
};

PyObject *PyInit__guest(void) {
    waiting = PyDict_New();
    PyObject *module = PyModule_Create(&guest_module);
    PyType_Ready(&PathType);
    PyModule_AddObjectRef(module, "Path", (PyObject *)&PathType);
    PyModule_AddType(module, &FiberType);
    PyModule_Add(module, "archive",
                 PyMemoryView_FromMemory((char *)archive_start, archive_end - archive_start, PyBUF_READ));
    return module;
}
