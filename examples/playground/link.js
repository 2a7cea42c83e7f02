// A view as the part of an address after `#`, which a browser sends to no server.
import { runtimeOf } from "./runtimes.js";

/** @typedef {{ language: string, sample: string, limit: string, script?: string }} Link Without `script`, it means the sample. */

const version = "1";
/** Well below what browsers take, and more than most places that links are pasted into. */
export const maxLinkLength = 100_000;

/** The limit leaves a slow device time to draw its first chart. @type {Link} */
export const defaultLink = { language: "js", sample: "chart", limit: "10000" };

/** @param {string} id @param {string} value */
const isOption = (id, value) => [...document.getElementById(id).options].some((option) => option.value === value);

/** The version comes last, so that a link which was cut short can be told from a whole one. @param {Link} link */
export function writeLink({ language, sample, limit, script }) {
  return `#${new URLSearchParams({ language, sample, limit, ...(script !== undefined && { script }), v: version })}`;
}

/** @param {string} hash @returns {Link | { problem: string }} */
export function readLink(hash) {
  if (hash.length > maxLinkLength)
    return { problem: `is longer than ${maxLinkLength.toLocaleString("en")} characters` };
  const { language, sample, limit, script, v } = {
    ...defaultLink,
    ...Object.fromEntries(new URLSearchParams(hash.slice(1))),
  };
  if (script !== undefined && !v) return { problem: "was cut short" };
  if (v && v !== version) return { problem: "is for another version of the playground" };
  if (runtimeOf(language) === undefined) return { problem: "is for a language that is not here" };
  return {
    language,
    sample: isOption("sample", sample) ? sample : defaultLink.sample,
    limit: isOption("limit", limit) ? limit : defaultLink.limit,
    script,
  };
}
