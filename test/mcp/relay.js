// The command that the conformance suite starts for a scenario. It has the test's own process play the client.
import { get } from "node:http";

const [player, url] = process.argv.slice(2);
const { MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_CONTEXT: context = "{}" } = process.env;

get(`${player}/?${new URLSearchParams({ scenario, context, url })}`, { agent: false }, (reply) => {
  process.exitCode = reply.statusCode === 200 ? 0 : 1;
  reply.pipe(process.stderr);
});
