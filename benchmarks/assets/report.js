// The cases of the HTML report. Everything from the data is added as a text node, never as markup.
// The address holds the whole view: the filters, how many cases are listed, which are open, and the task to compare.

/** @typedef {import("../src/records/records.js").CaseRecord & { outcome: string, words?: string }} Case */
/** @typedef {import("../src/model/chat.js").Message} Message */

/** @type {{ cases: Case[], prefixes: import("../src/records/records.js").Results["prefixes"] }} */
const { cases, prefixes } = JSON.parse(document.getElementById("data").textContent);
const [heading, filters, count, list, more, across] = ["cases", "filters", "count", "list", "more", "across"].map(
  (id) => document.getElementById(id),
);
const pageSize = 50;
const anyFailure = "any failure";
const wrongWrite = "a wrong write";

/** An address names either a heading or a view of the cases. */
const namedHeading = () => document.getElementById(location.hash.slice(1));
const address = () => new URLSearchParams(namedHeading() ? "" : location.hash.slice(1));

/**
 * The present address, with each key of `changes` set to a value or a list of values. An empty one is left out.
 * @param {Record<string, string | number | string[]>} changes
 */
function addressWith(changes) {
  const params = address();
  for (const [key, values] of Object.entries(changes)) {
    params.delete(key);
    for (const value of [values].flat()) if (value !== "") params.append(key, value);
  }
  return `#${String(params) || heading.id}`;
}

/** @param {string} tag @param {string} [className] @param {...(Node | string)} children */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** @param {string} text @param {string} href */
const link = (text, href) => element("p", "", Object.assign(element("a", "", text), { href }));

/** @param {string} label @param {string} text */
const block = (label, text) => element("div", `message ${label}`, element("b", "", label), element("pre", "", text));

/** @param {Message} message */
const messageText = ({ content, calls = [] }) =>
  [content, ...calls.map((call) => `${call.name}(${call.arguments})`)].filter(Boolean).join("\n");

/** @param {Message} message */
function messageBlocks(message) {
  return [
    ...(message.reasoning ? [block("reasoning", message.reasoning)] : []),
    block(message.role, messageText(message)),
  ];
}

/**
 * A `details` element whose body is built when it is first opened.
 * @param {string} className @param {(Node | string)[]} summary @param {() => Node[]} body
 */
function folded(className, summary, body, open = false) {
  const details = element("details", className, element("summary", "", ...summary), ...(open ? body() : []));
  details.open = open;
  if (!open) details.addEventListener("toggle", () => details.append(...body()), { once: true });
  return details;
}

/** @param {Case} record */
const nameOf = ({ family, variant, trial }) => `${family} #${variant}${trial > 0 ? `, trial ${trial + 1}` : ""}`;
/** @param {Case} record */
const idOf = ({ model, arm, family, variant, trial }) => [model, arm, family, variant, trial].join("/");
/** @param {Case} record */
const outcomeOf = ({ passed, outcome }) => element("span", `outcome ${passed ? "good-2" : "bad-2"}`, outcome);

/** @param {Case} record */
function gradeOf({ reason, outcome, evidence, wrongWrites, turns, tokens, ms, repairs }) {
  const known = (figure) => figure ?? "unknown";
  return [
    reason ?? outcome,
    `answer: ${JSON.stringify(evidence.answer)}`,
    ...evidence.calls.map(({ tool, args, status }) => `call: ${tool}(${JSON.stringify(args)}) ${status}`),
    ...(Object.keys(evidence.changes).length > 0 ? [`changes: ${JSON.stringify(evidence.changes)}`] : []),
    ...(evidence.doubts ?? []).map(({ message }) => `doubt: ${message}`),
    `wrong writes: ${known(wrongWrites)}, model calls: ${turns}, ms: ${ms}`,
    `tokens in: ${known(tokens.input)}, tokens out: ${known(tokens.output)}`,
    ...(repairs.length > 0 ? [`repairs: ${repairs.join(", ")}`] : []),
  ].join("\n");
}

/** Tools that were listed in the task's own message are folded away too, so that the task is the first thing read. @param {Case} record */
function transcript(record) {
  const [first, ...rest] = record.transcript;
  const lead =
    record.prompt && first?.content.endsWith(record.prompt) ? first.content.slice(0, -record.prompt.length) : "";
  const { messages, tools } = prefixes[record.prefix] ?? { messages: [], tools: [] };
  const prefix = () => [
    ...(tools.length > 0 ? [block("tools", tools.map((tool) => JSON.stringify(tool)).join("\n"))] : []),
    ...messages.flatMap(messageBlocks),
    ...(lead ? [block("user", `${lead}…`)] : []),
  ];
  return [
    folded("prefix", ["System prompt, tools and examples"], prefix),
    ...(lead ? [{ ...first, content: record.prompt }, ...rest] : record.transcript).flatMap(messageBlocks),
    block("grade", gradeOf(record)),
  ];
}

/** @param {Case} record */
function row(record) {
  const id = idOf(record);
  const opened = () => address().getAll("open");
  const summary = [
    outcomeOf(record),
    element("span", "name", nameOf(record)),
    element("span", "where", `${record.model}, ${record.arm}`),
  ];
  const body = () => [link("See this task in every arm", addressWith({ task: id, open: id })), ...transcript(record)];
  const details = folded("case", summary, body, opened().includes(id));
  details.addEventListener("toggle", () => {
    if (!details.isConnected || details.open === opened().includes(id)) return;
    const others = opened().filter((each) => each !== id);
    history.pushState(null, "", addressWith({ open: details.open ? [id, ...others] : others }));
  });
  return details;
}

/** @param {Case} record @param {string} field @returns {string[]} */
const valuesOf = (record, field) => (field === "repair" ? record.repairs : [record[field]]);

const controls = Object.fromEntries(
  ["model", "arm", "tier", "family", "outcome", "repair"].map((field) => {
    const values = [...new Set(cases.flatMap((record) => valuesOf(record, field)))];
    const choices = field === "outcome" ? [anyFailure, wrongWrite, ...values.sort()] : values;
    return [field, element("select", "", new Option("any", ""), ...choices.map((value) => new Option(value, value)))];
  }),
);
controls.text = Object.assign(element("input"), { type: "search" });
for (const [name, control] of Object.entries(controls)) {
  filters.append(element("label", "", `${name === "text" ? "search" : name} `, Object.assign(control, { name })));
}

/** @param {Case} record @param {string} field @param {string} value */
function matches(record, field, value) {
  if (value === "") return true;
  if (field === "outcome" && value === anyFailure) return !record.passed;
  if (field === "outcome" && value === wrongWrite) return record.wrongWrites > 0;
  if (field !== "text") return valuesOf(record, field).includes(value);
  record.words ??= [
    nameOf(record),
    record.outcome,
    record.failure,
    gradeOf(record),
    ...record.transcript.map(messageText),
  ]
    .join("\n")
    .toLowerCase();
  return record.words.includes(value.trim().toLowerCase());
}

/** @param {URLSearchParams} params */
function showList(params) {
  const wanted = Object.keys(controls).map((field) => [field, params.get(field) ?? ""]);
  for (const [field, value] of wanted) if (controls[field].value !== value) controls[field].value = value;
  const matching = cases.filter((record) => wanted.every(([field, value]) => matches(record, field, value)));
  const shown = Number(params.get("shown")) || pageSize;
  count.textContent = `${matching.length} of ${cases.length} cases`;
  list.replaceChildren(...matching.slice(0, shown).map(row));
  more.hidden = shown >= matching.length;
}

/** @param {Case} chosen */
function showAcross(chosen) {
  const same = cases.filter((record) =>
    ["model", "family", "variant", "trial"].every((key) => record[key] === chosen[key]),
  );
  // If some arms must go to a second row, it is the ablation's.
  same.sort((a, b) => b.assisted - a.assisted);
  const column = (record) =>
    element("article", "", element("h3", "", `${record.arm} `, outcomeOf(record)), ...transcript(record));
  count.textContent = `${nameOf(chosen)} with ${chosen.model}, in every arm`;
  list.replaceChildren();
  more.hidden = true;
  across.append(link("Back to the list", addressWith({ task: "" })), element("div", "columns", ...same.map(column)));
}

function render() {
  const params = address();
  const chosen = cases.find((record) => idOf(record) === params.get("task"));
  filters.hidden = chosen !== undefined;
  across.replaceChildren();
  if (chosen) showAcross(chosen);
  else showList(params);
}

/** Shows the view that the address names, and moves the focus there. */
function visit() {
  render();
  if (location.hash.length < 2) return;
  const target = namedHeading() ?? list.querySelector(".case[open] > summary") ?? heading;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

filters.addEventListener("input", ({ target: { name, value } }) => {
  // A search is one step in the history, however many letters it has.
  const typing = name === "text" && history.state === "typing";
  const next = addressWith({ [name]: value, open: [], shown: "" });
  history[typing ? "replaceState" : "pushState"](name === "text" ? "typing" : null, "", next);
  render();
});
more.addEventListener("click", () => {
  const listed = list.children.length;
  history.replaceState(null, "", addressWith({ shown: listed + pageSize }));
  render();
  list.children[listed].querySelector("summary").focus();
});
addEventListener("hashchange", visit);
// A link to the present address changes nothing, so it sends no event of its own.
addEventListener("click", ({ target }) => target.closest("a")?.href === location.href && setTimeout(visit));

/** A table that is too wide for the window is laid out as a card for each row. */
function fitTables() {
  for (const box of document.querySelectorAll(".scroll")) {
    box.classList.remove("cards");
    box.classList.toggle("cards", box.scrollWidth > box.clientWidth);
  }
}
addEventListener("resize", fitTables);
fitTables();
visit();
