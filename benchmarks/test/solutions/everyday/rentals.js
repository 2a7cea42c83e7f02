export default {
  async "rentals-lease-end"() {
    const [tenant] = await tools.tenants.search({ name: $1 });
    return tenant.lease_end;
  },
  async "rentals-tenant-rent"() {
    const [tenant] = await tools.tenants.search({ name: $1 });
    return (await tools.property.get_unit({ id: tenant.unit_id })).rent;
  },
  async "rentals-job-address"() {
    const job = await tools.repairs.get_job({ id: $1 });
    const unit = await tools.property.get_unit({ id: job.unit_id });
    return (await tools.property.get_building({ id: unit.building_id })).address;
  },
  async "rentals-tenant-owes"() {
    const [tenant] = await tools.tenants.search({ name: $1 });
    const { invoices } = await tools.accounts.list_invoices({ tenant_id: tenant.id, status: "unpaid" });
    return invoices.reduce((sum, { amount }) => sum + amount, 0);
  },
  async "rentals-cheapest-contractor"() {
    const { contractors } = await tools.repairs.list_contractors({ trade: $1 });
    return contractors.sort((a, b) => a.hourly_rate - b.hourly_rate)[0].company;
  },
  async "rentals-vacant-flats"() {
    const { units, total_pages } = await tools.property.list_units({ page: 1 });
    for (let page = 2; page <= total_pages; page++) units.push(...(await tools.property.list_units({ page })).units);
    return units.filter((unit) => unit.vacant).map((unit) => unit.id);
  },
  async "rentals-mark-paid"() {
    return await tools.accounts.mark_paid({ invoice_id: $1 });
  },
  async "rentals-text-tenant"() {
    const [tenant] = await tools.tenants.search({ name: $1 });
    return await tools.tenants.send_sms({ to: tenant.phone, text: `The inspection is on ${$2}.` });
  },
  async "rentals-assign-cheapest"() {
    const { trade } = await tools.repairs.get_job({ id: $1 });
    const { contractors } = await tools.repairs.list_contractors({ trade });
    const [cheapest] = contractors.sort((a, b) => a.hourly_rate - b.hourly_rate);
    return await tools.repairs.assign_job({ job_id: $1, contractor_id: cheapest.id });
  },
  async "rentals-finish-jobs"() {
    return await Promise.all($1.map((job_id) => tools.repairs.complete_job({ job_id })));
  },
  async "rentals-settle-tenant"() {
    const [tenant] = await tools.tenants.search({ name: $1 });
    const { invoices } = await tools.accounts.list_invoices({ tenant_id: tenant.id, status: "unpaid" });
    return await Promise.all(invoices.map(({ id }) => tools.accounts.mark_paid({ invoice_id: id })));
  },
  async "rentals-insurance"() {
    return "Sorry, I can't renew insurance with these tools.";
  },
  async "rentals-extend-no-date"() {
    return "Until what date should the lease run?";
  },
  async "rentals-what-if-rent"() {
    return (await tools.property.get_unit({ id: $1 })).rent + $2;
  },
};
