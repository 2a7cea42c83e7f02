# The conformance scenarios in Starlark. Each script runs by itself, and its lines count from 1.

# --- result
6 * 7

# --- no-result
for n in [1, 2]:
    pass

# --- input
input["n"] + 1

# --- output
text("first")
text({"a": [1, None]})
print("last")

# --- pristine
input["seen"] = input.get("seen", 0) + 1
input["seen"]

# --- sleep
sleep(5)
"awake"

# --- clock
before = time.time() * 1000
sleep(50)
[before, time.time() * 1000]

# --- call
tools.crm.get_user(id = 7)["name"]

# --- call-with-map
args = {"id": 7}
tools.crm.get_user(args)["name"]

# --- call-without-arguments
tools.echo()

# --- call-odd-names
tools.my_server.list_rows({"from": 1, "x-id": 2})

# --- call-kept-path
find = tools.crm.get_user
find(id = 7)["name"]

# --- call-chain
user = tools.crm.get_user(id = 1)
tools.crm.get_user(id = user["manager"])

# --- call-in-loop
total = 0
for to in [1, 2, 3]:
    total += tools.mail.send(to = to)
total

# --- fan-out
parallel(tools.meet, [{"n": n, "of": 3} for n in [1, 2, 3]])

# --- fan-out-chains
def chain(n):
    return tools.meet(n = 10 * tools.meet(n = n, of = 3), of = 3)
parallel(chain, [1, 2, 3])

# --- fan-out-nested
def row(tens):
    return parallel(lambda n: tools.meet(n = tens + n, of = 4), [1, 2])
parallel(row, [10, 20])

# --- fan-out-queued
sum(parallel(lambda n: tools.echo(n = n)["n"], range(1000)))

# --- fan-out-empty
parallel(lambda n: tools.echo(n = n), [])

# --- fan-out-writes-once
def twice(to):
    tools.mail.send(to = to)
    tools.mail.send(to = to + 2)
parallel(twice, [1, 2])

# --- fan-out-error
def find(id):
    return tools.crm.get_user(id = id)
parallel(find, [1, 404, 2])

# --- fan-out-recovery
def name(id):
    tried = attempt(tools.crm.get_user, id = id)
    return tried["value"]["name"] if tried["ok"] else "missing"
parallel(name, [1, 404, 2])

# --- error-caught
error = attempt(tools.crm.get_user, id = 404)["error"]
[error["code"], error["message"], error["status"]]

# --- error-uncaught
tools.mail.send(to = 1)
tools.crm.get_user(id = 404)
tools.mail.send(to = 2)

# --- error-denied
error = attempt(tools.mail.send, to = 1)["error"]
[error["code"], error["reason"]]

# --- error-raised
fail("out of stock")

# --- error-line
def first(items):
    return items[0]
first([])

# --- error-syntax
tools.mail.send(to = 1)
n = )

# --- check-unknown-tool
tools.mail.send(to = 1)
tools.crm.promote(id = 1)

# --- check-all-at-once
tools.mail.send(to = 1)
tools.crm.get_user()
tools.crm.get_user(id = "seven")
tools.crm.get_user(id = 1, feilds = 2)

# --- check-computed
args = tools.echo(id = 1, feilds = 2)
tools.crm.get_user(args)

# --- check-own-names
def get_user(a, b):
    return a + b
search = 1
get_user(7, search)

# --- teach-real-keys
user = tools.crm.get_user(id = 1)
user["boss"]["name"]

# --- values-in
[
    tools.sample(name = "scalars") == [None, True, False, 0, -1, 4294967296, 1.5, "text"],
    tools.sample(name = "integers") == [9007199254740993, -9223372036854775807],
    tools.sample(name = "strings") == ["", "p\x00q", "é 漢 😀", "line\nbreak"],
    tools.sample(name = "containers") == {"list": [], "map": {}, "nested": [{"a": [1]}]},
]

# --- values-out
[
    [None, True, False, 0, -1, 4294967296, 1.5, "text"],
    [9007199254740993, -9223372036854775807],
    ["", "p\x00q", "é 漢 😀", "line\nbreak"],
    {"list": [], "map": {}, "nested": [{"a": [1]}]},
]

# --- values-bytes-in
data = tools.sample(name = "bytes")
[len(data), data[1]]

# --- values-bytes-through
tools.echo(bytes = tools.sample(name = "bytes"))

# --- values-key-order
tools.echo(z = 1, a = 2)

# --- values-whole-float
tools.crm.get_user(id = 3.5 * 2)

# --- values-copied
v = {"n": 1}
tools.echo(v = v)
v["n"] = 2
tools.echo(v = v)

# --- values-cycle
v = {}
v["self"] = v
tools.echo(v = v)

# --- blob-passed
blob = tools.camera()
[blob["size"], blob["mediaType"], tools.weigh(blob = blob)]

# --- blob-shown
image(tools.camera())

# --- blob-unshown
tools.camera()
1

# --- blob-created
blobs.text(blobs.slice(blobs.create("hello"), 1, 4))

# --- store-read
load("k") or "none"

# --- store-write
store("k", {"a": [1]})
load("k")

# --- store-before-failure
store("k", 5)
fail("late")

# --- store-delete
store("k", 5)
sleep(1)
store("k", None)

# --- search
codemode.search("find a customer")[0]["path"]

# --- snippet
codemode.saveSnippet("double", "input * 2", "Doubles a number.")
codemode.run("double", 7)

# --- model
model = models.getModelsOfType("chat")[0]
models.generate(model, prompt = "hello")["text"]

# --- pause
parallel(lambda to: tools.mail.send(to = to), [1, 2])

# --- limit-time
for _ in range(1000000000):
    for _ in range(1000000000):
        pass

# --- limit-time-uncaught
def spin():
    for _ in range(1000000000):
        for _ in range(1000000000):
            pass
attempt(spin)
"escaped"

# --- limit-stack
def deeper(n):
    return deeper(n + 1) + 1
deeper(0)

# --- limit-memory
kept = []
for _ in range(1000000000):
    kept.append([0] * 10000)

# --- limit-output
for _ in range(1000000000):
    text("again")

# --- limit-stack-uncaught
def deeper(n):
    return deeper(n + 1) + 1
attempt(deeper, 0)
"escaped"

# --- limit-memory-uncaught
attempt(lambda: [[0] * 10000 for _ in range(1000000)])
"escaped"
