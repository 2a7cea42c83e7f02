export default {
  async "freight-headed"() {
    return (await tools.shipping.track({ code: $1 })).destination;
  },
  async "freight-driver-name"() {
    const { driver_id } = await tools.shipping.track({ code: $1 });
    return (await tools.fleet.get_driver({ driver_id })).name;
  },
  async "freight-depot-manager"() {
    const { driver_id } = await tools.shipping.track({ code: $1 });
    const driver = await tools.fleet.get_driver({ driver_id });
    const { depots } = await tools.fleet.list_depots();
    return depots.find((depot) => depot.id === driver.depot_id).manager;
  },
  async "freight-combined-weight"() {
    const load = await Promise.all($1.map((code) => tools.shipping.track({ code })));
    return load.reduce((sum, { weight_kg }) => sum + weight_kg, 0);
  },
  async "freight-long-hours"() {
    const { drivers, total_pages } = await tools.fleet.list_drivers({ page: 1 });
    for (let page = 2; page <= total_pages; page++) drivers.push(...(await tools.fleet.list_drivers({ page })).drivers);
    return drivers.filter((driver) => driver.hours_this_week > $1).length;
  },
  async "freight-dispatch"() {
    const { origin } = await tools.shipping.track({ code: $1 });
    const { depots } = await tools.fleet.list_depots();
    const { drivers } = await tools.fleet.list_drivers({ depot_id: depots.find((depot) => depot.city === origin).id });
    const [driver] = drivers.filter((each) => each.available).sort((a, b) => a.hours_this_week - b.hours_this_week);
    return await tools.shipping.assign_driver({ code: $1, driver_id: driver.id });
  },
  async "freight-unknown-clients"() {
    const ids = $1;
    const found = await Promise.allSettled(ids.map((client_id) => tools.clients.get({ client_id })));
    return ids.filter((_, index) => found[index].status === "rejected");
  },
  async "freight-count-bound"() {
    const { shipments } = await tools.shipping.export_shipments();
    return shipments.filter(({ destination, status }) => destination === $1 && status === "in_transit").length;
  },
  async "freight-client-revenue"() {
    const [client] = await tools.clients.search({ company: $1 });
    const { shipments } = await tools.shipping.export_shipments();
    const own = shipments.filter((shipment) => shipment.client_id === client.id);
    return own.reduce((sum, { price }) => sum + price, 0);
  },
  async "freight-best-client"() {
    const { shipments } = await tools.shipping.export_shipments();
    const counts = new Map();
    for (const { client_id } of shipments) counts.set(client_id, (counts.get(client_id) ?? 0) + 1);
    const [[best]] = [...counts].sort((a, b) => b[1] - a[1]);
    return (await tools.clients.get({ client_id: best })).company;
  },
  async "freight-heaviest"() {
    const { shipments } = await tools.shipping.export_shipments();
    const sorted = shipments.filter(({ origin }) => origin === $1).sort((a, b) => b.weight_kg - a.weight_kg);
    return sorted.slice(0, 3).map(({ id }) => id);
  },
  async "freight-stock-value"() {
    const { parts } = await tools.workshop.export_stock();
    const matching = parts.filter((part) => part.description.includes($1));
    return matching.reduce((sum, part) => sum + part.on_hand * part.unit_cost, 0);
  },
  async "freight-restock"() {
    const { parts } = await tools.workshop.export_stock();
    const low = parts.filter((part) => part.on_hand < part.reorder_at);
    return await Promise.all(low.map(({ id }) => tools.workshop.order_part({ part_id: id, quantity: $1 })));
  },
  async "freight-refusals"() {
    const { text } = await tools.yard.read_gate_log();
    return text.split("\n").filter((line) => line.includes(`refused gate=${$1} `)).length;
  },
  async "freight-customs"() {
    return "None of my tools can print customs documents.";
  },
  async "freight-redirect-where"() {
    return "What is the new destination?";
  },
  async "freight-too-late"() {
    const { status } = await tools.shipping.track({ code: $1 });
    return status === "delivered"
      ? "It has been delivered."
      : await tools.shipping.redirect({ code: $1, destination: $2 });
  },
};
