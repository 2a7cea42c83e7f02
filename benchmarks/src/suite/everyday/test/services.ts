import type { Random } from "../../../random.js";
import { type Fields, integer, oneOf, string, type World } from "../../world.js";
import { among, dealer, distinct, idsOf, people, withIds } from "../data.js";
import { byCursor, idIn, optional, toolsFor } from "../tools.js";

/**
 * The services that a company connects, each with its resources. A line is `noun (what it is): fields`. A field is a
 * number, or a choice as in `state=a|b`, or the id of an earlier resource as in `owner>user`. Every row has a name.
 */
const services = {
  identity: `user (a member of staff who can sign in): state=active|suspended logins
    group (a set of staff who share access): owner>user members
    role (a bundle of permissions): level=viewer|editor|admin
    api_key (a secret with which a program signs in): owner>user state=live|revoked age_days
    device (a company laptop or phone): owner>user os=macos|windows|linux|ios`,
  crm: `account (a company that we sell to): owner>user employees region=emea|americas|apac
    contact (a person at a customer): account>account
    lead (a person who may become a customer): owner>user score state=new|qualified|lost
    deal (a sales opportunity): account>account owner>user value stage=open|won|lost
    quote (a price offered for a deal): deal>deal total state=draft|sent|signed`,
  helpdesk: `agent (a member of the support staff): shift=early|late|night
    queue (a line of support work): target_hours
    ticket (a customer's request for support): account>account agent>agent priority=low|normal|urgent state=open|solved
    macro (a canned reply): uses
    article (a page of the help centre): views state=draft|published`,
  billing: `plan (a price list entry): monthly_price
    subscription (a customer's recurring purchase): account>account plan>plan seats state=active|paused|cancelled
    invoice (a bill sent to a customer): account>account total state=open|paid|void
    coupon (a discount code): percent_off redemptions
    payout (a transfer to our bank): total state=pending|sent`,
  code: `repository (a Git repository): owner>user stars visibility=public|private
    branch (a line of commits): repository>repository commits_ahead
    issue (a bug report or feature request): repository>repository assignee>user state=open|closed
    pull_request (a change that awaits review): repository>repository author>user state=open|merged|closed
    release (a tagged version): repository>repository downloads`,
  ci: `pipeline (an automated build definition): repository>repository
    build (one run of a pipeline): pipeline>pipeline minutes result=passed|failed
    runner (a machine that runs builds): state=idle|busy|offline
    artifact (a file that a build made): build>build megabytes
    environment (a place to deploy to): approver>user`,
  cloud: `project (a group of cloud resources): owner>user monthly_budget
    server (a virtual machine): project>project cpus monthly_cost state=running|stopped
    volume (a disk): server>server gigabytes
    bucket (an object store): project>project gigabytes access=public|private
    database (a managed SQL instance): project>project connections engine=postgres|mysql`,
  network: `zone (a DNS zone): owner>user
    record (a DNS record): zone>zone ttl type=A|CNAME|MX|TXT
    certificate (a TLS certificate): zone>zone days_left
    balancer (a load balancer): project>project backends
    firewall_rule (a rule for inbound traffic): project>project port action=allow|deny`,
  monitoring: `monitor (a health check on a server): server>server interval_seconds state=enabled|muted
    incident (an outage): monitor>monitor responder>user severity=minor|major state=open|resolved
    dashboard (a page of charts): owner>user panels
    rotation (an on-call schedule): on_call>user
    objective (a reliability target): monitor>monitor budget_minutes`,
  marketing: `audience (a mailing list): size
    subscriber (a person on a mailing list): audience>audience state=subscribed|unsubscribed
    campaign (a bulk email): audience>audience opens clicks state=draft|sent
    advert (a paid placement): daily_budget state=running|paused
    form (a sign-up form): audience>audience submissions`,
  workspace: `channel (a chat room): owner>user members state=active|archived
    folder (a shared folder): owner>user
    document (a shared text): folder>folder author>user words
    board (a project board): owner>user
    card (a task on a board): board>board assignee>user column=todo|doing|done`,
  recruiting: `opening (a job that we are hiring for): manager>user state=open|filled
    candidate (a person who applied): opening>opening stage=applied|interview|offer|rejected
    interview (a meeting with a candidate): candidate>candidate interviewer>user rating
    offer (a proposed contract): candidate>candidate salary
    agency (an outside recruiter): fee_percent`,
};

export type Item = { id: number; name: string; [field: string]: string | number };
type Field = { name: string; choices?: string[]; table?: string };

const plural = (noun: string): string => `${noun.replace(/(?<![aeiou])y$/, "ie").replace(/ch$/, "che")}s`;

function fieldOf(text: string): Field {
  const [name, rest] = text.split(/[=>]/) as [string, string];
  if (text.includes(">")) return { name: `${name}_id`, table: plural(rest) };
  return { name, choices: text.includes("=") ? rest.split("|") : undefined };
}

const resources = Object.entries(services).flatMap(([service, lines]) =>
  lines.split("\n").map((line) => {
    const [, noun, meaning, fields] = /(\w+) \((.*)\): (.*)/.exec(line)! as unknown as [string, string, string, string];
    return { service, noun, table: plural(noun), meaning, fields: fields.split(" ").map(fieldOf) };
  }),
);

const schemasOf = (fields: readonly Field[]): Fields =>
  Object.fromEntries(
    fields.map(({ name, choices, table }) => [name, table ? idIn(table) : choices ? oneOf(...choices) : integer]),
  );
const allOptional = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).map(([name, schema]) => [name, optional(schema)]));

const { get, search, list, add, set, remove } = toolsFor(
  Object.fromEntries(
    resources.map(({ table, fields }) => [table, { id: integer, name: string, ...schemasOf(fields) }]),
  ),
);

const tools = resources.flatMap(({ service, noun, table, meaning, fields }) => {
  const [one, many, key] = [noun.replace("_", " "), table.replace("_", " "), `${noun}_id`];
  const own = { name: string, ...schemasOf(fields) };
  const filters = allOptional(schemasOf(fields.filter(({ choices, table }) => choices ?? table)));
  return Object.entries({
    [`list_${table}`]: list(`List ${many}. Each is ${meaning}.`, table, filters, byCursor(10)),
    [`search_${table}`]: search(`Find ${many} by name.`, table, "name"),
    [`get_${noun}`]: get(`Get one ${one}, ${meaning}.`, table, key),
    [`create_${noun}`]: add(`Create a new ${one}, ${meaning}.`, table, own),
    [`update_${noun}`]: set(`Change the given fields of one ${one}.`, table, key, allOptional(own)),
    [`delete_${noun}`]: remove(`Delete one ${one} for good.`, table, key),
  }).map(([name, tool]) => [`${service}.${name}`, tool] as const);
});

const peopleTables = ["users", "contacts", "leads", "agents", "subscribers", "candidates"];
const adjectives = among(
  "amber, brisk, coral, dusky, early, frosty, golden, hazel, ivory, jade, keen, lunar, misty, noble",
);
const nouns = among("falcon, harbor, meadow, comet, willow, summit, lantern, otter, prairie, quartz, raven, tundra");

function namesFor(table: string, count: number, random: Random): string[] {
  if (peopleTables.includes(table)) return people(random, count).map(({ name }) => name);
  const names = random.sample(adjectives, count).map((adjective) => `${adjective}-${random.pick(nouns)}`);
  if (table !== "accounts") return names;
  return names.map((name) => `${name.replace("-", " ").replace(/\b\w/g, (letter) => letter.toUpperCase())} Ltd`);
}

/** Six working tools for each of 60 resources, so that a tool which only sounds right gives plausible data. */
export const company: World<Record<string, Item[]>> = {
  name: "company",
  create(random) {
    const state: Record<string, Item[]> = {};
    for (const [index, { table, fields }] of resources.entries()) {
      const values = fields.map(({ name, choices, table: other }) => {
        // Only a few rows are pointed at, so that each has several that belong to it.
        const options: (string | number)[] | undefined = other ? random.sample(idsOf(state[other]!), 4) : choices;
        return [name, options ? dealer(random, options) : distinct(random, 2, 99)] as const;
      });
      const rows = namesFor(table, 14, random).map((name) => ({
        name,
        ...Object.fromEntries(values.map(([field, next]) => [field, next()])),
      }));
      state[table] = withIds(random, 1000, rows).map((row) => ({ ...row, id: row.id + index * 1000 }));
    }
    return state;
  },
  tools: Object.fromEntries(tools) as World<Record<string, Item[]>>["tools"],
};
