/**
 * `tercet/cloudflare`: what only Cloudflare's Workers need. Everything else comes from `tercet` there too.
 *
 * @module
 */
export { durableObjectJournal } from "./durable-object-journal.js";
export type { SqliteStorage } from "./tables.js";
