# The conformance scenarios in Python. Each script runs by itself, and its lines count from 1.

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
import time
before = time.time() * 1000
sleep(50)
[before, time.time() * 1000]

# --- call
tools.crm.get_user(id=7)["name"]

# --- call-with-map
args = {"id": 7}
tools.crm.get_user(args)["name"]

# --- call-without-arguments
tools.echo()

# --- call-odd-names
tools.my_server.list_rows({"from": 1, "x-id": 2})

# --- call-kept-path
find = tools.crm.get_user
find(id=7)["name"]

# --- call-chain
user = tools.crm.get_user(id=1)
tools.crm.get_user(id=user["manager"])

# --- call-in-loop
total = 0
for to in [1, 2, 3]:
    total += tools.mail.send(to=to)
total

# --- fan-out
parallel(tools.meet, [{"n": n, "of": 3} for n in [1, 2, 3]])

# --- fan-out-chains
import asyncio
async def chain(n):
    return await tools.meet(n=10 * await tools.meet(n=n, of=3), of=3)
await asyncio.gather(*[chain(n) for n in [1, 2, 3]])

# --- fan-out-nested
def row(tens):
    return parallel(lambda n: tools.meet(n=tens + n, of=4), [1, 2])
parallel(row, [10, 20])

# --- fan-out-queued
sum(parallel(lambda n: tools.echo(n=n)["n"], range(1000)))

# --- fan-out-empty
parallel(lambda n: tools.echo(n=n), [])

# --- fan-out-writes-once
def twice(to):
    tools.mail.send(to=to)
    tools.mail.send(to=to + 2)
parallel(twice, [1, 2])

# --- fan-out-error
def find(id):
    return tools.crm.get_user(id=id)
parallel(find, [1, 404, 2])

# --- fan-out-recovery
import asyncio
users = await asyncio.gather(*[tools.crm.get_user(id=id) for id in [1, 404, 2]], return_exceptions=True)
["missing" if isinstance(user, ToolError) else user["name"] for user in users]

# --- error-caught
try:
    tools.crm.get_user(id=404)
except ToolError as error:
    [error.code, error.message, error.status]

# --- error-uncaught
tools.mail.send(to=1)
tools.crm.get_user(id=404)
tools.mail.send(to=2)

# --- error-denied
try:
    tools.mail.send(to=1)
except ToolError as error:
    [error.code, error.reason]

# --- error-raised
raise ValueError("out of stock")

# --- error-line
def first(items):
    return items[0]
first([])

# --- error-syntax
tools.mail.send(to=1)
n = )

# --- check-unknown-tool
tools.mail.send(to=1)
tools.crm.promote(id=1)

# --- check-all-at-once
tools.mail.send(to=1)
tools.crm.get_user()
tools.crm.get_user(id="seven")
tools.crm.get_user(id=1, feilds=2)

# --- check-computed
args = tools.echo(id=1, feilds=2)
tools.crm.get_user(args)

# --- check-own-names
def get_user(a, b):
    return a + b
search = 1
get_user(7, search)

# --- teach-real-keys
user = tools.crm.get_user(id=1)
user["boss"]["name"]

# --- values-in
[
    tools.sample(name="scalars") == [None, True, False, 0, -1, 4294967296, 1.5, "text"],
    tools.sample(name="integers") == [9007199254740993, -9223372036854775807],
    tools.sample(name="strings") == ["", "p\x00q", "é 漢 😀", "line\nbreak"],
    tools.sample(name="containers") == {"list": [], "map": {}, "nested": [{"a": [1]}]},
]

# --- values-out
[
    [None, True, False, 0, -1, 4294967296, 1.5, "text"],
    [9007199254740993, -9223372036854775807],
    ["", "p\x00q", "é 漢 😀", "line\nbreak"],
    {"list": [], "map": {}, "nested": [{"a": [1]}]},
]

# --- values-bytes-in
data = tools.sample(name="bytes")
[len(data), data[1]]

# --- values-bytes-through
tools.echo(bytes=tools.sample(name="bytes"))

# --- values-key-order
tools.echo(z=1, a=2)

# --- values-whole-float
tools.crm.get_user(id=3.5 * 2)

# --- values-copied
v = {"n": 1}
tools.echo(v=v)
v["n"] = 2
tools.echo(v=v)

# --- values-cycle
v = {}
v["self"] = v
tools.echo(v=v)

# --- blob-passed
blob = tools.camera()
[blob["size"], blob["mediaType"], tools.weigh(blob=blob)]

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
raise ValueError("late")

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
models.generate(model, prompt="hello")["text"]

# --- pause
parallel(lambda to: tools.mail.send(to=to), [1, 2])

# --- limit-time
while True:
    pass

# --- limit-time-uncaught
try:
    while True:
        pass
except:
    pass
"escaped"

# --- limit-stack
def deeper(n):
    return deeper(n + 1) + 1
deeper(0)

# --- limit-memory
kept = []
while True:
    kept.append([0] * 10000)

# --- limit-output
while True:
    text("again")

# --- limit-stack-uncaught
def deeper(n):
    return deeper(n + 1) + 1
try:
    deeper(0)
except:
    pass
"escaped"

# --- limit-memory-uncaught
try:
    [[0] * 10000 for _ in range(1000000)]
except:
    pass
"escaped"
