# The global functions. This is standard Starlark: nothing here passes through front/.
# A name with one leading underscore stays in its file. One with two is for other files, or for what front/ prints.

_enumerate = __builtin("enumerate")
_float = __builtin("float")
_int = __builtin("int")
_max = __builtin("max")
_min = __builtin("min")
_sorted = __builtin("sorted")

# A script may give the plain names to its own variables.
__fail = fail
__list = list
__set = set
__tuple = tuple

__short_range = __builtin("range")
range = __range

__MISSING = struct()

def parallel(fn, items):
    if not callable(fn):
        fail("parallel() needs a function first, such as a lambda that makes one call, and then its items")
    return __parallel(fn, __each(items))

# parallel() of one list: of functions to call, or of calls that have been made already.
def __parallel_list(entries):
    if type(entries) not in ("list", "tuple"):
        return parallel(None, ())
    return __parallel(lambda entry: entry() if callable(entry) else entry, entries)

def store(key, value = None):
    __store(key, value)

def __load(key, default = None):
    return __get_stored(key, default)

def str(value = "", encoding = None, errors = "strict"):
    return __concat(value) if encoding == None else __decode(value, encoding, errors)

def __check_encoding(encoding):
    if encoding.lower() not in ("utf-8", "utf8", "ascii"):
        fail("the only encoding is utf-8, not " + encoding)

def __decode(data, encoding = "utf-8", errors = "strict"):
    __check_encoding(encoding)
    return __utf8_decode(data, errors)

repr = __repr

def format(value, spec = ""):
    return __format(value, spec)

def int(value = 0, base = __MISSING):
    if type(value) == "string":
        value = value.strip()
    return _int(value) if base == __MISSING else _int(value, base)

def float(value = 0.0):
    return _float(value.strip() if type(value) == "string" else value)

def bin(number):
    return __format(number, "#b")

def oct(number):
    return __format(number, "#o")

def hex(number):
    return __format(number, "#x")

def sum(items, start = 0):
    for item in __loop(items):
        start = start + (_int(item) if type(item) == "bool" else item)
    return start

def round(number, ndigits = None):
    if ndigits != None and ndigits < 0:
        unit = __pow(10, -ndigits)
        units, rest = divmod(number, unit)
        return (units + _int(2 * rest > unit or (2 * rest == unit and units % 2 == 1))) * unit
    if type(number) == "int":
        return number
    return _int(__round(number, 0)) if ndigits == None else __round(number, ndigits)

def divmod(a, b):
    return a // b, a % b

def pow(base, exp, mod = None):
    if mod == None:
        return __pow(base, exp)
    if exp < 0:
        fail("pow() with a modulus needs an exponent of at least 0")
    result = 1 % mod
    for bit in __format(exp, "b").elems():
        result = result * result * (base if bit == "1" else 1) % mod
    return result

def _extreme(pick, values, key, default):
    if len(values) == 1:
        values = list(__each(values[0]))
    if not values and default != __MISSING:
        return default
    return pick(values) if key == None else pick(values, key = key)

def max(*values, key = None, default = __MISSING):
    return _extreme(_max, values, key, default)

def min(*values, key = None, default = __MISSING):
    return _extreme(_min, values, key, default)

def sorted(items, *, key = None, reverse = False):
    if key == None:
        return _sorted(items, reverse = bool(reverse))
    return _sorted(items, key = key, reverse = bool(reverse))

def enumerate(items, start = 0):
    if start == 0:
        return _enumerate(items)
    return [(start + index, item) for index, item in _enumerate(items)]

# A slice with a step. Written in place on a constant, starlark-rust folds it as if its variable parts were absent. It
# also takes no None in a string's slice, and negates the step in 32 bits; no sequence is as long as the bound here.
def __slice(items, start, stop, step):
    if type(step) == "int":
        step = _max(_min(step, 1 << 30), -(1 << 30))
    elif step == None:
        step = 1
    if start == None:
        return items[::step] if stop == None else items[:stop:step]
    return items[start::step] if stop == None else items[start:stop:step]

def map(fn, items, *more):
    if more:
        return [fn(*row) for row in zip(__each(items), *[__each(other) for other in more])]
    return [fn(item) for item in __loop(items)]

def filter(fn, items):
    return [item for item in __loop(items) if (item if fn == None else fn(item))]

def iter(items):
    return list(__each(items))

def next(items, default = __MISSING):
    if items:
        return items.pop(0)
    if default == __MISSING:
        fail("next() found no item; give it a default, as in next(items, None)")
    return default

def frozenset(items = ()):
    return set(items)

# For isinstance(), on what asyncio.gather(return_exceptions = True) gives.
def Exception(message = ""):
    return message

_TYPE_NAMES = [
    (str, "string"),
    (int, "int"),
    (float, "float"),
    (bool, "bool"),
    (list, "list"),
    (dict, "dict"),
    (tuple, "tuple"),
    (set, "set"),
    (frozenset, "set"),
    (bytes, "bytes"),
    (datetime, "datetime"),
    (__date, "datetime"),
    (timedelta, "timedelta"),
    (Exception, "error"),
]

def __type_name(kind):
    if type(kind) == "string":
        return kind
    for known, name in _TYPE_NAMES:
        if __is(known, kind):
            return name
    fail("%r is not a type such as str, int, list or dict" % kind)

def isinstance(value, kinds):
    names = [__type_name(kind) for kind in (kinds if type(kinds) == "tuple" else [kinds])]
    return type(value) in names or (type(value) == "bool" and "int" in names)

def __merge(*parts):
    merged = {}
    for part in parts:
        merged.update(part)
    return merged

def __keywords(*parts):
    merged = {}
    for part in parts:
        for name, value in part.items():
            if name in merged:
                fail("the argument %s is given twice" % name)
            merged[name] = value
    return merged

def __unpack(items, before, after):
    items = list(__each(items))
    end = len(items) - after
    if end < before:
        fail("there are %d values to unpack, and at least %d are needed" % (len(items), before + after))
    return items[:before] + [items[before:end]] + items[end:]

def __unbound(name, receiver, *args):
    return __method(receiver, name)(*args)

# `total += more` in a loop that never reads `total`: the parts of a string are joined once, after it.
def __defer(total, parts, more):
    if type(total) == "string" and type(more) == "string":
        parts.append(more)
        return total
    total = __settle(total, parts)
    total += more
    return total

def __settle(total, parts):
    if parts:
        total += "".join(parts)
        parts.clear()
    return total

# Two statements keep this from being inlined, which would lose the line of the call.
def __sleep(seconds):
    milliseconds = round(seconds * 1000)
    __root("sleep")(milliseconds)

console = struct(log = print, info = print, warn = print, error = print)
