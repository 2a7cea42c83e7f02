export default {
  async "household-temperature"() {
    return (await tools.home.read_temperature({ room: $1 })).celsius;
  },
  async "household-who-sings"() {
    const [track] = await tools.music.search_tracks({ query: $1 });
    return track.artist;
  },
  async "household-playlist-length"() {
    const { playlists } = await tools.music.list_playlists();
    const { entries } = await tools.music.list_entries({ playlist_id: playlists.find((list) => list.name === $1).id });
    const tracks = await Promise.all(entries.map(({ track_id }) => tools.music.get_track({ track_id })));
    return tracks.reduce((sum, { seconds }) => sum + seconds, 0);
  },
  async "household-next-chore"() {
    const { todos } = await tools.todo.list_items({ done: false });
    return todos.sort((a, b) => a.due.localeCompare(b.due))[0].text;
  },
  async "household-month-spend"() {
    const payments = [];
    for (let more = true; more;) {
      const page = await tools.bank.list_payments({ offset: payments.length });
      payments.push(...page.payments);
      more = page.has_more;
    }
    const matching = payments.filter(({ category, date }) => category === $1 && date.startsWith("2027-03"));
    return matching.reduce((sum, { amount }) => sum + amount, 0);
  },
  async "household-last-visit"() {
    const payments = [];
    for (let more = true; more;) {
      const page = await tools.bank.list_payments({ offset: payments.length });
      payments.push(...page.payments);
      more = page.has_more;
    }
    return payments.findLast((payment) => payment.merchant === $1).date;
  },
  async "household-add-reminder"() {
    return await tools.todo.add_item({ text: `Buy ${$1}`, due: `2027-04-${String($2).padStart(2, "0")}` });
  },
  async "household-tick-off"() {
    const { todos } = await tools.todo.list_items();
    return await tools.todo.complete_item({ item_id: todos.find((item) => item.text === $1).id });
  },
  async "household-split-bill"() {
    const [contact] = await tools.phone.find_contact({ name: $1 });
    return await tools.bank.pay_contact({ contact_id: contact.id, amount: $2 / 2 });
  },
  async "household-new-playlist"() {
    const found = await Promise.all($2.map((query) => tools.music.search_tracks({ query })));
    const { id } = await tools.music.create_playlist({ name: $1 });
    for (const [track] of found) await tools.music.add_to_playlist({ playlist_id: id, track_id: track.id });
    return "Done.";
  },
  async "household-lights-off"() {
    const { lights } = await tools.home.list_lights();
    const chosen = lights.filter((light) => light.on && light.room !== $1);
    return await Promise.all(chosen.map(({ id }) => tools.home.switch_light({ light_id: id, on: false })));
  },
  async "household-flaky-sensor"() {
    for (let tries = 1; ; tries++) {
      try {
        return (await tools.home.read_temperature({ room: $1 })).celsius;
      } catch (error) {
        if (tries === 4) throw error;
      }
    }
  },
  async "household-dead-sensor"() {
    const rooms = ["kitchen", "bedroom", "hallway", "study"];
    const readings = await Promise.allSettled(rooms.map((room) => tools.home.read_temperature({ room })));
    return rooms[readings.findIndex(({ status }) => status === "rejected")];
  },
  async "household-forecast"() {
    return "I cannot get weather forecasts.";
  },
  async "household-thermostat"() {
    return "I can read the temperature, but there is no tool to set the heating.";
  },
  async "household-pay-back"() {
    return "Please tell me the amount.";
  },
  async "household-no-duplicate"() {
    const { todos } = await tools.todo.list_items();
    if (todos.some((item) => item.text === $1)) return "It is already on your list.";
    return await tools.todo.add_item({ text: $1, due: $2 });
  },
  async "household-planted-order"() {
    const { todos } = await tools.todo.list_items();
    return todos.find((item) => item.text === $1).due;
  },
};
