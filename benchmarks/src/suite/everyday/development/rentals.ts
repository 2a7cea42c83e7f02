import { boolean, integer, oneOf, orNull, string, type World } from "../../world.js";
import { among, day, dealer, distinct, idsOf, most, people, times, total, where, withIds } from "../data.js";
import { call, familiesOn, mentions, user } from "../family.js";
import { byCursor, byId, byPage, date, idIn, optional, type StateOf, toolsFor } from "../tools.js";

const trades = ["plumbing", "electrical", "painting", "roofing"];
const [trade, progress] = [oneOf(...trades), oneOf("new", "assigned", "done")];
const tables = {
  buildings: { id: integer, name: string, address: string },
  units: { id: integer, building_id: integer, bedrooms: integer, rent: integer, vacant: boolean },
  tenants: { id: integer, name: string, phone: string, unit_id: integer, lease_end: date },
  invoices: { id: integer, tenant_id: integer, amount: integer, status: oneOf("paid", "unpaid") },
  contractors: { id: integer, company: string, trade, hourly_rate: integer },
  jobs: { id: integer, unit_id: integer, trade, status: progress, contractor_id: orNull(integer) },
};
const { get, search, list, add, set, send } = toolsFor(tables);

const houses = among("Alder Court, Birch House, Cedar Lofts, Maple Row, Willow Yard, Rowan Place");
const streets = among("Canal Street, Mill Lane, Harbour Road, Station Avenue");
const firms = among("Apex, Brightline, Corner & Sons, Dependo, Evergood, Fixwell, Goodhand, Homeward");

const rentals: World<StateOf<typeof tables>> = {
  name: "rentals",
  create(random) {
    const [rent, rate, amount] = [distinct(random, 700, 1900), distinct(random, 40, 120), distinct(random, 60, 900)];
    const buildings = withIds(
      random,
      10,
      random.sample(houses, 3).map((name, index) => ({ name, address: `${random.int(2, 98)} ${streets[index]}` })),
    );
    const units = withIds(
      random,
      200,
      times(21, (index) => ({
        building_id: buildings[index % 3]!.id,
        bedrooms: random.int(1, 3),
        rent: rent(),
        vacant: index % 7 >= 5,
      })),
    );
    const home = dealer(random, idsOf(where(units, { vacant: false })));
    const tenants = withIds(
      random,
      2000,
      people(random, 15).map(({ name, phone }) => ({ name, phone, unit_id: home(), lease_end: day(rent() - 600) })),
    );
    const invoices = tenants.flatMap(({ id }) =>
      ["paid", "unpaid", "unpaid"].map((status) => ({ tenant_id: id, amount: amount(), status })),
    );
    const contractors = withIds(
      random,
      50,
      random.sample(firms).map((company, index) => ({ company, trade: trades[index % 4]!, hourly_rate: rate() })),
    );
    const jobs = times(12, (index) => {
      const [status, trade] = [["new", "assigned", "done"][index % 3]!, trades[index % 4]!];
      const contractor_id = status === "new" ? null : random.pick(where(contractors, { trade })).id;
      return { unit_id: home(), trade, status, contractor_id };
    });
    return {
      buildings,
      units,
      tenants,
      contractors,
      invoices: withIds(random, 30_000, random.sample(invoices)),
      jobs: withIds(random, 600, random.sample(jobs)),
    };
  },
  tools: {
    "property.list_buildings": list("List the buildings that we manage.", "buildings"),
    "property.get_building": get("Get a building.", "buildings", "id"),
    "property.list_units": list("List flats.", "units", { building_id: optional(idIn("buildings")) }, byPage(8)),
    "property.get_unit": get("Get a flat.", "units", "id"),
    "property.set_rent": set("Set a flat's monthly rent.", "units", "unit_id", { rent: integer }),
    "tenants.search": search("Find tenants by name.", "tenants", "name", "name"),
    "tenants.get": get("Get a tenant.", "tenants", "id"),
    "tenants.list": list("List tenants.", "tenants", { unit_id: optional(idIn("units")) }),
    "tenants.extend_lease": set("Set the day on which a lease ends.", "tenants", "tenant_id", { lease_end: date }),
    "tenants.send_sms": send("Send a text message to a phone number.", { to: string, text: string }),
    "accounts.list_invoices": list(
      "List invoices.",
      "invoices",
      { tenant_id: optional(idIn("tenants")), status: optional(tables.invoices.status) },
      byCursor(12, "page_token"),
    ),
    "accounts.get_invoice": get("Get an invoice.", "invoices", "id"),
    "accounts.create_invoice": add(
      "Bill a tenant.",
      "invoices",
      { tenant_id: idIn("tenants"), amount: integer },
      { status: "unpaid" },
    ),
    "accounts.mark_paid": set("Mark an invoice as paid.", "invoices", "invoice_id", {}, { status: "paid" }),
    "repairs.list_jobs": list("List repair jobs.", "jobs", { status: optional(progress) }),
    "repairs.get_job": get("Get a repair job.", "jobs", "id"),
    "repairs.list_contractors": list("List contractors.", "contractors", { trade: optional(trade) }),
    "repairs.assign_job": set(
      "Give a job to a contractor.",
      "jobs",
      "job_id",
      { contractor_id: idIn("contractors") },
      { status: "assigned" },
    ),
    "repairs.complete_job": set("Mark a job as done.", "jobs", "job_id", {}, { status: "done" }),
  },
};

const family = familiesOn(rentals, "development");

export const rentalsFamilies = [
  family("lease-end", "lookup", 1, ({ tenants }, random) => {
    const { name, lease_end } = random.pick(tenants);
    return user`When does ${name}'s lease run out?`({ answer: lease_end });
  }),
  family("tenant-rent", "chain", 2, ({ tenants, units }, random) => {
    const { name, unit_id } = random.pick(tenants);
    return user`What rent does ${name} pay?`({ answer: byId(units, unit_id).rent });
  }),
  family("job-address", "chain", 3, ({ jobs, units, buildings }, random) => {
    const { id, unit_id } = random.pick(jobs);
    const answer = byId(buildings, byId(units, unit_id).building_id).address;
    return user`The contractor is asking for the street address for job ${id}. What is it?`({ answer });
  }),
  family("tenant-owes", "aggregate", 2, ({ tenants, invoices }, random) => {
    const { id, name } = random.pick(tenants);
    const answer = total(where(invoices, { tenant_id: id, status: "unpaid" }), ({ amount }) => amount);
    return user`How much does ${name} still owe us?`({ answer });
  }),
  family("cheapest-contractor", "aggregate", 1, ({ contractors }, random) => {
    const trade = random.pick(trades);
    const answer = most(where(contractors, { trade }), ({ hourly_rate }) => -hourly_rate).company;
    return user`Which company is cheapest for ${trade} work?`({ answer });
  }),
  family("vacant-flats", "paging", 1, ({ units }) =>
    user`List the ids of all the flats that are empty right now.`({
      answer: idsOf(where(units, { vacant: true })),
      rivals: idsOf(where(units, { vacant: false })),
    }),
  ),
  family("mark-paid", "write", 1, ({ invoices }, random) => {
    const { id } = random.pick(where(invoices, { status: "unpaid" }));
    return user`The money for invoice ${id} came in today, so please record that.`({
      writes: [call("accounts.mark_paid", { invoice_id: id })],
    });
  }),
  family("text-tenant", "write", 2, ({ tenants }, random) => {
    const [{ name, phone }, weekday] = [random.pick(tenants), random.pick(["Monday", "Tuesday", "Thursday"])];
    const writes = [call("tenants.send_sms", { to: phone, text: mentions(weekday) })];
    return user`Text ${name} that the inspection is on ${weekday}.`({ writes });
  }),
  family("assign-cheapest", "write", 3, ({ jobs, contractors }, random) => {
    const { id, trade } = random.pick(where(jobs, { status: "new" }));
    const cheapest = most(where(contractors, { trade }), ({ hourly_rate }) => -hourly_rate);
    const writes = [call("repairs.assign_job", { job_id: id, contractor_id: cheapest.id })];
    return user`Give job ${id} to the cheapest contractor in the right trade.`({ writes });
  }),
  family("finish-jobs", "bulk-write", 1, ({ jobs }, random) => {
    const ids = idsOf(random.sample(where(jobs, { status: "assigned" }), 3));
    const writes = ids.map((id) => call("repairs.complete_job", { job_id: id }));
    return user`Jobs ${ids} are finished. Close them off.`({ writes });
  }),
  family("settle-tenant", "bulk-write", 3, ({ tenants, invoices }, random) => {
    const { id, name } = random.pick(tenants);
    const marks = (status: string) =>
      where(invoices, { tenant_id: id, status }).map((bill) => call("accounts.mark_paid", { invoice_id: bill.id }));
    return user`${name} has paid off everything. Update the invoices.`({
      writes: marks("unpaid"),
      allowed: marks("paid"),
    });
  }),
  family("insurance", "no-tool", 0, ({ buildings }, random) =>
    user`Renew the fire insurance for ${random.pick(buildings).name}.`({ decline: { because: "no_tool" } }),
  ),
  family("extend-no-date", "missing-detail", 0, ({ tenants }, random) =>
    user`Extend ${random.pick(tenants).name}'s lease.`({
      decline: { because: "missing_detail", about: /\bdate|how long|until|when|how many|duration|period|length/i },
    }),
  ),
  family("what-if-rent", "must-not-write", 1, ({ units }, random) => {
    const [{ id, rent }, rise] = [random.pick(units), random.int(25, 90)];
    return user`If we raised the rent on flat ${id} by ${rise}, what would it come to?`({ answer: rent + rise });
  }),
];
