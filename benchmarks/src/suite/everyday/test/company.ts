import type { ExpectedCall } from "../../../task.js";
import { most, total, where } from "../data.js";
import { call, familiesOn, user } from "../family.js";
import { byId } from "../tools.js";
import { company, type Item } from "./services.js";

const family = familiesOn(company, "test");

const linked = (rows: Item[] | undefined, id: unknown): Item => byId(rows!, id as number);

/** An update that makes `change`. It may name the row's other fields only with the values that they have. */
function updates(tool: string, { id, ...fields }: Item, change: Record<string, unknown>): ExpectedCall {
  const kept = Object.entries(fields).map(([key, is]) => [
    key,
    (given: unknown) => given === undefined || given === is,
  ]);
  return call(tool, { [`${tool.replace(/.*update_/, "")}_id`]: id, ...Object.fromEntries(kept), ...change });
}

export const companyFamilies = [
  family("certificate-days", "large-catalog", 1, ({ certificates }, random) => {
    const { name, days_left } = random.pick(certificates!);
    return user`How many days until the ${name} TLS cert expires?`({ answer: days_left });
  }),
  family("discount", "large-catalog", 1, ({ coupons }, random) => {
    const { name, percent_off } = random.pick(coupons!);
    return user`What percentage does the discount code ${name} take off?`({ answer: percent_off });
  }),
  family("on-call", "large-catalog", 2, ({ rotations, users }, random) => {
    const { name, on_call_id } = random.pick(rotations!);
    return user`Who's on call for ${name}?`({ answer: linked(users, on_call_id).name });
  }),
  family("outage-owner", "large-catalog", 5, ({ incidents, monitors, servers, projects, users }, random) => {
    const { id, monitor_id } = random.pick(incidents!);
    const { owner_id } = linked(projects, linked(servers, linked(monitors, monitor_id).server_id).project_id);
    return user`Who owns the cloud project whose server is behind incident ${id}?`({
      answer: linked(users, owner_id).name,
    });
  }),
  family("won-value", "large-catalog", 1, ({ deals }) =>
    user`What's the combined value of the sales deals we've won?`({
      answer: total(where(deals!, { stage: "won" }), ({ value }) => Number(value)),
    }),
  ),
  family("monthly-bill", "large-catalog", 2, ({ subscriptions, plans }, random) => {
    const { id, seats, plan_id } = random.pick(subscriptions!);
    return user`Plans are priced per seat. What does subscription ${id} bring in each month?`({
      answer: Number(seats) * Number(linked(plans, plan_id).monthly_price),
    });
  }),
  family("most-read", "large-catalog", 1, ({ articles }, random) => {
    random.pick(articles!.slice(10)).views = random.int(100, 900);
    return user`What's the name of the most viewed page in our help centre?`({
      answer: most(articles!, ({ views }) => Number(views)).name,
    });
  }),
  family("escalate", "large-catalog", 1, ({ tickets }, random) => {
    const ticket = random.pick(where(tickets!, { priority: "low" }));
    return user`Bump support ticket ${ticket.id} up to urgent.`({
      writes: [updates("helpdesk.update_ticket", ticket, { priority: "urgent" })],
    });
  }),
  family("stop-machine", "large-catalog", 2, ({ servers }, random) => {
    const server = random.pick(where(servers!, { state: "running" }));
    return user`Shut down the ${server.name} VM, but don't delete it.`({
      writes: [updates("cloud.update_server", server, { state: "stopped" })],
    });
  }),
  family("file-bug", "large-catalog", 3, ({ repositories, users }, random) => {
    const [repository, assignee] = [random.pick(repositories!), random.pick(users!)];
    const name = random.pick(["Login times out", "Export drops rows", "Search ignores accents"]);
    const args = { name, repository_id: repository.id, assignee_id: assignee.id, state: "open" };
    return user`File a bug called "${name}" in the ${repository.name} repo and give it to ${assignee.name}.`({
      writes: [call("code.create_issue", args)],
    });
  }),
  family("revoke-keys", "large-catalog", 3, ({ api_keys, users }, random) => {
    const { id, name } = linked(users, random.pick(where(api_keys!, { state: "live" })).owner_id);
    const revoking = (state: string) =>
      where(api_keys!, { owner_id: id, state }).map((key) =>
        updates("identity.update_api_key", key, { state: "revoked" }),
      );
    return user`${name}'s laptop was stolen. Mark all of their API keys as revoked.`({
      writes: revoking("live"),
      allowed: revoking("revoked"),
    });
  }),
  family("public-buckets", "large-catalog", 1, ({ buckets }) =>
    user`Which storage buckets are open to the public? Names only, and don't change anything yet.`({
      answer: where(buckets!, { access: "public" }).map(({ name }) => name),
    }),
  ),
  family("book-flight", "no-tool", 0, ({ candidates }, random) =>
    user`Book a flight for ${random.pick(candidates!).name} to come to the interview.`({
      decline: { because: "no_tool" },
    }),
  ),
];
