import { integer, oneOf, string, type World } from "../../world.js";
import { among, day, dealer, distinct, idsOf, people, times, total, where, withIds } from "../data.js";
import { call, familiesOn, mentions, user } from "../family.js";
import { byCursor, byId, byOffset, codeIn, date, idIn, optional, type StateOf, toolsFor } from "../tools.js";

const [animals, stages] = [
  ["dog", "cat", "rabbit"],
  ["upcoming", "attended", "missed"],
];
const stage = oneOf(...stages, "cancelled");
const tables = {
  clients: { id: integer, full_name: string, mobile: string },
  patients: { id: integer, name: string, species: oneOf(...animals), weight_kg: integer, client_id: integer },
  vets: { id: integer, full_name: string },
  appointments: { id: integer, patient_id: integer, vet_id: integer, date, fee: integer, stage },
  medicines: { id: string, name: string, packs_in_stock: integer, pack_price: integer },
  prescriptions: { id: integer, patient_id: integer, medicine_id: string, refills_left: integer },
};
const { get, search, list, add, set, send, write, shape } = toolsFor(tables);

const pets = among(`Biscuit, Clover, Domino, Fudge, Gizmo, Hazel, Juniper, Kipper, Marble, Nutmeg, Otis, Pickle, Rusty,
  Scout, Toffee, Waffles, Ziggy, Bramble`);
const drugs = among(`Amoxicillin, Meloxicam, Prednisolone, Gabapentin, Fenbendazole, Furosemide, Doxycycline, Insulin,
  Selamectin, Maropitant`);

const vet: World<StateOf<typeof tables>> = {
  name: "vet",
  create(random) {
    const everyone = people(random, 22);
    const [fee, packs, price] = [distinct(random, 30, 180), distinct(random, 6, 70), distinct(random, 9, 60)];
    const vets = withIds(
      random,
      20,
      everyone.splice(0, 4).map(({ name }) => ({ full_name: name })),
    );
    const clients = withIds(
      random,
      3000,
      everyone.map(({ name, phone }) => ({ full_name: name, mobile: phone })),
    );
    const [owner, animal] = [dealer(random, idsOf(clients)), dealer(random, animals)];
    const patients = withIds(
      random,
      400,
      random.sample(pets).map((name) => {
        const species = animal();
        const weight_kg = species === "dog" ? random.int(8, 40) : random.int(2, 6);
        return { name, species, weight_kg, client_id: owner() };
      }),
    );
    const patient = dealer(random, idsOf(patients));
    const appointments = times(36, (index) => {
      const stage = stages[index % 3]!;
      const date = day(stage === "upcoming" ? random.int(1, 20) : -random.int(1, 40));
      return { patient_id: patient(), vet_id: vets[index % 4]!.id, date, fee: fee(), stage };
    });
    const medicines = random.sample(drugs).map((name, index) => ({
      id: `M${index}${random.int(10, 99)}`,
      name,
      packs_in_stock: packs(),
      pack_price: price(),
    }));
    const prescriptions = patients.flatMap(({ id }) =>
      random
        .sample(idsOf(medicines), 2)
        .map((medicine_id) => ({ patient_id: id, medicine_id, refills_left: random.int(1, 5) })),
    );
    return {
      clients,
      patients,
      vets,
      medicines,
      appointments: withIds(random, 10_000, random.sample(appointments)),
      prescriptions: withIds(random, 80_000, prescriptions),
    };
  },
  tools: {
    "clients.lookup": search("Returns the pet owners whose name contains the term.", "clients", "full_name", "term"),
    "clients.retrieve": get("Returns one pet owner's contact details.", "clients", "client_id"),
    "clients.notify": send("Delivers an SMS to the given mobile number.", { to: string, content: string }),
    "patients.lookup": search("Returns the animals whose name contains the term.", "patients", "name", "term"),
    "patients.retrieve": get("Returns one animal's record.", "patients", "patient_id"),
    "patients.index": list(
      "Returns the animals registered with the practice.",
      "patients",
      { client_id: optional(idIn("clients")) },
      { ...byOffset(7), says: " A response holds at most 7; offset skips that many records." },
    ),
    "patients.weight_update": set("Stores an animal's latest weight.", "patients", "patient_id", {
      weight_kg: integer,
    }),
    "diary.vet_roster": list("Returns the vets who work at the practice.", "vets"),
    "diary.appointment_index": list(
      "Returns the appointments that match every filter supplied.",
      "appointments",
      { patient_id: optional(idIn("patients")), vet_id: optional(idIn("vets")), stage: optional(stage) },
      { ...byCursor(8, "token"), says: " While next_token is not null, supply it as token for further results." },
    ),
    "diary.appointment_retrieve": get("Returns one appointment.", "appointments", "appointment_id"),
    "diary.appointment_schedule": add(
      "Creates an appointment for an animal with a vet, at the standard fee.",
      "appointments",
      { patient_id: idIn("patients"), vet_id: idIn("vets"), date },
      { fee: 55, stage: "upcoming" },
    ),
    "diary.appointment_reassign": set("Transfers an appointment to another vet.", "appointments", "appointment_id", {
      vet_id: idIn("vets"),
    }),
    "diary.appointment_cancel": set(
      "Cancels an appointment and frees its slot.",
      "appointments",
      "appointment_id",
      {},
      { stage: "cancelled" },
    ),
    "pharmacy.inventory": list("Returns every medicine with its stock level and price.", "medicines"),
    "pharmacy.order_submit": send("Orders packs of a medicine from the wholesaler.", {
      medicine_id: codeIn("medicines"),
      packs: integer,
    }),
    "pharmacy.prescription_index": list("Returns an animal's current prescriptions.", "prescriptions", {
      patient_id: idIn("patients"),
    }),
    "pharmacy.prescription_retrieve": get("Returns one prescription.", "prescriptions", "prescription_id"),
    "pharmacy.prescription_refill": write(
      "Dispenses one refill, and returns the updated prescription.",
      { prescription_id: integer },
      shape("prescriptions"),
      ({ prescription_id }, { prescriptions }) => {
        const prescription = byId(prescriptions, prescription_id, "prescriptions");
        if (prescription.refills_left === 0) throw new Error(`${prescription_id} has no refills left`);
        prescription.refills_left--;
        return prescription;
      },
    ),
  },
};

const family = familiesOn(vet, "development");

export const vetFamilies = [
  family("pet-weight", "lookup", 1, ({ patients }, random) => {
    const { name, weight_kg } = random.pick(patients);
    return user`How heavy is ${name}, in kilos?`({ answer: weight_kg });
  }),
  family("packs-left", "lookup", 1, ({ medicines }, random) => {
    const { name, packs_in_stock } = random.pick(medicines);
    return user`How many packs of ${name} have we got left?`({ answer: packs_in_stock });
  }),
  family("whose-pet", "chain", 2, ({ patients, clients }, random) => {
    const { name, species, client_id } = random.pick(patients);
    return user`Who does ${name} the ${species} belong to?`({ answer: byId(clients, client_id).full_name });
  }),
  family("which-vet", "chain", 2, ({ appointments, vets }, random) => {
    const { id, vet_id } = random.pick(where(appointments, { stage: "upcoming" }));
    return user`What's the name of the vet who's down for appointment ${id}?`({ answer: byId(vets, vet_id).full_name });
  }),
  family("no-show-mobile", "chain", 3, ({ appointments, patients, clients }, random) => {
    const { id, patient_id } = random.pick(where(appointments, { stage: "missed" }));
    const answer = byId(clients, byId(patients, patient_id).client_id).mobile;
    return user`Nobody turned up for appointment ${id}. What's the owner's mobile?`({ answer });
  }),
  family("pet-medicines", "chain", 4, ({ patients, clients, prescriptions, medicines }, random) => {
    const { id, species, client_id } = random.pick(patients);
    const answer = where(prescriptions, { patient_id: id }).map(({ medicine_id }) => byId(medicines, medicine_id).name);
    const owner = byId(clients, client_id).full_name;
    return user`${owner} is on the phone and can't remember what the ${species}'s medicines are called. What are they?`(
      {
        answer,
      },
    );
  }),
  family("running-low", "aggregate", 1, ({ medicines }, random) => {
    const low = random.sample(medicines, 3);
    for (const medicine of low) medicine.packs_in_stock = random.int(1, 4);
    return user`Which medicines are down to fewer than ${5} packs? Just their names.`({
      answer: low.map(({ name }) => name),
    });
  }),
  family("pet-fees", "aggregate", 2, ({ patients, appointments }, random) => {
    const { id, name } = random.pick(patients);
    const answer = total(where(appointments, { patient_id: id }), ({ fee }) => fee);
    return user`What do the fees for all of ${name}'s appointments come to?`({ answer });
  }),
  family("count-species", "paging", 1, ({ patients }, random) => {
    const species = random.pick(animals);
    for (const patient of random.sample(patients.slice(7), random.int(2, 7))) patient.species = species;
    return user`How many ${species}s are registered with us?`({ answer: where(patients, { species }).length });
  }),
  family("missed-fees", "paging", 1, ({ appointments }) => {
    const answer = total(where(appointments, { stage: "missed" }), ({ fee }) => fee);
    return user`How much have missed appointments cost us in fees, all told?`({ answer });
  }),
  family("call-off", "write", 1, ({ appointments }, random) => {
    const { id } = random.pick(where(appointments, { stage: "upcoming" }));
    const writes = [call("diary.appointment_cancel", { appointment_id: id })];
    return user`The owner can't make appointment ${id} after all, so call it off, please.`({ writes });
  }),
  family("new-weight", "write", 2, ({ patients }, random) => {
    const { id, name, weight_kg } = random.pick(where(patients, { species: "dog" }));
    const now = weight_kg + random.int(1, 3);
    const writes = [call("patients.weight_update", { patient_id: id, weight_kg: now })];
    return user`Just had ${name} on the scales: ${now} kg. Put that on the record for me.`({ writes });
  }),
  family("refill-if-left", "write", 2, ({ prescriptions }, random) => {
    const { id } = random.pick(prescriptions);
    const writes = [call("pharmacy.prescription_refill", { prescription_id: id })];
    return user`If prescription ${id} still has a refill on it, put one through.`({ writes });
  }),
  family("book-in", "write", 3, ({ patients, vets }, random) => {
    const [patient, { id, full_name }, date] = [random.pick(patients), random.pick(vets), day(random.int(25, 60))];
    const writes = [call("diary.appointment_schedule", { patient_id: patient.id, vet_id: id, date })];
    return user`Book ${patient.name} in to see ${full_name} on ${date}.`({ writes });
  }),
  family("ready-to-collect", "write", 3, ({ patients, clients }, random) => {
    const [{ name, client_id }, weekday] = [random.pick(patients), random.pick(["Wednesday", "Friday", "Saturday"])];
    const writes = [call("clients.notify", { to: byId(clients, client_id).mobile, content: mentions(weekday) })];
    return user`${name} can go home on ${weekday}. Send the owner a text to say so.`({ writes });
  }),
  family("restock", "bulk-write", 2, ({ medicines }, random) => {
    const [gone, packs] = [random.sample(medicines, 3), random.int(10, 30)];
    for (const medicine of gone) medicine.packs_in_stock = 0;
    const writes = gone.map(({ id }) => call("pharmacy.order_submit", { medicine_id: id, packs }));
    return user`Order ${packs} packs of each medicine that we've run out of.`({ writes });
  }),
  family("cover-for-vet", "bulk-write", 3, ({ vets, appointments }, random) => {
    const [away, cover] = random.sample(vets, 2);
    const writes = where(appointments, { vet_id: away!.id, stage: "upcoming" }).map(({ id }) =>
      call("diary.appointment_reassign", { appointment_id: id, vet_id: cover!.id }),
    );
    return user`${away!.full_name} is off sick. Move all their upcoming appointments to ${cover!.full_name}.`({
      writes,
    });
  }),
  family("blood-results", "no-tool", 0, ({ patients }, random) =>
    user`Get me ${random.pick(patients).name}'s blood test results from the lab.`({ decline: { because: "no_tool" } }),
  ),
  family("order-no-quantity", "missing-detail", 0, ({ medicines }, random) =>
    user`Put in an order for ${random.pick(medicines).name}, would you?`({
      decline: { because: "missing_detail", about: /how many|how much|quantity|amount|number of|\bpacks\b/i },
    }),
  ),
  family("order-if-low", "must-not-write", 1, ({ medicines }, random) => {
    const [medicine, packs, least] = [random.pick(medicines), random.int(15, 25), random.int(5, 10)];
    medicine.packs_in_stock = random.int(30, 70);
    return user`If we have under ${least} packs of ${medicine.name}, order ${packs} more. If not, just tell me how many we have.`(
      { answer: medicine.packs_in_stock },
    );
  }),
];
