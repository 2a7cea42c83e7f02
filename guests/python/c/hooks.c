// Where CPython is made to act otherwise. The edits in `build/patches.js` call the `tercet_` functions, and the linker
// sends every call of a function F to `__wrap_F`, if this file has one.
#include "guest.h"
#include "pycore_pyerrors.h"

// Limits. A spent one ends the step from here, so no `except` can see it.

int tercet_turns_left;

void tercet_turns_spent(void) {
    tercet_turns_left = TURNS_BETWEEN_INTERRUPTS;
    host_interrupt();
}

// There are no signals. CPython looks for them in long work that has no loop of its own, such as a regular expression.
int __wrap_PyErr_CheckSignals(void) {
    COUNT_TURNS(TURNS_PER_STEP);
    return 0;
}

// The host knows an overflow by a trap with the end of the stack in use.
void tercet_stack_overflow(void) {
    *(volatile unsigned char *)(&__stack_low + 16) = 1;
    __builtin_trap();
}

PyObject *__wrap_PyErr_NoMemory(void) {
    host_reserve(UINT32_MAX);
    __builtin_trap();
}

PyObject *__wrap__PyErr_NoMemory(PyThreadState *thread) { return __wrap_PyErr_NoMemory(); }

// A KeyError does not say which dict lacked the key, and the fault is to list that dict's keys.
PyObject *last_searched_dict;

void tercet_missing_key(PyObject *dict, PyObject *key) {
    if (is_script(_PyThreadState_GET()->current_frame)) Py_XSETREF(last_searched_dict, Py_NewRef(dict));
    _PyErr_SetKeyError(key);
}

// `user.name` for `user["name"]`, in the script's own code. A dict's methods win, except that `page.items` is a field
// and `page.items()` the method: CPython looks up a method to be called by another route.
static PyObject *field_of(PyObject *dict, PyObject *name, bool is_probe) {
    if (!PyDict_CheckExact(dict) || !PyUnicode_CheckExact(name) || !is_script(_PyThreadState_GET()->current_frame))
        return NULL;
    PyObject *field = PyDict_GetItem(dict, name);
    if (field == NULL) return NULL;
    bool is_view = name == &_Py_ID(items) || name == &_Py_ID(values) || name == &_Py_ID(keys);
    if (_PyType_Lookup(&PyDict_Type, name) != NULL && (is_probe || !is_view)) return NULL;

    // The library says whether the repair is on, and records it.
    static PyObject *allowed;
    if (allowed == NULL) {
        unstoppable++;
        allowed = PyObject_CallNoArgs(library.dot_access);
        unstoppable--;
    }
    return allowed == Py_True ? Py_NewRef(field) : NULL;
}

PyObject *__real_PyObject_GetAttr(PyObject *, PyObject *);
PyObject *__wrap_PyObject_GetAttr(PyObject *object, PyObject *name) {
    PyObject *field = field_of(object, name, false);
    return field != NULL ? field : __real_PyObject_GetAttr(object, name);
}

int __real_PyObject_GetOptionalAttr(PyObject *, PyObject *, PyObject **);
int __wrap_PyObject_GetOptionalAttr(PyObject *object, PyObject *name, PyObject **result) {
    *result = field_of(object, name, true);
    return *result != NULL ? 1 : __real_PyObject_GetOptionalAttr(object, name, result);
}

// There are no files, so there is no search path to work out.
PyStatus _PyConfig_InitPathConfig(PyConfig *config, int compute) { return PyStatus_Ok(); }
