export default {
  async "hotel-room-rate"() {
    return (await tools.rooms.get_room({ room_id: $1 })).nightly_rate;
  },
  async "hotel-guest-phone"() {
    const [guest] = await tools.guests.search_guests({ name: $1 });
    return guest.phone;
  },
  async "hotel-who-booked"() {
    const { guest_id } = await tools.bookings.get_reservation({ reservation_id: $1 });
    return (await tools.guests.get_guest({ guest_id })).name;
  },
  async "hotel-stay-cost"() {
    const { room_id, nights } = await tools.bookings.get_reservation({ reservation_id: $1 });
    return nights * (await tools.rooms.get_room({ room_id })).nightly_rate;
  },
  async "hotel-guest-extras"() {
    const [guest] = await tools.guests.search_guests({ name: $1 });
    const { reservations } = await tools.bookings.list_reservations({ guest_id: guest.id });
    const { charges } = await tools.billing.list_charges({ reservation_id: reservations[0].id });
    return charges.reduce((sum, { amount }) => sum + amount, 0);
  },
  async "hotel-cheapest-room"() {
    const { rooms } = await tools.rooms.list_rooms();
    return rooms.filter((room) => room.kind === $1).sort((a, b) => a.nightly_rate - b.nightly_rate)[0].id;
  },
  async "hotel-most-points"() {
    const { guests, total_pages } = await tools.guests.list_guests({ page: 1 });
    for (let page = 2; page <= total_pages; page++) guests.push(...(await tools.guests.list_guests({ page })).guests);
    return guests.sort((a, b) => b.loyalty_points - a.loyalty_points)[0].name;
  },
  async "hotel-nights-booked"() {
    const reservations = [];
    let cursor = null;
    do {
      const page = await tools.bookings.list_reservations({ status: "confirmed", cursor });
      reservations.push(...page.reservations);
      cursor = page.next_cursor;
    } while (cursor);
    return reservations.reduce((sum, { nights }) => sum + nights, 0);
  },
  async "hotel-report-problem"() {
    return await tools.maintenance.report_problem({ room_id: $2, problem: `The ${$1} isn't working` });
  },
  async "hotel-new-phone"() {
    const [guest] = await tools.guests.search_guests({ name: $1 });
    return await tools.guests.update_phone({ guest_id: guest.id, phone: $2 });
  },
  async "hotel-book-room"() {
    const [guest] = await tools.guests.search_guests({ name: $2 });
    return await tools.bookings.create_reservation({ guest_id: guest.id, room_id: $1, arrival: $4, nights: $3 });
  },
  async "hotel-raise-rates"() {
    const { rooms } = await tools.rooms.list_rooms();
    for (const room of rooms)
      if (room.floor === $2) await tools.rooms.set_rate({ room_id: room.id, nightly_rate: room.nightly_rate + $1 });
    return "Done.";
  },
  async "hotel-taxi"() {
    return "I have no tool for ordering taxis.";
  },
  async "hotel-charge-no-amount"() {
    return "How much should I charge for the vase?";
  },
  async "hotel-cancel-unless-arrived"() {
    const { status, room_id } = await tools.bookings.get_reservation({ reservation_id: $1 });
    return status === "checked_in" ? room_id : await tools.bookings.cancel_reservation({ reservation_id: $1 });
  },
  async "hotel-cancel-if-waiting"() {
    const { status } = await tools.bookings.get_reservation({ reservation_id: $1 });
    return status === "checked_in" ? "They are here." : await tools.bookings.cancel_reservation({ reservation_id: $1 });
  },
};
