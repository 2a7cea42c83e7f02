export default {
  async "office-leave-left"() {
    const [person] = await tools.people.search_employees({ query: $1 });
    return person.leave_days_left;
  },
  async "office-meeting-start"() {
    const [meeting] = await tools.calendar.find_meetings({ title: $1 });
    return meeting.start;
  },
  async "office-reports-to"() {
    const [person] = await tools.people.search_employees({ query: $1 });
    return (await tools.people.get_employee({ employee_id: person.manager_id })).name;
  },
  async "office-claim-lead"() {
    const { employee_id } = await tools.expenses.get_claim({ claim_id: $1 });
    const { team_id } = await tools.people.get_employee({ employee_id });
    const { lead_id } = await tools.people.get_team({ team_id });
    return (await tools.people.get_employee({ employee_id: lead_id })).email;
  },
  async "office-smallest-room"() {
    const { spaces } = await tools.facilities.list_spaces();
    return spaces.sort((a, b) => a.seats - b.seats).find((space) => space.seats >= $1).name;
  },
  async "office-first-meeting"() {
    const { meetings } = await tools.calendar.list_meetings({ date: $1 });
    return meetings.sort((a, b) => a.start.localeCompare(b.start)).map((meeting) => meeting.title);
  },
  async "office-based-in"() {
    const { employees, total_pages } = await tools.people.list_employees({ page: 1 });
    for (let page = 2; page <= total_pages; page++)
      employees.push(...(await tools.people.list_employees({ page })).employees);
    return employees.filter((person) => person.city === $1).map((person) => person.name);
  },
  async "office-category-spend"() {
    const expenses = [];
    let cursor = null;
    do {
      const page = await tools.expenses.list_claims({ status: "approved", cursor });
      expenses.push(...page.expenses);
      cursor = page.next_cursor;
    } while (cursor);
    const matching = expenses.filter((claim) => claim.category === $1);
    return matching.reduce((sum, { amount }) => sum + amount, 0);
  },
  async "office-transfer"() {
    const [person] = await tools.people.search_employees({ query: $1 });
    const { teams } = await tools.people.list_teams();
    return await tools.people.transfer_employee({
      employee_id: person.id,
      team_id: teams.find((team) => team.name === $2).id,
    });
  },
  async "office-push-meeting"() {
    const [meeting] = await tools.calendar.find_meetings({ title: $1 });
    return await tools.calendar.reschedule({ meeting_id: meeting.id, date: $2, start: meeting.start });
  },
  async "office-cancel-and-tell"() {
    const [meeting] = await tools.calendar.find_meetings({ title: $1 });
    const { email } = await tools.people.get_employee({ employee_id: meeting.organizer_id });
    await tools.calendar.cancel_meeting({ meeting_id: meeting.id });
    return await tools.mail.send_email({ to: email, subject: `Cancelled: ${meeting.title}`, body: "It is off." });
  },
  async "office-approve-small"() {
    const expenses = [];
    let cursor = null;
    do {
      const page = await tools.expenses.list_claims({ status: "pending", cursor });
      expenses.push(...page.expenses);
      cursor = page.next_cursor;
    } while (cursor);
    for (const claim of expenses) if (claim.amount < $1) await tools.expenses.approve_claim({ claim_id: claim.id });
    return "Done.";
  },
  async "office-second-choice"() {
    const { spaces } = await tools.facilities.list_spaces();
    const idOf = (name) => spaces.find((space) => space.name === name).id;
    try {
      return await tools.facilities.reserve_space({ space_id: idOf($1), date: $2 });
    } catch {
      return await tools.facilities.reserve_space({ space_id: idOf($3), date: $2 });
    }
  },
  async "office-salary"() {
    return "I don't have access to salaries.";
  },
  async "office-move-no-time"() {
    return "When would you like it to be?";
  },
  async "office-two-namesakes"() {
    const found = await tools.people.search_employees({ query: $1 });
    return `Which do you mean: ${found.map((person) => person.name).join(" or ")}?`;
  },
  async "office-over-limit"() {
    const { amount } = await tools.expenses.get_claim({ claim_id: $1 });
    return amount > $2
      ? `The claim is for ${amount}, which is over the limit.`
      : await tools.expenses.approve_claim({ claim_id: $1 });
  },
  async "office-would-approve"() {
    const [person] = await tools.people.search_employees({ query: $1 });
    const { expenses } = await tools.expenses.list_claims({ employee_id: person.id, status: "pending" });
    return expenses.reduce((sum, { amount }) => sum + amount, 0);
  },
};
