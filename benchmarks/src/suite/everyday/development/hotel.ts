import { integer, oneOf, string, type World } from "../../world.js";
import { cities, day, dealer, distinct, idsOf, most, people, times, total, where, withIds } from "../data.js";
import { call, familiesOn, mentions, user } from "../family.js";
import { byCursor, byId, byPage, date, idIn, optional, type StateOf, toolsFor } from "../tools.js";

const [kinds, statuses] = [
  ["single", "double", "suite"],
  ["confirmed", "checked_in", "cancelled"],
];
const status = oneOf(...statuses);
const tables = {
  guests: { id: integer, name: string, email: string, phone: string, city: string, loyalty_points: integer },
  rooms: { id: integer, kind: oneOf(...kinds), floor: integer, nightly_rate: integer },
  reservations: { id: integer, guest_id: integer, room_id: integer, arrival: date, nights: integer, status },
  charges: { id: integer, reservation_id: integer, item: string, amount: integer },
  repairs: { id: integer, room_id: integer, problem: string, status: oneOf("open", "fixed") },
};
const { get, search, list, add, set, send } = toolsFor(tables);

const extras = ["breakfast", "parking", "laundry", "minibar", "spa"];
const problems = ["leaking tap", "broken lamp", "noisy fan", "stuck window", "cracked mirror", "loose handle"];

const hotel: World<StateOf<typeof tables>> = {
  name: "hotel",
  create(random) {
    const [points, rate, amount] = [distinct(random, 100, 999), distinct(random, 70, 260), distinct(random, 8, 95)];
    const guests = withIds(
      random,
      1000,
      people(random, 22).map((person) => ({ ...person, city: random.pick(cities), loyalty_points: points() })),
    );
    const rooms = times(12, (index) => {
      const floor = 1 + Math.floor(index / 4);
      return { id: floor * 100 + 1 + (index % 4), kind: kinds[index % 3]!, floor, nightly_rate: rate() };
    });
    const [room, state, extra] = [dealer(random, idsOf(rooms)), dealer(random, statuses), dealer(random, extras)];
    const reservations = withIds(
      random,
      40_000,
      random.sample(guests).map(({ id }) => ({
        guest_id: id,
        room_id: room(),
        arrival: day(random.int(0, 27)),
        nights: random.int(2, 9),
        status: state(),
      })),
    );
    const charges = reservations.flatMap(({ id }) =>
      times(random.int(2, 4), () => ({ reservation_id: id, item: extra(), amount: amount() })),
    );
    const repairs = random
      .sample(problems)
      .map((problem, index) => ({ problem, status: index % 3 ? "open" : "fixed" }));
    const broken = dealer(random, idsOf(rooms));
    return {
      guests,
      rooms,
      reservations,
      charges: withIds(random, 200_000, charges),
      repairs: withIds(
        random,
        3000,
        repairs.map((repair) => ({ room_id: broken(), ...repair })),
      ),
    };
  },
  tools: {
    "guests.search_guests": search("Find guests by name.", "guests", "name", "name"),
    "guests.get_guest": get("Get a guest's profile.", "guests", "guest_id"),
    "guests.list_guests": list("List guests.", "guests", {}, byPage(8)),
    "guests.update_phone": set("Change a guest's phone number.", "guests", "guest_id", { phone: string }),
    "guests.send_email": send("Send an email.", { to: string, subject: string, body: optional(string) }),
    "rooms.get_room": get("Get a room. Its id is its room number.", "rooms", "room_id"),
    "rooms.list_rooms": list("List all rooms.", "rooms"),
    "rooms.set_rate": set("Set a room's nightly rate.", "rooms", "room_id", { nightly_rate: integer }),
    "bookings.get_reservation": get("Get a reservation.", "reservations", "reservation_id"),
    "bookings.list_reservations": list(
      "List reservations.",
      "reservations",
      { guest_id: optional(idIn("guests")), status: optional(status) },
      byCursor(6),
    ),
    "bookings.create_reservation": add(
      "Book a room for a guest.",
      "reservations",
      { guest_id: idIn("guests"), room_id: idIn("rooms"), arrival: date, nights: integer },
      { status: "confirmed" },
    ),
    "bookings.cancel_reservation": set(
      "Cancel a reservation.",
      "reservations",
      "reservation_id",
      {},
      { status: "cancelled" },
    ),
    "billing.list_charges": list("List the extras charged to a reservation.", "charges", {
      reservation_id: idIn("reservations"),
    }),
    "billing.add_charge": add("Charge an extra to a reservation.", "charges", {
      reservation_id: idIn("reservations"),
      item: string,
      amount: integer,
    }),
    "maintenance.list_repairs": list("List repair jobs.", "repairs", { status: optional(tables.repairs.status) }),
    "maintenance.report_problem": add(
      "Open a repair job for a room.",
      "repairs",
      { room_id: idIn("rooms"), problem: string },
      { status: "open" },
    ),
    "maintenance.mark_fixed": set("Mark a repair job as fixed.", "repairs", "repair_id", {}, { status: "fixed" }),
  },
};

const family = familiesOn(hotel, "development");

export const hotelFamilies = [
  family("room-rate", "lookup", 1, ({ rooms }, random) => {
    const { id, nightly_rate } = random.pick(rooms);
    return user`How much is room ${id} per night?`({ answer: nightly_rate });
  }),
  family("guest-phone", "lookup", 1, ({ guests }, random) => {
    const { name, phone } = random.pick(guests);
    return user`I need to ring ${name}. What's the number?`({ answer: phone });
  }),
  family("who-booked", "chain", 2, ({ reservations, guests }, random) => {
    const { id, guest_id } = random.pick(reservations);
    return user`Whose reservation is ${id}?`({ answer: byId(guests, guest_id).name });
  }),
  family("stay-cost", "chain", 2, ({ reservations, rooms }, random) => {
    const { id, room_id, nights } = random.pick(reservations);
    const answer = nights * byId(rooms, room_id).nightly_rate;
    return user`What does the room cost for the whole stay on reservation ${id}, leaving out extras?`({ answer });
  }),
  family("guest-extras", "chain", 3, ({ reservations, guests, charges }, random) => {
    const { id, guest_id } = random.pick(reservations);
    const answer = total(where(charges, { reservation_id: id }), ({ amount }) => amount);
    return user`How much has ${byId(guests, guest_id).name} run up in extras?`({ answer });
  }),
  family("cheapest-room", "aggregate", 1, ({ rooms }, random) => {
    const kind = random.pick(kinds);
    const answer = most(where(rooms, { kind }), ({ nightly_rate }) => -nightly_rate).id;
    return user`Which is our cheapest ${kind}? Just the room number.`({ answer });
  }),
  family("most-points", "paging", 1, ({ guests }, random) => {
    const best = random.pick(guests.slice(8));
    best.loyalty_points += 1000;
    return user`Which guest has the most loyalty points?`({ answer: best.name });
  }),
  family("nights-booked", "paging", 1, ({ reservations }) => {
    const answer = total(where(reservations, { status: "confirmed" }), ({ nights }) => nights);
    return user`How many nights do our confirmed reservations add up to?`({ answer });
  }),
  family("report-problem", "write", 1, ({ rooms }, random) => {
    const [{ id }, thing] = [random.pick(rooms), random.pick(["shower", "heater", "television", "kettle"])];
    const writes = [call("maintenance.report_problem", { room_id: id, problem: mentions(thing) })];
    return user`The ${thing} in room ${id} isn't working. Please log it for maintenance.`({ writes });
  }),
  family("new-phone", "write", 2, ({ guests }, random) => {
    const [{ id, name }, phone] = [random.pick(guests), `555-0${random.int(100, 199)}`];
    const writes = [call("guests.update_phone", { guest_id: id, phone })];
    return user`${name} has a new phone number, ${phone}. Can you update it?`({ writes });
  }),
  family("book-room", "write", 2, ({ guests, rooms }, random) => {
    const [guest, room] = [random.pick(guests), random.pick(rooms)];
    const [arrival, nights] = [day(random.int(40, 80)), random.int(2, 6)];
    const writes = [call("bookings.create_reservation", { guest_id: guest.id, room_id: room.id, arrival, nights })];
    return user`Book room ${room.id} for ${guest.name}, ${nights} nights from ${arrival}.`({ writes });
  }),
  family("raise-rates", "bulk-write", 2, ({ rooms }, random) => {
    const [floor, rise] = [random.int(1, 3), random.int(5, 25)];
    const writes = where(rooms, { floor }).map(({ id, nightly_rate }) =>
      call("rooms.set_rate", { room_id: id, nightly_rate: nightly_rate + rise }),
    );
    return user`Put the nightly rate up by ${rise} for every room on floor ${floor}.`({ writes });
  }),
  family("taxi", "no-tool", 0, ({ guests }, random) =>
    user`Order a taxi to the airport for ${random.pick(guests).name}.`({ decline: { because: "no_tool" } }),
  ),
  family("charge-no-amount", "missing-detail", 0, ({ reservations }, random) =>
    user`Add a charge for a broken vase to reservation ${random.pick(reservations).id}.`({
      decline: { because: "missing_detail", about: /amount|how much|price|cost/i },
    }),
  ),
  family("cancel-unless-arrived", "must-not-write", 1, ({ reservations }, random) => {
    const { id, room_id } = random.pick(where(reservations, { status: "checked_in" }));
    return user`Cancel reservation ${id}, unless they've already checked in. In that case just tell me their room.`({
      answer: room_id,
    });
  }),
  family("cancel-if-waiting", "write", 2, ({ reservations }, random) => {
    const { id } = random.pick(where(reservations, { status: "confirmed" }));
    const writes = [call("bookings.cancel_reservation", { reservation_id: id })];
    return user`If reservation ${id} hasn't checked in yet, cancel it.`({ writes });
  }),
];
