/**
 * HTTP APIs as tools, from Swagger 2 and OpenAPI 3 documents.
 *
 * - `binding`: `openapi()`, and `settings`, what it takes. All the rest loads on use, through `api`.
 * - `sources`, `files`, `document`: a spec and the files that it refers to, as one value. `spec-tool` shows it to scripts.
 * - `operations`, `swagger`: one form for the operations of every version. `schemas` makes JSON Schema of their types.
 * - `operation-tool`, `raw-tools`: arguments to a request, through `flat-body`, `styles`, `bodies` and `multipart`.
 * - `routes`, `path-template`, `parameter-values`: a raw request back to its operation, for the policy.
 * - `all-pages`, `pagers`, `next-page`, `links`: every page of a list in one call.
 * - `client`, `credentials`, `oauth`, `transport`, `replies`: the request goes to its origin alone, and the reply is read.
 */
export { openapi } from "./binding.js";
export type { OpenApiService } from "./settings.js";
