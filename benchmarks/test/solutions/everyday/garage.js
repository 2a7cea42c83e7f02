export default {
  async "garage-part-stock"() {
    const [part] = await tools.parts.search_parts({ query: $1 });
    return part.in_stock;
  },
  async "garage-last-mileage"() {
    const [vehicle] = await tools.vehicles.search_by_plate({ plate: $1 });
    return vehicle.mileage;
  },
  async "garage-whose-car"() {
    const [vehicle] = await tools.vehicles.search_by_plate({ plate: $1 });
    return (await tools.reception.get_customer({ customer_id: vehicle.customer_id })).name;
  },
  async "garage-customer-plate"() {
    const [customer] = await tools.reception.search_customers({ query: $1 });
    const { vehicles } = await tools.vehicles.list_vehicles({ customer_id: customer.id });
    return vehicles[0].plate;
  },
  async "garage-labor-cost"() {
    const { mechanic_id, labor_hours } = await tools.workshop.get_work_order({ work_order_id: $1 });
    return labor_hours * (await tools.workshop.get_mechanic({ mechanic_id })).hourly_rate;
  },
  async "garage-who-has-car"() {
    const [vehicle] = await tools.vehicles.search_by_plate({ plate: $1 });
    const { work_orders } = await tools.workshop.list_work_orders({ vehicle_id: vehicle.id, status: "in_progress" });
    return (await tools.workshop.get_mechanic({ mechanic_id: work_orders[0].mechanic_id })).name;
  },
  async "garage-parts-total"() {
    const { line_items } = await tools.workshop.list_line_items({ work_order_id: $1 });
    return line_items.reduce((sum, { quantity, unit_price }) => sum + quantity * unit_price, 0);
  },
  async "garage-highest-rate"() {
    const { mechanics } = await tools.workshop.list_mechanics();
    return mechanics.sort((a, b) => b.hourly_rate - a.hourly_rate)[0].name;
  },
  async "garage-running-low"() {
    const parts = [];
    let page;
    do {
      page = await tools.parts.list_parts({ offset: parts.length });
      parts.push(...page.parts);
    } while (page.has_more);
    return parts.filter((part) => part.in_stock < $1).map((part) => part.name);
  },
  async "garage-count-make"() {
    const { vehicles, total_pages } = await tools.vehicles.list_vehicles({ page: 1 });
    for (let page = 2; page <= total_pages; page++)
      vehicles.push(...(await tools.vehicles.list_vehicles({ page })).vehicles);
    return vehicles.filter((vehicle) => vehicle.make === $1).length;
  },
  async "garage-job-finished"() {
    return await tools.workshop.complete_work_order({ work_order_id: $1 });
  },
  async "garage-new-mileage"() {
    const [vehicle] = await tools.vehicles.search_by_plate({ plate: $1 });
    return await tools.vehicles.update_mileage({ vehicle_id: vehicle.id, mileage: $2 });
  },
  async "garage-give-job"() {
    const { mechanics } = await tools.workshop.list_mechanics();
    const mechanic = mechanics.find(({ name }) => name === $1);
    return await tools.workshop.assign_mechanic({ work_order_id: $2, mechanic_id: mechanic.id });
  },
  async "garage-book-in"() {
    const [customer] = await tools.reception.search_customers({ query: $1 });
    const { vehicles } = await tools.vehicles.list_vehicles({ customer_id: customer.id });
    return await tools.workshop.create_work_order({ vehicle_id: vehicles[0].id, description: `Noisy ${$2}` });
  },
  async "garage-text-owner"() {
    const { vehicle_id } = await tools.workshop.get_work_order({ work_order_id: $1 });
    const { customer_id } = await tools.vehicles.get_vehicle({ vehicle_id });
    const { phone } = await tools.reception.get_customer({ customer_id });
    return await tools.reception.send_text_message({ to: phone, message: `You can pick your car up on ${$2}.` });
  },
  async "garage-supplier-prices"() {
    const { parts } = await tools.parts.list_parts({ supplier: $2 });
    for (const part of parts) await tools.parts.update_price({ part_id: part.id, price: part.price + $1 });
    return "Done.";
  },
  async "garage-cover-for-sick"() {
    const { mechanics } = await tools.workshop.list_mechanics();
    const sick = mechanics.find(({ name }) => name === $1);
    const cover = mechanics.find(({ name }) => name === $2);
    const { work_orders } = await tools.workshop.list_work_orders({ mechanic_id: sick.id, status: "in_progress" });
    for (const { id } of work_orders)
      await tools.workshop.assign_mechanic({ work_order_id: id, mechanic_id: cover.id });
    return "Done.";
  },
  async "garage-assign-unless-taken"() {
    const { mechanic_id } = await tools.workshop.get_work_order({ work_order_id: $1 });
    if (mechanic_id !== null) return (await tools.workshop.get_mechanic({ mechanic_id })).name;
    const { mechanics } = await tools.workshop.list_mechanics();
    const mechanic = mechanics.find(({ name }) => name === $2);
    return await tools.workshop.assign_mechanic({ work_order_id: $1, mechanic_id: mechanic.id });
  },
  async "garage-card-refund"() {
    return "I have no tool for making refunds.";
  },
  async "garage-price-no-amount"() {
    return "What should the new price be?";
  },
};
