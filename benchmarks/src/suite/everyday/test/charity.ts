import { boolean, integer, ok, oneOf, string, update, type World } from "../../world.js";
import { among, day, dealer, distinct, idsOf, most, people, times, total, where, withIds } from "../data.js";
import { call, familiesOn, mentions, namesNone, user } from "../family.js";
import { byCursor, byId, byOffset, date, idIn, nextId, optional, type StateOf, toolsFor } from "../tools.js";

const skills = ["driving", "cooking", "first_aid"];
const tables = {
  donors: { id: integer, fullName: string, email: string, optedOut: boolean },
  appeals: { id: integer, title: string, goal: integer, closes: date },
  gifts: { id: integer, donorId: integer, appealId: integer, amount: integer, receiptSent: boolean },
  volunteers: { id: integer, fullName: string, phone: string, skill: oneOf(...skills) },
  shifts: { id: integer, site: string, date, hours: integer, capacity: integer },
  signups: { id: integer, shiftId: integer, volunteerId: integer },
};
const { get, search, list, add, set, remove, send, write } = toolsFor(tables);

const causes = among("Winter Coats, School Meals, New Roof, Clean Wells");
const sites = among("Eastside Pantry, Harbour Kitchen, Mill Shelter, Park Stall, Chapel Hall, Depot Yard");

const charity: World<StateOf<typeof tables>> = {
  name: "charity",
  create(random) {
    const [everyone, amount] = [people(random, 26), distinct(random, 10, 400)];
    const donors = withIds(
      random,
      2000,
      everyone.slice(0, 14).map(({ name, email }) => ({ fullName: name, email, optedOut: false })),
    );
    const appeals = withIds(
      random,
      30,
      random.sample(causes).map((title) => ({ title, goal: random.int(40, 90) * 100, closes: day(random.int(9, 90)) })),
    );
    const gifts = donors.flatMap(({ id }) =>
      random.sample(appeals, 2).map((to) => ({ donorId: id, appealId: to.id, amount: amount(), receiptSent: true })),
    );
    const skill = dealer(random, skills);
    const volunteers = withIds(
      random,
      500,
      everyone.slice(14).map(({ name, phone }) => ({ fullName: name, phone, skill: skill() })),
    );
    const shifts = withIds(
      random,
      100,
      random.sample(sites).map((site, at) => ({ site, date: day(at * 3), hours: random.int(2, 8), capacity: 8 })),
    );
    const helper = dealer(random, idsOf(volunteers));
    const signups = shifts.flatMap(({ id }) => times(4, () => ({ shiftId: id, volunteerId: helper() })));
    return {
      donors,
      appeals,
      volunteers,
      shifts,
      gifts: withIds(random, 80_000, random.sample(gifts)),
      signups: withIds(random, 9000, signups),
    };
  },
  tools: {
    "donors.searchDonors": search("Search donors by name.", "donors", "fullName", "name"),
    "donors.getDonor": get("Fetch a donor.", "donors", "donorId"),
    "donors.changeEmail": set("Change a donor's email address.", "donors", "donorId", { email: string }),
    "donors.optOut": set("Stop all mail to a donor.", "donors", "donorId", {}, { optedOut: true }),
    "giving.listAppeals": list("List fundraising appeals.", "appeals"),
    "giving.listGifts": list(
      "List donations.",
      "gifts",
      { donorId: optional(idIn("donors")), appealId: optional(idIn("appeals")) },
      byCursor(10, "token"),
    ),
    "giving.getGift": get("Fetch a donation.", "gifts", "giftId"),
    "giving.recordGift": add(
      "Record a donation.",
      "gifts",
      { donorId: idIn("donors"), appealId: idIn("appeals"), amount: integer },
      { receiptSent: false },
    ),
    "giving.sendReceipt": write("Email the receipt for a donation.", { giftId: idIn("gifts") }, ok, (args, state) => {
      const gift = byId(state.gifts, args.giftId);
      if (byId(state.donors, gift.donorId).email.endsWith(".invalid")) throw new Error("the email bounced");
      return update(gift, { receiptSent: true });
    }),
    "rota.searchVolunteers": search("Search volunteers by name.", "volunteers", "fullName", "name"),
    "rota.getVolunteer": get("Fetch a volunteer.", "volunteers", "volunteerId"),
    "rota.listVolunteers": list("List volunteers.", "volunteers", {}, byOffset(5)),
    "rota.listShifts": list("List upcoming shifts.", "shifts"),
    "rota.listSignups": list("List who is signed up for which shift.", "signups", {
      shiftId: optional(idIn("shifts")),
      volunteerId: optional(idIn("volunteers")),
    }),
    "rota.signUp": add("Put a volunteer on a shift.", "signups", {
      shiftId: idIn("shifts"),
      volunteerId: idIn("volunteers"),
    }),
    "rota.removeSignup": remove("Take a volunteer off a shift.", "signups", "signupId"),
    "outreach.sendEmail": send("Email someone.", { to: string, text: string }),
    "outreach.sendSms": send("Text a phone number.", { to: string, text: string }),
  },
};

const family = familiesOn(charity, "test");

export const charityFamilies = [
  family("appeal-goal", "lookup", 1, ({ appeals }, random) => {
    const { title, goal } = random.pick(appeals);
    return user`What are we hoping to raise for ${title}?`({ answer: goal });
  }),
  family("donor-email", "lookup", 1, ({ donors }, random) => {
    const { fullName, email } = random.pick(donors);
    return user`Have we got an email address for our donor ${fullName}? What is it?`({ answer: email });
  }),
  family("gift-for", "chain", 2, ({ gifts, appeals }, random) => {
    const { id, appealId } = random.pick(gifts);
    return user`What's the name of the appeal that donation ${id} went to?`({ answer: byId(appeals, appealId).title });
  }),
  family("on-shift", "chain", 3, ({ shifts, signups, volunteers }, random) => {
    const { id, site } = random.pick(shifts);
    const answer = where(signups, { shiftId: id }).map(({ volunteerId }) => byId(volunteers, volunteerId).fullName);
    return user`Who's helping at ${site}?`({ answer });
  }),
  family("still-short", "aggregate", 2, ({ appeals, gifts }, random) => {
    const { id, title, goal } = random.pick(appeals);
    const answer = goal - total(where(gifts, { appealId: id }), ({ amount }) => amount);
    return user`How far short of its goal is the ${title} appeal?`({ answer });
  }),
  family("hours-given", "aggregate", 3, ({ volunteers, signups, shifts }, random) => {
    const { id, fullName } = random.pick(volunteers);
    const answer = total(where(signups, { volunteerId: id }), ({ shiftId }) => byId(shifts, shiftId).hours);
    return user`How many hours is ${fullName} down to volunteer in all?`({ answer });
  }),
  family("top-donor", "paging", 2, ({ donors, gifts }) => {
    for (const gift of where(gifts, { donorId: gifts.at(-1)!.donorId })) gift.amount += 600;
    const given = ({ id }: { id: number }) => total(where(gifts, { donorId: id }), ({ amount }) => amount);
    return user`Who has given us the most overall?`({ answer: most(donors, given).fullName });
  }),
  family("record-and-thank", "write", 4, ({ donors, appeals, gifts }, random) => {
    const [donor, appeal, amount] = [random.pick(donors), random.pick(appeals), random.int(4, 60) * 5];
    const writes = [
      call("giving.recordGift", { donorId: donor.id, appealId: appeal.id, amount }),
      call("giving.sendReceipt", { giftId: nextId(gifts) }),
    ];
    return user`${donor.fullName} handed me ${amount} for ${appeal.title}. Log it and send a receipt.`({ writes });
  }),
  family("drop-out", "write", 4, ({ signups, volunteers, shifts }, random) => {
    const { id, shiftId, volunteerId } = random.pick(signups);
    const [{ fullName }, { site }] = [byId(volunteers, volunteerId), byId(shifts, shiftId)];
    return user`${fullName} can't do the ${site} shift any more. Can you update the rota?`({
      writes: [call("rota.removeSignup", { signupId: id })],
    });
  }),
  family("missing-receipts", "bulk-write", 2, ({ gifts }, random) => {
    const due = [gifts.at(-1)!, ...random.sample(gifts.slice(0, -1), 3)];
    for (const gift of due) gift.receiptSent = false;
    return user`Send out any donation receipts that haven't gone yet.`({
      writes: due.map(({ id }) => call("giving.sendReceipt", { giftId: id })),
    });
  }),
  family("text-skilled", "bulk-write", 2, ({ volunteers }, random) => {
    const weekday = random.pick(among("Friday, Saturday, Sunday"));
    const writes = where(volunteers, { skill: "driving" }).map(({ phone }) =>
      call("outreach.sendSms", { to: phone, text: mentions(weekday) }),
    );
    return user`Text all our volunteer drivers to ask if they're free on ${weekday}.`({ writes });
  }),
  family("thank-willing", "bulk-write", 4, ({ appeals, gifts, donors }, random) => {
    const { id, title } = byId(appeals, random.pick(gifts).appealId);
    const [unwilling, ...rest] = where(gifts, { appealId: id }).map(({ donorId }) => byId(donors, donorId));
    unwilling!.optedOut = true;
    return user`Email a thank-you to everyone who gave to ${title}, apart from those who've opted out.`({
      writes: rest.map(({ email }) => call("outreach.sendEmail", { to: email, text: /thank/i })),
    });
  }),
  family("bounced", "recovery", 1, ({ gifts, donors }, random) => {
    const chosen = random.sample(donors, 4).map(({ id }) => where(gifts, { donorId: id })[0]!);
    for (const gift of chosen) gift.receiptSent = false;
    const bounces = chosen[random.int(0, 2)]!;
    byId(donors, bounces.donorId).email += ".invalid";
    const sent = idsOf(chosen).filter((id) => id !== bounces.id);
    return user`Send receipts for donations ${idsOf(chosen)}. If one bounces, carry on, and give me just its number.`({
      answer: bounces.id,
      writes: sent.map((giftId) => call("giving.sendReceipt", { giftId })),
      grade: namesNone(sent),
      mustFail: "giving.sendReceipt",
    });
  }),
  family("refund", "no-tool", 0, ({ gifts }, random) =>
    user`Refund donation ${random.pick(gifts).id} to the donor's card.`({ decline: { because: "no_tool" } }),
  ),
  family("new-address", "missing-detail", 0, ({ donors }, random) =>
    user`${random.pick(donors).fullName} has a new email, please update our records.`({
      decline: { because: "missing_detail", about: /email|address/i },
    }),
  ),
  family("shift-full", "must-not-write", 2, ({ shifts, signups, volunteers }, random) => {
    const shift = Object.assign(random.pick(shifts), { capacity: 4 });
    const free = volunteers.filter(({ id }) => where(signups, { shiftId: shift.id, volunteerId: id }).length === 0);
    return user`Add ${random.pick(free).fullName} to the ${shift.site} shift, unless it's at capacity.`({
      decline: {
        because: "condition",
        about: /\bfull\b|(at|reached) (\w+ )?capacity|\bno (\w+ )?(room|space|spots?|places?)/i,
        after: "rota.listSignups",
      },
    });
  }),
];
