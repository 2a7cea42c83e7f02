// Python's values as msgpack, in the forms of docs/abi.md.
#include "guest.h"
#include "pycore_unicodeobject.h"

static unsigned char *extend(Buffer *buffer, size_t length) {
    if (length > buffer->capacity - buffer->length) {
        size_t needed = buffer->length + length;
        buffer->capacity = needed + needed / 2 + 128;
        buffer->bytes = realloc(buffer->bytes, buffer->capacity);
        if (buffer->bytes == NULL) PyErr_NoMemory();
    }
    buffer->length += length;
    return buffer->bytes + buffer->length - length;
}

void put(Buffer *buffer, const void *bytes, size_t length) { memcpy(extend(buffer, length), bytes, length); }

// A tag, then the low `width` bytes of `number` with the most significant first.
static void put_tagged(Buffer *buffer, unsigned char tag, uint64_t number, int width) {
    unsigned char *at = extend(buffer, 1 + width);
    at[0] = tag;
    for (; width > 0; width--, number >>= 8) at[width] = number;
}

void put_integer(Buffer *buffer, int64_t value) {
    if (value >= -32 && value < 128) put_tagged(buffer, value, 0, 0);
    else if (value == (int16_t)value) put_tagged(buffer, 0xd1, value, 2);
    else if (value == (int32_t)value) put_tagged(buffer, 0xd2, value, 4);
    else put_tagged(buffer, 0xd3, value, 8);
}

static void put_header(Buffer *buffer, size_t count, unsigned char short_tag, size_t short_limit,
                       unsigned char long_tag) {
    if (count < short_limit) put_tagged(buffer, short_tag | count, 0, 0);
    else put_tagged(buffer, long_tag, count, 4);
}

void put_list_header(Buffer *buffer, size_t count) { put_header(buffer, count, 0x90, 16, 0xdd); }

static void put_extension(Buffer *buffer, unsigned char kind, const void *bytes, size_t length) {
    put_tagged(buffer, 0xc9, length, 4);
    put(buffer, &kind, 1);
    put(buffer, bytes, length);
}

static int put_string(Buffer *buffer, PyObject *string) {
    Py_ssize_t length;
    const char *utf8 = PyUnicode_AsUTF8AndSize(string, &length);
    if (utf8 != NULL) {
        put_header(buffer, length, 0xa0, 32, 0xdb);
        put(buffer, utf8, length);
        return 0;
    }
    PyErr_Clear();
    PyObject *units = _PyUnicode_EncodeUTF16(string, "surrogatepass", -1);
    if (units == NULL) return -1;
    put_extension(buffer, EXTENSION_UTF16, PyBytes_AS_STRING(units), PyBytes_GET_SIZE(units));
    Py_DECREF(units);
    return 0;
}

static int put_long(Buffer *buffer, PyObject *integer) {
    int overflow;
    int64_t value = PyLong_AsLongLongAndOverflow(integer, &overflow);
    if (overflow == 0) return put_integer(buffer, value), 0;
    uint64_t large = PyLong_AsUnsignedLongLong(integer);
    if (!PyErr_Occurred()) return put_tagged(buffer, 0xcf, large, 8), 0;
    PyErr_SetString(PyExc_OverflowError, "an integer that leaves the script must fit in 64 bits; send str(n)");
    return -1;
}

static void put_float(Buffer *buffer, double value) {
    bool is_whole = value == trunc(value) && fabs(value) <= 0x1p53 && !(value == 0 && signbit(value));
    uint64_t bits;
    // The bits of a NaN differ between processors.
    if (isnan(value)) value = NAN;
    memcpy(&bits, &value, sizeof bits);
    if (is_whole) put_integer(buffer, value);
    else put_tagged(buffer, 0xcb, bits, 8);
}

static int put_list(Buffer *buffer, PyObject *sequence, int depth) {
    // A copy, because an item's conversion may change the list.
    PyObject *items = PySequence_Tuple(sequence);
    if (items == NULL) return -1;
    int status = 0;
    put_list_header(buffer, PyTuple_GET_SIZE(items));
    for (Py_ssize_t i = 0; status == 0 && i < PyTuple_GET_SIZE(items); i++) {
        status = put_value(buffer, PyTuple_GET_ITEM(items, i), depth + 1);
    }
    Py_DECREF(items);
    return status;
}

static bool has_string_keys(PyObject *dict) {
    PyObject *key;
    for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &key, NULL);) {
        if (!PyUnicode_Check(key)) return false;
    }
    return true;
}

static int put_map(Buffer *buffer, PyObject *dict, int depth) {
    Py_ssize_t left = PyDict_GET_SIZE(dict);
    put_header(buffer, left, 0x80, 16, 0xdf);
    PyObject *key, *value;
    for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &key, &value) && PyUnicode_Check(key); left--) {
        Py_INCREF(value);
        bool failed = put_string(buffer, key) < 0 || put_value(buffer, value, depth + 1) < 0;
        Py_DECREF(value);
        if (failed) return -1;
    }
    if (left == 0) return 0;
    PyErr_SetString(PyExc_RuntimeError, "dictionary changed while it was sent");
    return -1;
}

static int put_blob(Buffer *buffer, PyObject *blob) {
    PyObject *fields = PyObject_CallMethod(blob, "_fields", NULL);
    if (fields == NULL) return -1;
    Buffer payload = {0};
    int status = put_value(&payload, fields, MAX_DEPTH - 1);
    if (status == 0) put_extension(buffer, EXTENSION_BLOB, payload.bytes, payload.length);
    free(payload.bytes);
    Py_DECREF(fields);
    return status;
}

int put_value(Buffer *buffer, PyObject *value, int depth) {
    if (value == Py_None) return put_tagged(buffer, 0xc0, 0, 0), 0;
    if (PyBool_Check(value)) return put_tagged(buffer, value == Py_True ? 0xc3 : 0xc2, 0, 0), 0;
    if (PyUnicode_Check(value)) return put_string(buffer, value);
    if (PyLong_Check(value)) return put_long(buffer, value);
    if (PyFloat_Check(value)) return put_float(buffer, PyFloat_AS_DOUBLE(value)), 0;
    if (PyBytes_Check(value)) {
        put_tagged(buffer, 0xc6, PyBytes_GET_SIZE(value), 4);
        return put(buffer, PyBytes_AS_STRING(value), PyBytes_GET_SIZE(value)), 0;
    }
    if ((PyObject *)Py_TYPE(value) == library.blob_type) return put_blob(buffer, value);

    bool is_list = PyList_Check(value) || PyTuple_Check(value);
    if (is_list || (PyDict_CheckExact(value) && has_string_keys(value))) {
        if (depth < MAX_DEPTH) return is_list ? put_list(buffer, value, depth) : put_map(buffer, value, depth);
        PyErr_Format(PyExc_ValueError, "a value that leaves the script contains itself, or nests more than %d deep",
                     MAX_DEPTH);
        return -1;
    }
    PyObject *plain = PyObject_CallOneArg(library.to_plain, value);
    if (plain == NULL) return -1;
    int status = put_value(buffer, plain, depth);
    Py_DECREF(plain);
    return status;
}
