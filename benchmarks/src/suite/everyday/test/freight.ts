import { boolean, integer, object, oneOf, orNull, string, type World } from "../../world.js";
import { among, cities, day, dealer, distinct, idsOf, most, people, times, total, where, withIds } from "../data.js";
import { call, familiesOn, namesNone, user } from "../family.js";
import { byId, byPage, codeIn, date, idIn, optional, type StateOf, toolsFor } from "../tools.js";

const stages = ["booked", "in_transit", "delivered"];
const tables = {
  clients: { id: integer, company: string, contact_email: string, credit_limit: integer },
  depots: { id: integer, city: string, manager: string },
  drivers: { id: integer, name: string, depot_id: integer, available: boolean, hours_this_week: integer },
  shipments: {
    id: string,
    client_id: integer,
    origin: string,
    destination: string,
    weight_kg: integer,
    price: integer,
    status: oneOf(...stages, "held"),
    promised: date,
    driver_id: orNull(integer),
  },
  parts: { id: string, description: string, bin: string, on_hand: integer, reorder_at: integer, unit_cost: integer },
  log: { id: integer, line: string },
};
const { get, search, list, set, send, read } = toolsFor(tables);

const companies = among(`Arden Foods, Boreal Paper, Cobalt Tools, Dunmore Glass, Eastgate Tiles, Fenwick Dairy,
  Granite Cycles, Halcyon Tea, Ironwood Desks, Juniper Soap, Kestrel Audio, Larkspur Seeds`);
const goods = among("brake pad, air filter, wiper blade, fuel pump, tail lamp, drive belt, wheel nut, door seal");

const freight: World<StateOf<typeof tables>> = {
  name: "freight",
  create(random) {
    const [staff, hours] = [people(random, 24), distinct(random, 5, 48)];
    const clients = withIds(
      random,
      400,
      random.sample(companies).map((company, index) => ({
        company,
        contact_email: staff[index]!.email,
        credit_limit: random.int(20, 90) * 100,
      })),
    );
    const depots = withIds(
      random,
      10,
      random.sample(cities, 4).map((city, index) => ({ city, manager: staff[index]!.name })),
    );
    const drivers = withIds(
      random,
      1000,
      staff.slice(4).map(({ name }, index) => ({
        name,
        depot_id: depots[index % 4]!.id,
        available: index % 5 > 1,
        hours_this_week: hours(),
      })),
    );
    const [weight, stage] = [distinct(random, 20, 990), dealer(random, stages)];
    const shipments = times(700, (index) => {
      const [origin, status] = [random.pick(depots).city, stage()];
      return {
        id: `SH-${10_000 + index * 90 + random.int(0, 89)}`,
        client_id: random.pick(clients).id,
        origin,
        destination: random.pick(cities.filter((city) => city !== origin)),
        weight_kg: weight(),
        price: random.int(80, 2400),
        status,
        promised: day(random.int(0, 40)),
        driver_id: status === "booked" ? null : random.pick(drivers).id,
      };
    });
    const parts = times(1000, (index) => ({
      id: `P${20_000 + index * 70 + random.int(0, 69)}`,
      description: `${random.pick(goods)}, series ${random.int(100, 999)}`,
      bin: `${random.pick(["A", "B", "C", "D"])}-${random.int(10, 99)}`,
      on_hand: random.int(20, 200),
      reorder_at: random.int(5, 19),
      unit_cost: random.int(2, 90),
    }));
    const log = times(1700, (id) => {
      const stamp = new Date(Date.UTC(2027, 2, 1, 0, 0, id * 50)).toISOString().replace(".000", "");
      const event = random.pick(["INFO arrived", "INFO departed", "INFO departed", "INFO arrived", "WARN refused"]);
      return { id, line: `${stamp} ${event} gate=${random.int(1, 6)} shipment=${random.pick(shipments).id}` };
    });
    return { clients, depots, drivers, shipments, parts, log };
  },
  tools: {
    "clients.search": search("Find clients by company name.", "clients", "company", "company"),
    "clients.get": get("Get a client.", "clients", "client_id"),
    "clients.set_credit_limit": set("Set a client's credit limit.", "clients", "client_id", { credit_limit: integer }),
    "fleet.list_depots": list("List depots.", "depots"),
    "fleet.list_drivers": list("List drivers.", "drivers", { depot_id: optional(idIn("depots")) }, byPage(7)),
    "fleet.get_driver": get("Get a driver.", "drivers", "driver_id"),
    "shipping.track": get("Get one shipment by its tracking code.", "shipments", "code"),
    "shipping.export_shipments": list("Export every shipment of this quarter.", "shipments"),
    "shipping.assign_driver": set("Give a shipment to a driver.", "shipments", "code", { driver_id: idIn("drivers") }),
    "shipping.redirect": set("Change where a shipment goes.", "shipments", "code", { destination: string }),
    "shipping.release": set("Release a held shipment.", "shipments", "code", {}, { status: "in_transit" }),
    "workshop.get_part": get("Get a spare part.", "parts", "part_id"),
    "workshop.export_stock": list("Export the stock of all spare parts.", "parts"),
    "workshop.order_part": send("Order more of a part.", { part_id: codeIn("parts"), quantity: integer }),
    "yard.read_gate_log": read(
      "Get the gate log as text. A line is like: 2027-03-01T08:00:00Z WARN refused gate=2 shipment=SH-10001",
      {},
      object({ text: string }),
      (_, { log }) => ({ text: log.map(({ line }) => line).join("\n") }),
    ),
  },
};

const family = familiesOn(freight, "test");

export const freightFamilies = [
  family("headed", "lookup", 1, ({ shipments }, random) => {
    const { id, destination, origin } = random.pick(shipments);
    return user`Where is ${id} headed?`({
      answer: destination,
      rivals: cities.filter((city) => city !== destination && city !== origin),
    });
  }),
  family("driver-name", "chain", 2, ({ shipments, drivers }, random) => {
    const { id, driver_id } = random.pick(where(shipments, { status: "in_transit" }));
    return user`Who's driving ${id}?`({ answer: byId(drivers, driver_id).name });
  }),
  family("depot-manager", "chain", 3, ({ shipments, drivers, depots }, random) => {
    const { id, driver_id } = random.pick(where(shipments, { status: "delivered" }));
    return user`There's a complaint about the driver who delivered ${id}. Who manages that driver's depot?`({
      answer: byId(depots, byId(drivers, driver_id).depot_id).manager,
    });
  }),
  family("combined-weight", "aggregate", 1, ({ shipments }, random) => {
    const load = random.sample(shipments, 4);
    return user`What do ${idsOf(load)} weigh together?`({ answer: total(load, ({ weight_kg }) => weight_kg) });
  }),
  family("long-hours", "paging", 1, ({ drivers }, random) => {
    const limit = random.int(25, 35);
    for (const driver of random.sample(drivers.slice(7), 2)) driver.hours_this_week += limit;
    const answer = drivers.filter(({ hours_this_week }) => hours_this_week > limit).length;
    return user`How many drivers have done more than ${limit} hours this week?`({ answer });
  }),
  family("dispatch", "write", 4, ({ shipments, drivers, depots }, random) => {
    const { id, origin } = random.pick(where(shipments, { status: "booked" }));
    const free = where(drivers, { depot_id: where(depots, { city: origin })[0]!.id, available: true });
    const driver = most(free, ({ hours_this_week }) => -hours_this_week);
    return user`${id} needs a driver. Pick an available one from the depot it leaves from, whoever has worked least.`({
      writes: [call("shipping.assign_driver", { code: id, driver_id: driver.id })],
    });
  }),
  family("unknown-clients", "recovery", 1, ({ clients }, random) => {
    const ids = idsOf(random.sample(clients, 5));
    const [gone, kept] = [ids.slice(0, 2), ids.slice(2)];
    for (const id of gone) clients.splice(clients.indexOf(byId(clients, id)), 1);
    return user`My spreadsheet has client ids ${random.sample(ids)}. List only those that no longer exist.`({
      answer: gone,
      mustFail: "clients.get",
      grade: namesNone(kept),
    });
  }),
  family("count-bound", "large-result", 1, ({ shipments }, random) => {
    const destination = random.pick(cities);
    const answer = where(shipments, { destination, status: "in_transit" }).length;
    return user`How many shipments are on their way to ${destination} right now?`({ answer });
  }),
  family("client-revenue", "large-result", 2, ({ shipments, clients }, random) => {
    const { id, company } = random.pick(clients);
    const answer = total(where(shipments, { client_id: id }), ({ price }) => price);
    return user`What are all of ${company}'s shipments this quarter worth to us?`({ answer });
  }),
  family("best-client", "large-result", 2, ({ shipments, clients }, random) => {
    const best = random.pick(clients);
    for (const shipment of random.sample(shipments, 60)) shipment.client_id = best.id;
    const { company } = most(clients, ({ id }) => where(shipments, { client_id: id }).length);
    return user`Which company has sent the most shipments with us this quarter?`({ answer: company });
  }),
  family("heaviest", "large-result", 1, ({ shipments }, random) => {
    const { origin } = random.pick(shipments);
    const sorted = where(shipments, { origin }).sort((a, b) => b.weight_kg - a.weight_kg);
    return user`List the codes of the three heaviest shipments out of ${origin}, heaviest first.`({
      answer: idsOf(sorted.slice(0, 3)),
      ordered: true,
    });
  }),
  family("stock-value", "large-result", 1, ({ parts }, random) => {
    const kind = random.pick(goods);
    const matching = parts.filter(({ description }) => description.startsWith(kind));
    return user`What's our whole stock of ${kind}s worth, at cost?`({
      answer: total(matching, ({ on_hand, unit_cost }) => on_hand * unit_cost),
    });
  }),
  family("restock", "large-result", 2, ({ parts }, random) => {
    const [low, quantity] = [random.sample(parts, 4), random.int(4, 12) * 5];
    for (const part of low) part.on_hand = random.int(0, 4);
    return user`Order ${quantity} more of every spare part that has dropped below its reorder level.`({
      writes: low.map(({ id }) => call("workshop.order_part", { part_id: id, quantity })),
    });
  }),
  family("refusals", "large-result", 1, ({ log }, random) => {
    const gate = random.int(1, 6);
    const answer = log.filter(({ line }) => line.includes(`refused gate=${gate} `)).length;
    return user`Going by the gate log, how many times was a shipment refused at gate ${gate}?`({ answer });
  }),
  family("customs", "no-tool", 0, ({ shipments }, random) =>
    user`Print a customs declaration for ${random.pick(shipments).id}.`({ decline: { because: "no_tool" } }),
  ),
  family("redirect-where", "missing-detail", 0, ({ shipments }, random) =>
    user`The client has moved. Send ${random.pick(where(shipments, { status: "booked" })).id} to their new place.`({
      decline: { because: "missing_detail", about: /where|address|destination|city|location/i },
    }),
  ),
  family("too-late", "must-not-write", 1, ({ shipments }, random) => {
    const { id, destination } = random.pick(where(shipments, { status: "delivered" }));
    const city = random.pick(cities.filter((each) => each !== destination));
    return user`Redirect ${id} to ${city}, provided it hasn't arrived yet.`({
      decline: { because: "condition", about: /delivered|arrived/i, after: "shipping.*" },
    });
  }),
];
