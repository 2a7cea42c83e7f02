import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sharedPath } from "../../../../test/support/shared.js";
import { valueChecker } from "../../src/schema/value-check.js";

/** A clone of https://github.com/json-schema-org/JSON-Schema-Test-Suite. */
const suite = process.env.JSON_SCHEMA_TEST_SUITE ?? sharedPath("JSON-Schema-Test-Suite");

/** The groups that need a document from another address: one of the suite's server, or a meta-schema. */
function isRemote(file: string, schema: unknown): boolean {
  const text = JSON.stringify(schema);
  if (file === "dynamicRef.json") return /"\$ref":"(http:\/\/localhost:1234|extendible-|tree\.json)/.test(text);
  return file === "refRemote.json" || file === "vocabulary.json" || /"\$ref":"https?:\/\/json-schema\.org/.test(text);
}

test.for([
  ["draft2020-12", "https://json-schema.org/draft/2020-12/schema", 1246],
  ["draft7", "http://json-schema.org/draft-07/schema#", 900],
] as const)("the JSON Schema Test Suite's required tests for %s pass", async ([draft, $schema, least], { skip }) => {
  skip(!existsSync(suite), "../shared/data/JSON-Schema-Test-Suite is absent, and JSON_SCHEMA_TEST_SUITE is not set");
  const folder = join(suite, "tests", draft);
  const failed: string[] = [];
  let count = 0;
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
    for (const { description, schema, tests } of JSON.parse(readFileSync(join(folder, file), "utf8"))) {
      if (isRemote(file, schema)) continue;
      const check = await valueChecker(typeof schema === "boolean" ? schema : { $schema, ...schema }).catch(String);
      for (const { data, valid, description: detail } of tests) {
        const problems = typeof check === "string" ? [check] : check(data);
        // A refusal for want of a check is not a verdict.
        if (valid !== (problems.length === 0) || /cannot be checked|is broken/.test(problems.join()))
          failed.push(`${file}: ${description}: ${detail}: ${problems}`);
        count++;
      }
    }
  }
  expect(failed).toEqual([]);
  expect(count).toBeGreaterThanOrEqual(least);
});
