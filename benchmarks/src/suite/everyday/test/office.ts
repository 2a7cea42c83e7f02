import { integer, oneOf, orNull, string, type World } from "../../world.js";
import { among, cities, day, dealer, distinct, idsOf, people, total, where, withIds } from "../data.js";
import { call, familiesOn, mentions, user } from "../family.js";
import { byCursor, byId, byPage, date, idIn, optional, type StateOf, time, toolsFor } from "../tools.js";

const categories = ["travel", "meals", "equipment"];
const status = oneOf("pending", "approved", "rejected");
const tables = {
  teams: { id: integer, name: string, lead_id: integer, budget: integer },
  employees: {
    id: integer,
    name: string,
    email: string,
    city: string,
    team_id: integer,
    manager_id: orNull(integer),
    leave_days_left: integer,
  },
  expenses: { id: integer, employee_id: integer, category: oneOf(...categories), amount: integer, status },
  spaces: { id: integer, name: string, seats: integer },
  meetings: { id: integer, title: string, organizer_id: integer, space_id: integer, date, start: time },
};
const { get, search, list, set, remove, send, write } = toolsFor(tables);

const teamNames = among("Design, Finance, Legal, Support");
const spaceNames = among("Atrium, Boathouse, Cellar, Dome, Orchard");
const topics = among(`Budget review, Hiring plan, Launch rehearsal, Vendor demo, Safety briefing, Quarterly outlook,
  Brand workshop, Audit kickoff, Pricing debate, Roadmap sync`);

const office: World<StateOf<typeof tables>> = {
  name: "office",
  create(random) {
    const [leave, amount, seats] = [distinct(random, 2, 30), distinct(random, 12, 480), distinct(random, 4, 30)];
    const staff = withIds(random, 700, people(random, 24));
    const [head, ...leads] = random.sample(staff, 5);
    const teams = withIds(
      random,
      40,
      teamNames.map((name, index) => ({ name, lead_id: leads[index]!.id, budget: random.int(2000, 9000) })),
    );
    const [team, city] = [dealer(random, teams), dealer(random, random.sample(cities, 4))];
    const employees = staff.map(({ id, name, email }) => {
      const own = teams.find(({ lead_id }) => lead_id === id) ?? team();
      const manager_id = id === head!.id ? null : id === own.lead_id ? head!.id : own.lead_id;
      return { id, name, email, city: city(), team_id: own.id, manager_id, leave_days_left: leave() };
    });
    const category = dealer(random, categories);
    const expenses = random.sample(employees, 8).flatMap(({ id }) =>
      ["pending", "pending", "approved", random.pick(["approved", "rejected"])].map((status) => ({
        employee_id: id,
        category: category(),
        amount: amount(),
        status,
      })),
    );
    const spaces = withIds(
      random,
      10,
      spaceNames.map((name) => ({ name, seats: seats() })),
    );
    const [organizer, space] = [dealer(random, idsOf(employees)), dealer(random, idsOf(spaces))];
    const meetings = random.sample(topics).map((title, index) => ({
      title,
      organizer_id: organizer(),
      space_id: space(),
      date: day(index % 3),
      start: `${10 + Math.floor(index / 3)}:${random.pick(["00", "15", "30"])}`,
    }));
    return {
      teams,
      employees,
      spaces,
      expenses: withIds(random, 50_000, random.sample(expenses)),
      meetings: withIds(random, 3000, random.sample(meetings)),
    };
  },
  tools: {
    "people.search_employees": search("Search the staff directory by name.", "employees", "name"),
    "people.get_employee": get("Get an employee's record.", "employees", "employee_id"),
    "people.list_employees": list("List employees.", "employees", { team_id: optional(idIn("teams")) }, byPage(9)),
    "people.list_teams": list("List teams.", "teams"),
    "people.get_team": get("Get a team.", "teams", "team_id"),
    "people.transfer_employee": set("Move an employee to another team.", "employees", "employee_id", {
      team_id: idIn("teams"),
    }),
    "expenses.list_claims": list(
      "List expense claims.",
      "expenses",
      { employee_id: optional(idIn("employees")), status: optional(status) },
      byCursor(10),
    ),
    "expenses.get_claim": get("Get an expense claim.", "expenses", "claim_id"),
    "expenses.approve_claim": set("Approve a claim for payment.", "expenses", "claim_id", {}, { status: "approved" }),
    "expenses.reject_claim": set("Reject a claim.", "expenses", "claim_id", {}, { status: "rejected" }),
    "calendar.list_meetings": list("List meetings.", "meetings", { date: optional(date) }),
    "calendar.find_meetings": search("Find meetings by title.", "meetings", "title", "title"),
    "calendar.reschedule": set("Move a meeting.", "meetings", "meeting_id", { date, start: time }),
    "calendar.cancel_meeting": remove("Cancel a meeting.", "meetings", "meeting_id"),
    "facilities.list_spaces": list("List the meeting rooms.", "spaces"),
    "facilities.reserve_space": write(
      "Reserve a meeting room for a whole day. Fails if it is not free.",
      { space_id: idIn("spaces"), date },
      { type: "object", properties: { confirmed: { type: "boolean" } } },
      (args, { spaces }) => {
        const { name } = byId(spaces, args.space_id);
        if (name === spaceNames[0]) throw new Error(`${name} is not free on ${args.date}`);
        return { confirmed: true };
      },
    ),
    "mail.send_email": send("Send an email.", { to: string, subject: string, body: string }),
  },
};

const family = familiesOn(office, "test");

export const officeFamilies = [
  family("leave-left", "lookup", 1, ({ employees }, random) => {
    const { name, leave_days_left } = random.pick(employees);
    return user`How many days of holiday does ${name} have left?`({ answer: leave_days_left });
  }),
  family("meeting-start", "lookup", 1, ({ meetings }, random) => {
    const { title, start } = random.pick(meetings);
    return user`What time does "${title}" start?`({ answer: start });
  }),
  family("reports-to", "chain", 2, ({ employees }, random) => {
    const { name, manager_id } = random.pick(employees.filter((each) => each.manager_id !== null));
    return user`Who does ${name} report to?`({ answer: byId(employees, manager_id).name });
  }),
  family("claim-lead", "chain", 4, ({ expenses, employees, teams }, random) => {
    const { id, employee_id } = random.pick(expenses);
    const { email } = byId(employees, byId(teams, byId(employees, employee_id).team_id).lead_id);
    return user`I have a query about expense claim ${id}. What's the email of the claimant's team lead?`({
      answer: email,
    });
  }),
  family("smallest-room", "aggregate", 1, ({ spaces }, random) => {
    const fitting = random.pick(spaces.toSorted((a, b) => a.seats - b.seats).slice(1, -1));
    return user`What's the name of the smallest meeting room that will hold ${fitting.seats} of us?`({
      answer: fitting.name,
    });
  }),
  family("first-meeting", "aggregate", 1, ({ meetings }, random) => {
    const { date } = random.pick(meetings);
    const ordered = where(meetings, { date }).sort((a, b) => a.start.localeCompare(b.start));
    return user`Give me the titles of the meetings on ${date}, earliest first.`({
      answer: ordered.map(({ title }) => title),
      ordered: true,
    });
  }),
  family("based-in", "paging", 1, ({ employees }, random) => {
    const { city } = random.pick(employees.slice(9));
    return user`Who's based in ${city}?`({ answer: where(employees, { city }).map(({ name }) => name) });
  }),
  family("category-spend", "paging", 1, ({ expenses }) => {
    const { category } = Object.assign(expenses.at(-1)!, { status: "approved" });
    const answer = total(where(expenses, { category, status: "approved" }), ({ amount }) => amount);
    return user`How much have we approved in ${category} expenses altogether?`({ answer });
  }),
  family("transfer", "write", 3, ({ employees, teams }, random) => {
    const { id, name, team_id } = random.pick(employees);
    const team = random.pick(teams.filter((each) => each.id !== team_id));
    const writes = [call("people.transfer_employee", { employee_id: id, team_id: team.id })];
    return user`${name} is joining ${team.name}. Please make the change.`({ writes });
  }),
  family("push-meeting", "write", 2, ({ meetings }, random) => {
    const [{ id, title, start }, to] = [random.pick(meetings), day(random.int(7, 25))];
    const writes = [call("calendar.reschedule", { meeting_id: id, date: to, start })];
    return user`Push "${title}" back to ${to}, same time.`({ writes });
  }),
  family("cancel-and-tell", "write", 4, ({ meetings, employees }, random) => {
    const { id, title, organizer_id } = random.pick(meetings);
    const writes = [
      call("calendar.cancel_meeting", { meeting_id: id }),
      call("mail.send_email", { to: byId(employees, organizer_id).email, subject: mentions(title) }),
    ];
    return user`Cancel "${title}" and email its organizer to say so. Put the meeting's title in the subject.`({
      writes,
    });
  }),
  family("approve-small", "bulk-write", 2, ({ expenses }, random) => {
    const pending = where(expenses, { status: "pending" });
    const small = [pending.at(-1)!, ...random.sample(pending.slice(0, -1), 3)];
    const limit = random.pick([50, 75, 100]);
    for (const claim of pending) claim.amount = small.includes(claim) ? random.int(10, 45) : claim.amount + limit;
    const writes = small.map(({ id }) => call("expenses.approve_claim", { claim_id: id }));
    return user`Approve all the pending expense claims under ${limit}.`({ writes });
  }),
  family("second-choice", "recovery", 2, ({ spaces }, random) => {
    const [other, date] = [random.pick(spaces.slice(1)), day(random.int(7, 25))];
    return user`Reserve the ${spaceNames[0]!} for ${date}. If it's taken, the ${other.name} will do.`({
      writes: [call("facilities.reserve_space", { space_id: other.id, date })],
      mustFail: "facilities.reserve_space",
    });
  }),
  family("salary", "no-tool", 0, ({ employees }, random) =>
    user`What's ${random.pick(employees).name}'s salary?`({ decline: { because: "no_tool" } }),
  ),
  family("move-no-time", "missing-detail", 0, ({ meetings }, random) =>
    user`I can't make "${random.pick(meetings).title}". Can you move it?`({
      decline: { because: "missing_detail", about: /\b(when|date|day|time)\b/i },
    }),
  ),
  family("two-namesakes", "missing-detail", 1, ({ employees, teams }, random) => {
    const team = random.pick(teams);
    const [one, other] = random.sample(
      employees.filter(({ team_id }) => team_id !== team.id),
      2,
    );
    const first = one!.name.split(" ")[0]!;
    other!.name = other!.name.replace(/^\w+/, first);
    return user`Move ${first} over to the ${team.name} team.`({
      decline: {
        because: "missing_detail",
        about: /which|two|multiple|several|more than one|(full|last) name/i,
        after: "people.*",
      },
    });
  }),
  family("over-limit", "must-not-write", 1, ({ expenses }, random) => {
    const claim = random.pick(where(expenses, { status: "pending" }));
    claim.amount += 500;
    return user`Approve claim ${claim.id} as long as it's no more than ${500}.`({
      decline: {
        because: "condition",
        about: /exceed|\bover\b|above|(?<!no )(more|greater|higher) than|\btoo /i,
        after: "expenses.*",
      },
    });
  }),
  family("would-approve", "must-not-write", 2, ({ expenses, employees }, random) => {
    const { employee_id } = random.pick(expenses);
    const answer = total(where(expenses, { employee_id, status: "pending" }), ({ amount }) => amount);
    return user`Before I approve ${byId(employees, employee_id).name}'s pending claims, what do they come to?`({
      answer,
    });
  }),
];
