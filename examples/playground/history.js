// What the page shows, and how that outlasts a reload, Back and Forward. Each entry of the history has its own script. An
// edit goes to the tab's storage at once, and to the address soon after, since browsers limit how often that may change.
import { defaultLink, maxLinkLength, readLink, writeLink } from "./link.js";
import { runtimeOf } from "./runtimes.js";

/** @typedef {Required<import("./link.js").Link> & { id: string, fromLink: boolean }} View */

const samples = import.meta.glob("./samples/*", { query: "?raw", import: "default", eager: true });
const addressDelayMs = 400;

/** @type {View} */
let view;
/** @type {number | undefined} */
let timer;
/** What the tab's storage would not take. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {import("./link.js").Link} link */
const sampleOf = ({ language, sample }) => samples[`./samples/${sample}${runtimeOf(language).extensions[0]}`];
/** Where the latest edit of a sample is kept. @param {import("./link.js").Link} link */
const draftOf = ({ language, sample }) => `${language}/${sample}`;
/** @param {string} name */
const storageKey = (name) => `tercet-playground/1/${name}`;
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Storage throws when it is full, or when the browser is set to refuse it. @param {string} name */
function saved(name) {
  try {
    return unsaved.get(name) ?? sessionStorage.getItem(storageKey(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} name @param {string} script */
function save(name, script) {
  try {
    sessionStorage.setItem(storageKey(name), script);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, script);
  }
}

export const isEdited = () => view.script !== sampleOf(view);
export const isSaved = () => !unsaved.has(view.id);
export const currentView = () => view;

/** Brings the address up to date. False if the script is too long for it. @param {"replaceState" | "pushState"} [how] */
export function writeAddress(how = "replaceState") {
  clearTimeout(timer);
  timer = undefined;
  const bare = writeLink({ ...view, script: undefined });
  const whole = isEdited() ? writeLink(view) : bare;
  const fits = whole.length <= maxLinkLength;
  history[how]({ id: view.id, fromLink: view.fromLink }, "", fits ? whole : bare);
  return fits;
}

/** Takes the view from the present entry of the history. Gives what is wrong with its address, if anything. */
export function restore() {
  clearTimeout(timer);
  timer = undefined;
  const read = readLink(location.hash);
  const link = "problem" in read ? defaultLink : read;
  const { id = newId(), fromLink = link.script !== undefined } = history.state ?? {};
  view = { ...link, id, fromLink, script: saved(id) ?? link.script ?? saved(draftOf(link)) ?? sampleOf(link) };
  if ("problem" in read && saved(id) === undefined) return read.problem;
  save(id, view.script);
  if (location.hash !== "" || isEdited()) writeAddress();
  else history.replaceState({ id, fromLink }, "");
  return undefined;
}

/** A script from a link never takes the place of one's own edits. @param {string} script */
export function edit(script) {
  view.script = script;
  save(view.id, script);
  if (!view.fromLink) save(draftOf(view), script);
  timer ??= setTimeout(() => writeAddress(), addressDelayMs);
}

/** @param {string} limit */
export function setLimit(limit) {
  view.limit = limit;
  writeAddress();
}

/** Goes to a language or a sample, as it was last edited. @param {Partial<import("./link.js").Link>} choice */
export function choose(choice) {
  writeAddress();
  const next = { ...view, ...choice, id: newId(), fromLink: false };
  view = { ...next, script: choice.script ?? saved(draftOf(next)) ?? sampleOf(next) };
  edit(view.script);
  writeAddress("pushState");
}

/** Goes back to the sample as it came. Back undoes that. */
export const reset = () => choose(view.fromLink ? {} : { script: sampleOf(view) });
