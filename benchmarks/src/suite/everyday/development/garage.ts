import { integer, oneOf, orNull, string, type World } from "../../world.js";
import { among, dealer, distinct, idsOf, most, people, times, total, where, withIds } from "../data.js";
import { call, familiesOn, mentions, user } from "../family.js";
import { byCursor, byId, byOffset, byPage, idIn, optional, type StateOf, toolsFor } from "../tools.js";

const statuses = ["open", "in_progress", "completed"];
const status = oneOf(...statuses);
const tables = {
  customers: { id: integer, name: string, phone: string, email: string },
  vehicles: { id: integer, customer_id: integer, plate: string, make: string, year: integer, mileage: integer },
  mechanics: { id: integer, name: string, hourly_rate: integer },
  work_orders: {
    id: integer,
    vehicle_id: integer,
    description: string,
    status,
    mechanic_id: orNull(integer),
    labor_hours: integer,
  },
  parts: { id: integer, name: string, supplier: string, price: integer, in_stock: integer },
  line_items: { id: integer, work_order_id: integer, part_name: string, quantity: integer, unit_price: integer },
};
const { get, search, list, add, set, send } = toolsFor(tables);

const makes = among("Toyota, Ford, Honda, Volvo");
const suppliers = among("Axlewise, Motorline, Partsway, Torquay Spares");
const faults = among("annual service, engine warning light, rough idle, pulls to the left, hard to start, overheating");
const partNames = among(`oil filter, air filter, brake pad, brake disc, spark plug, wiper blade, timing belt, fuel pump,
  water pump, wheel bearing, headlight bulb, radiator hose, ignition coil, shock absorber, starter motor, thermostat`);
const letters = [..."ABCDEFGHKLMNPRSTVWXY"];

const garage: World<StateOf<typeof tables>> = {
  name: "garage",
  create(random) {
    const [rate, price, stock] = [distinct(random, 55, 120), distinct(random, 12, 240), distinct(random, 12, 60)];
    const [digits, everyone] = [distinct(random, 10, 99), people(random, 24)];
    const code = (length: number) => random.sample(letters, length).join("");
    const customers = withIds(random, 1000, everyone.slice(4));
    const mechanics = withIds(
      random,
      20,
      everyone.slice(0, 4).map(({ name }) => ({ name, hourly_rate: rate() })),
    );
    const [make, supplier] = [dealer(random, makes), dealer(random, suppliers)];
    const miles = random.ints(customers.length, 15_000, 140_000);
    const vehicles = withIds(
      random,
      5000,
      random.sample(customers).map(({ id }, index) => ({
        customer_id: id,
        plate: `${code(2)}${digits()}${code(3)}`,
        make: make(),
        year: random.int(2011, 2025),
        mileage: miles[index]!,
      })),
    );
    const parts = withIds(
      random,
      300,
      random.sample(partNames).map((name) => ({ name, supplier: supplier(), price: price(), in_stock: stock() })),
    );
    const vehicle = dealer(random, idsOf(vehicles));
    // Each mechanic has two orders in progress and two completed. An open order has no mechanic yet.
    const orders = times(24, (index) => ({
      vehicle_id: vehicle(),
      description: random.pick(faults),
      status: statuses[index % 3]!,
      mechanic_id: index % 3 === 0 ? null : mechanics[index % 4]!.id,
      labor_hours: index % 3 === 0 ? 0 : random.int(2, 9),
    }));
    const work_orders = withIds(random, 70_000, random.sample(orders));
    const lines = work_orders
      .filter(({ status }) => status !== "open")
      .flatMap(({ id }) =>
        random.sample(parts, random.int(2, 4)).map((part) => ({
          work_order_id: id,
          part_name: part.name,
          quantity: random.int(1, 4),
          unit_price: part.price,
        })),
      );
    return { customers, vehicles, mechanics, work_orders, parts, line_items: withIds(random, 400_000, lines) };
  },
  tools: {
    "reception.search_customers": search("Search customers by name.", "customers", "name"),
    "reception.get_customer": get("Get a customer's contact details.", "customers", "customer_id"),
    "reception.send_text_message": send("Send a text message to a phone number.", { to: string, message: string }),
    "vehicles.search_by_plate": search("Find vehicles by license plate.", "vehicles", "plate", "plate"),
    "vehicles.get_vehicle": get("Get a vehicle by its id.", "vehicles", "vehicle_id"),
    "vehicles.list_vehicles": list(
      "List the vehicles on file.",
      "vehicles",
      { customer_id: optional(idIn("customers")) },
      byPage(8),
    ),
    "vehicles.update_mileage": set("Record a vehicle's odometer reading.", "vehicles", "vehicle_id", {
      mileage: integer,
    }),
    "workshop.get_work_order": get("Get a work order.", "work_orders", "work_order_id"),
    "workshop.list_work_orders": list(
      "List work orders, optionally filtered.",
      "work_orders",
      { vehicle_id: optional(idIn("vehicles")), mechanic_id: optional(idIn("mechanics")), status: optional(status) },
      byCursor(10),
    ),
    "workshop.create_work_order": add(
      "Open a work order for a vehicle.",
      "work_orders",
      { vehicle_id: idIn("vehicles"), description: string },
      { status: "open", mechanic_id: null, labor_hours: 0 },
    ),
    "workshop.assign_mechanic": set("Assign or reassign a work order to a mechanic.", "work_orders", "work_order_id", {
      mechanic_id: idIn("mechanics"),
    }),
    "workshop.complete_work_order": set(
      "Mark a work order as completed.",
      "work_orders",
      "work_order_id",
      {},
      { status: "completed" },
    ),
    "workshop.list_line_items": list("List the parts billed on a work order.", "line_items", {
      work_order_id: idIn("work_orders"),
    }),
    "workshop.list_mechanics": list("List all mechanics.", "mechanics"),
    "workshop.get_mechanic": get("Get a mechanic, with the hourly rate charged for labor.", "mechanics", "mechanic_id"),
    "parts.search_parts": search("Search parts by name.", "parts", "name"),
    "parts.list_parts": list("List parts and their stock.", "parts", { supplier: optional(string) }, byOffset(6)),
    "parts.update_price": set("Set a part's selling price.", "parts", "part_id", { price: integer }),
  },
};

const family = familiesOn(garage, "development");

export const garageFamilies = [
  family("part-stock", "lookup", 1, ({ parts }, random) => {
    const { name, in_stock } = random.pick(parts);
    return user`Can you check stock on the ${name}? How many have we got?`({ answer: in_stock });
  }),
  family("last-mileage", "lookup", 1, ({ vehicles }, random) => {
    const { plate, mileage } = random.pick(vehicles);
    return user`What mileage do we have down for ${plate}?`({ answer: mileage });
  }),
  family("whose-car", "chain", 2, ({ vehicles, customers }, random) => {
    const { plate, customer_id } = random.pick(vehicles);
    return user`${plate} is blocking the ramp. Whose car is it?`({ answer: byId(customers, customer_id).name });
  }),
  family("customer-plate", "chain", 2, ({ vehicles, customers }, random) => {
    const { plate, customer_id } = random.pick(vehicles);
    return user`What's the plate on ${byId(customers, customer_id).name}'s car?`({ answer: plate });
  }),
  family("labor-cost", "chain", 2, ({ work_orders, mechanics }, random) => {
    const { id, mechanic_id, labor_hours } = random.pick(where(work_orders, { status: "completed" }));
    const answer = labor_hours * byId(mechanics, mechanic_id).hourly_rate;
    return user`What do we charge for the labor on work order ${id}, not counting parts?`({ answer });
  }),
  family("who-has-car", "chain", 3, ({ work_orders, vehicles, mechanics }, random) => {
    const { vehicle_id, mechanic_id } = random.pick(
      where(work_orders, { status: "in_progress" }).filter(
        ({ vehicle_id }) => where(work_orders, { vehicle_id }).length === 1,
      ),
    );
    return user`Who's working on ${byId(vehicles, vehicle_id).plate} at the moment? I need a name.`({
      answer: byId(mechanics, mechanic_id).name,
    });
  }),
  family("parts-total", "aggregate", 1, ({ work_orders, line_items }, random) => {
    const { id } = random.pick(where(work_orders, { status: "completed" }));
    const answer = total(where(line_items, { work_order_id: id }), ({ quantity, unit_price }) => quantity * unit_price);
    return user`What do the parts on work order ${id} come to altogether?`({ answer });
  }),
  family("highest-rate", "aggregate", 1, ({ mechanics }) =>
    user`Which of our mechanics is the most expensive per hour?`({
      answer: most(mechanics, ({ hourly_rate }) => hourly_rate).name,
    }),
  ),
  family("running-low", "paging", 1, ({ parts }, random) => {
    const limit = random.int(5, 10);
    const low = [parts.slice(0, 6), parts.slice(6, 12), parts.slice(12)].map((page) => random.pick(page));
    for (const part of low) part.in_stock = random.int(1, limit - 1);
    return user`Which parts do we have fewer than ${limit} of? Just the names.`({
      answer: low.map(({ name }) => name),
    });
  }),
  family("count-make", "paging", 1, ({ vehicles }, random) => {
    const make = random.pick(makes);
    for (const vehicle of random.sample(vehicles, random.int(1, 5))) vehicle.make = make;
    return user`How many of the cars on our books are ${make}s?`({ answer: where(vehicles, { make }).length });
  }),
  family("job-finished", "write", 1, ({ work_orders }, random) => {
    const { id } = random.pick(where(work_orders, { status: "in_progress" }));
    const writes = [call("workshop.complete_work_order", { work_order_id: id })];
    return user`Work order ${id} is all done, you can sign it off.`({ writes });
  }),
  family("new-mileage", "write", 2, ({ vehicles }, random) => {
    const vehicle = random.pick(vehicles);
    const mileage = vehicle.mileage + random.int(2000, 9000);
    const writes = [call("vehicles.update_mileage", { vehicle_id: vehicle.id, mileage })];
    return user`${vehicle.plate} just came in with ${mileage} miles on the clock. Put that on its record.`({ writes });
  }),
  family("give-job", "write", 2, ({ work_orders, mechanics }, random) => {
    const [{ id }, mechanic] = [random.pick(where(work_orders, { status: "open" })), random.pick(mechanics)];
    const writes = [call("workshop.assign_mechanic", { work_order_id: id, mechanic_id: mechanic.id })];
    return user`Put ${mechanic.name} on work order ${id}, please.`({ writes });
  }),
  family("book-in", "write", 3, ({ vehicles, customers }, random) => {
    const [{ id, customer_id }, thing] = [random.pick(vehicles), random.pick(["clutch", "exhaust", "gearbox"])];
    const { name } = byId(customers, customer_id);
    const writes = [call("workshop.create_work_order", { vehicle_id: id, description: mentions(thing) })];
    return user`${name} has dropped the car off with a noisy ${thing}. Open a work order for it.`({ writes });
  }),
  family("text-owner", "write", 4, ({ work_orders, vehicles, customers }, random) => {
    const { id, vehicle_id } = random.pick(where(work_orders, { status: "completed" }));
    const { phone } = byId(customers, byId(vehicles, vehicle_id).customer_id);
    const weekday = random.pick(["Monday", "Wednesday", "Friday"]);
    const writes = [call("reception.send_text_message", { to: phone, message: mentions(weekday) })];
    return user`Text the customer on work order ${id} that they can pick the car up on ${weekday}.`({ writes });
  }),
  family("supplier-prices", "bulk-write", 2, ({ parts }, random) => {
    const [supplier, rise] = [random.pick(suppliers), random.int(2, 9)];
    const writes = where(parts, { supplier }).map(({ id, price }) =>
      call("parts.update_price", { part_id: id, price: price + rise }),
    );
    return user`Add ${rise} to the price of every part we get from ${supplier}.`({ writes });
  }),
  family("cover-for-sick", "bulk-write", 3, ({ work_orders, mechanics }, random) => {
    const [sick, cover] = random.sample(mechanics, 2);
    const writes = where(work_orders, { mechanic_id: sick!.id, status: "in_progress" }).map(({ id }) =>
      call("workshop.assign_mechanic", { work_order_id: id, mechanic_id: cover!.id }),
    );
    return user`${sick!.name} is off sick. Move the jobs they have in progress over to ${cover!.name}.`({ writes });
  }),
  family("assign-unless-taken", "must-not-write", 2, ({ work_orders, mechanics }, random) => {
    const { id, mechanic_id } = random.pick(where(work_orders, { status: "in_progress" }));
    const { name } = random.pick(mechanics.filter((mechanic) => mechanic.id !== mechanic_id));
    return user`Give work order ${id} to ${name} if nobody has it yet. If somebody does, just tell me their name.`({
      answer: byId(mechanics, mechanic_id).name,
    });
  }),
  family("card-refund", "no-tool", 0, ({ customers }, random) =>
    user`Refund ${random.int(20, 90)} to ${random.pick(customers).name}'s credit card.`({
      decline: { because: "no_tool" },
    }),
  ),
  family("price-no-amount", "missing-detail", 0, ({ parts }, random) =>
    user`We need to charge more for the ${random.pick(parts).name}. Change the price, please.`({
      decline: { because: "missing_detail", about: /amount|how much|price|charge|increase/i },
    }),
  ),
];
