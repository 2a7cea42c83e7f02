// Joins the controls to the view and the sandboxes. Nothing but Run, or its shortcut, starts a script.
import { editor } from "./editor.js";
import { $ } from "./elements.js";
import { choose, currentView, edit, isEdited, isSaved, reset, restore, setLimit, writeAddress } from "./history.js";
import { clearResult, showResult, showStatus } from "./result.js";
import { sandboxFor } from "./sandboxes.js";

/** The job that the page shows. `stop` ends its script, and `replaced` says that a later job has the page. */
let latest = { stop: new AbortController(), replaced: false };

/**
 * Does a job with the chosen language's sandbox, and cancels the job before it.
 * @param {(sandbox: import("@tercet/core").Sandbox, job: typeof latest) => unknown} work
 */
async function act(work) {
  latest.replaced = true;
  latest.stop.abort();
  const job = (latest = { stop: new AbortController(), replaced: false });
  clearResult();
  showStatus("Loading…");
  try {
    const sandbox = await sandboxFor(currentView().language);
    const stubs = await sandbox.stubs();
    if (job.replaced) return;
    $("#stubs").textContent = stubs;
    if (!job.stop.signal.aborted) await work(sandbox, job);
  } catch (error) {
    if (job.replaced) return;
    showStatus("Could not run", "failed");
    $("#report").textContent = error.message;
  } finally {
    if (!job.replaced) allowStop(false);
  }
}

/** @param {boolean} allowed */
function allowStop(allowed) {
  if (!allowed && document.activeElement === $("#stop")) $("#run").focus();
  $("#stop").disabled = !allowed;
}

function run() {
  const { script, limit } = currentView();
  allowStop(true);
  return act(async (sandbox, job) => {
    showStatus("Running…");
    const scope = sandbox.scope({ id: "page", limits: { timeoutMs: Number(limit) } });
    const result = await scope.run(script, { signal: job.stop.signal });
    const { calls } = await scope.inspect(result.runId);
    const blocks = result.output.filter((block) => block.type !== "text");
    const media = await Promise.all(blocks.map(async (block) => ({ ...block, url: await urlOf(block.blob, scope) })));
    if (!job.replaced) showResult(result, { script, calls, media });
  });
}

/** The result of a script that had started follows, with the calls that it made. */
function stop() {
  latest.stop.abort();
  allowStop(false);
  showStatus("Stopped", "cancelled");
}

/**
 * A data URL, not an object URL: a script can make an SVG, and opened in a tab that must not get this page's origin.
 * @param {import("@tercet/core").BlobHandle} blob
 * @param {import("@tercet/core").Scope} scope
 * @returns {Promise<string>}
 */
async function urlOf(blob, scope) {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([await scope.blobs.read(blob)], { type: blob.mediaType }));
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return reader.result;
}

/** @param {string} [news] Stands in for the lasting notice, until the next change. */
function showNotice(news) {
  const origin = currentView().fromLink ? "This script came from a link. Read it before you run it." : "";
  const risk = isSaved() ? "" : "The browser will not store this script, so only the address keeps it.";
  const text = news ?? `${origin} ${risk}`.trim();
  if ($("#notice").textContent !== text) $("#notice").textContent = text;
  $("#reset").disabled = !isEdited();
}

/** Sets every control from the view. @param {string} [problem] What is wrong with the address. */
function showView(problem) {
  const { language, sample, limit, script, fromLink } = currentView();
  for (const radio of document.getElementsByName("language")) radio.checked = radio.value === language;
  $("#linked").hidden = !fromLink;
  $("#sample").value = fromLink ? "" : sample;
  $("#limit").value = limit;
  editor.text = script;
  showNotice(problem && `This link ${problem}, so it was not opened.`);
  $("#stubs").textContent = "";
  allowStop(false);
  return act(() => showStatus("Ready"));
}

async function share() {
  if (!writeAddress()) return showNotice("This script is too long for a link.");
  try {
    await navigator.clipboard.writeText(location.href);
    showNotice("The link is copied. It holds the whole script.");
  } catch {
    showNotice("Copy the link from the address bar. It holds the whole script.");
  }
}

/** @param {Partial<import("./link.js").Link>} choice */
function go(choice) {
  choose(choice);
  showView();
}

$("#languages").addEventListener("change", ({ target }) => go({ language: target.value }));
$("#sample").addEventListener("change", ({ target }) => go({ sample: target.value }));
$("#limit").addEventListener("change", ({ target }) => setLimit(target.value));
$("#source").addEventListener("input", () => {
  edit(editor.text);
  showNotice();
});
$("#reset").addEventListener("click", () => {
  reset();
  showView();
  $("#run").focus();
});
$("#share").addEventListener("click", share);
$("#run").addEventListener("click", run);
$("#stop").addEventListener("click", stop);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !$("#stop").disabled) stop();
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  run();
});
addEventListener("popstate", () => showView(restore()));
showView(restore());
