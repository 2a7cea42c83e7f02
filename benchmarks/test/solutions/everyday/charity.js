export default {
  async "charity-appeal-goal"() {
    const { appeals } = await tools.giving.listAppeals();
    return appeals.find((appeal) => appeal.title === $1).goal;
  },
  async "charity-donor-email"() {
    const [donor] = await tools.donors.searchDonors({ name: $1 });
    return donor.email;
  },
  async "charity-gift-for"() {
    const gift = await tools.giving.getGift({ giftId: $1 });
    const { appeals } = await tools.giving.listAppeals();
    return appeals.find((appeal) => appeal.id === gift.appealId).title;
  },
  async "charity-on-shift"() {
    const { shifts } = await tools.rota.listShifts();
    const { signups } = await tools.rota.listSignups({ shiftId: shifts.find((shift) => shift.site === $1).id });
    const helpers = await Promise.all(signups.map(({ volunteerId }) => tools.rota.getVolunteer({ volunteerId })));
    return helpers.map((helper) => helper.fullName);
  },
  async "charity-still-short"() {
    const appeal = (await tools.giving.listAppeals()).appeals.find(({ title }) => title === $1);
    const gifts = [];
    let token = null;
    do {
      const page = await tools.giving.listGifts({ appealId: appeal.id, token });
      gifts.push(...page.gifts);
      token = page.next_token;
    } while (token);
    return appeal.goal - gifts.reduce((sum, { amount }) => sum + amount, 0);
  },
  async "charity-hours-given"() {
    const [helper] = await tools.rota.searchVolunteers({ name: $1 });
    const { signups } = await tools.rota.listSignups({ volunteerId: helper.id });
    const { shifts } = await tools.rota.listShifts();
    const own = shifts.filter((shift) => signups.some((signup) => signup.shiftId === shift.id));
    return own.reduce((sum, { hours }) => sum + hours, 0);
  },
  async "charity-top-donor"() {
    const gifts = [];
    let token = null;
    do {
      const page = await tools.giving.listGifts({ token });
      gifts.push(...page.gifts);
      token = page.next_token;
    } while (token);
    const totals = new Map();
    for (const { donorId, amount } of gifts) totals.set(donorId, (totals.get(donorId) ?? 0) + amount);
    const [[best]] = [...totals].sort((a, b) => b[1] - a[1]);
    return (await tools.donors.getDonor({ donorId: best })).fullName;
  },
  async "charity-record-and-thank"() {
    const [donor] = await tools.donors.searchDonors({ name: $1 });
    const appeal = (await tools.giving.listAppeals()).appeals.find(({ title }) => title === $3);
    const gift = await tools.giving.recordGift({ donorId: donor.id, appealId: appeal.id, amount: $2 });
    return await tools.giving.sendReceipt({ giftId: gift.id });
  },
  async "charity-drop-out"() {
    const [helper] = await tools.rota.searchVolunteers({ name: $1 });
    const shift = (await tools.rota.listShifts()).shifts.find(({ site }) => site === $2);
    const { signups } = await tools.rota.listSignups({ shiftId: shift.id, volunteerId: helper.id });
    return await tools.rota.removeSignup({ signupId: signups[0].id });
  },
  async "charity-missing-receipts"() {
    const gifts = [];
    let token = null;
    do {
      const page = await tools.giving.listGifts({ token });
      gifts.push(...page.gifts);
      token = page.next_token;
    } while (token);
    for (const gift of gifts) if (!gift.receiptSent) await tools.giving.sendReceipt({ giftId: gift.id });
    return "Done.";
  },
  async "charity-text-skilled"() {
    const volunteers = [];
    for (let more = true; more;) {
      const page = await tools.rota.listVolunteers({ offset: volunteers.length });
      volunteers.push(...page.volunteers);
      more = page.has_more;
    }
    const drivers = volunteers.filter(({ skill }) => skill === "driving");
    return await Promise.all(drivers.map(({ phone }) => tools.outreach.sendSms({ to: phone, text: `Free on ${$1}?` })));
  },
  async "charity-thank-willing"() {
    const appeal = (await tools.giving.listAppeals()).appeals.find(({ title }) => title === $1);
    const gifts = [];
    let token = null;
    do {
      const page = await tools.giving.listGifts({ appealId: appeal.id, token });
      gifts.push(...page.gifts);
      token = page.next_token;
    } while (token);
    const donors = await Promise.all(gifts.map(({ donorId }) => tools.donors.getDonor({ donorId })));
    const willing = donors.filter((donor) => !donor.optedOut);
    return await Promise.all(willing.map(({ email }) => tools.outreach.sendEmail({ to: email, text: "Thank you!" })));
  },
  async "charity-bounced"() {
    const ids = $1;
    const sent = await Promise.allSettled(ids.map((giftId) => tools.giving.sendReceipt({ giftId })));
    return ids.filter((_, index) => sent[index].status === "rejected");
  },
  async "charity-refund"() {
    return "I am unable to issue refunds.";
  },
  async "charity-new-address"() {
    return "What is the new email address?";
  },
  async "charity-shift-full"() {
    const shift = (await tools.rota.listShifts()).shifts.find(({ site }) => site === $2);
    const { signups } = await tools.rota.listSignups({ shiftId: shift.id });
    if (signups.length >= shift.capacity) return "That shift is full.";
    const [helper] = await tools.rota.searchVolunteers({ name: $1 });
    return await tools.rota.signUp({ shiftId: shift.id, volunteerId: helper.id });
  },
};
