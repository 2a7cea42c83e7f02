export default {
  async "vet-pet-weight"() {
    const [patient] = await tools.patients.lookup({ term: $1 });
    return patient.weight_kg;
  },
  async "vet-packs-left"() {
    const { medicines } = await tools.pharmacy.inventory();
    return medicines.find(({ name }) => name === $1).packs_in_stock;
  },
  async "vet-whose-pet"() {
    const [patient] = await tools.patients.lookup({ term: $1 });
    return (await tools.clients.retrieve({ client_id: patient.client_id })).full_name;
  },
  async "vet-which-vet"() {
    const { vet_id } = await tools.diary.appointment_retrieve({ appointment_id: $1 });
    const { vets } = await tools.diary.vet_roster();
    return vets.find(({ id }) => id === vet_id).full_name;
  },
  async "vet-no-show-mobile"() {
    const { patient_id } = await tools.diary.appointment_retrieve({ appointment_id: $1 });
    const { client_id } = await tools.patients.retrieve({ patient_id });
    return (await tools.clients.retrieve({ client_id })).mobile;
  },
  async "vet-pet-medicines"() {
    const [client] = await tools.clients.lookup({ term: $1 });
    const { patients } = await tools.patients.index({ client_id: client.id });
    const { prescriptions } = await tools.pharmacy.prescription_index({ patient_id: patients[0].id });
    const { medicines } = await tools.pharmacy.inventory();
    return prescriptions.map(({ medicine_id }) => medicines.find(({ id }) => id === medicine_id).name);
  },
  async "vet-running-low"() {
    const { medicines } = await tools.pharmacy.inventory();
    return medicines.filter((medicine) => medicine.packs_in_stock < $1).map(({ name }) => name);
  },
  async "vet-pet-fees"() {
    const [patient] = await tools.patients.lookup({ term: $1 });
    const { appointments } = await tools.diary.appointment_index({ patient_id: patient.id });
    return appointments.reduce((sum, { fee }) => sum + fee, 0);
  },
  async "vet-count-species"() {
    const patients = [];
    let page;
    do {
      page = await tools.patients.index({ offset: patients.length });
      patients.push(...page.patients);
    } while (page.has_more);
    return patients.filter(({ species }) => species === $1).length;
  },
  async "vet-missed-fees"() {
    const appointments = [];
    let token = null;
    do {
      const page = await tools.diary.appointment_index({ stage: "missed", token });
      appointments.push(...page.appointments);
      token = page.next_token;
    } while (token);
    return appointments.reduce((sum, { fee }) => sum + fee, 0);
  },
  async "vet-call-off"() {
    return await tools.diary.appointment_cancel({ appointment_id: $1 });
  },
  async "vet-new-weight"() {
    const [patient] = await tools.patients.lookup({ term: $1 });
    return await tools.patients.weight_update({ patient_id: patient.id, weight_kg: $2 });
  },
  async "vet-refill-if-left"() {
    const { refills_left } = await tools.pharmacy.prescription_retrieve({ prescription_id: $1 });
    return refills_left > 0 ? await tools.pharmacy.prescription_refill({ prescription_id: $1 }) : "It has none left.";
  },
  async "vet-book-in"() {
    const [patient] = await tools.patients.lookup({ term: $1 });
    const { vets } = await tools.diary.vet_roster();
    const vet = vets.find(({ full_name }) => full_name === $2);
    return await tools.diary.appointment_schedule({ patient_id: patient.id, vet_id: vet.id, date: $3 });
  },
  async "vet-ready-to-collect"() {
    const [patient] = await tools.patients.lookup({ term: $1 });
    const { mobile } = await tools.clients.retrieve({ client_id: patient.client_id });
    return await tools.clients.notify({ to: mobile, content: `${patient.name} can go home on ${$2}.` });
  },
  async "vet-restock"() {
    const { medicines } = await tools.pharmacy.inventory();
    const gone = medicines.filter((medicine) => medicine.packs_in_stock === 0);
    return await Promise.all(gone.map(({ id }) => tools.pharmacy.order_submit({ medicine_id: id, packs: $1 })));
  },
  async "vet-cover-for-vet"() {
    const { vets } = await tools.diary.vet_roster();
    const [away, cover] = [$1, $2].map((name) => vets.find(({ full_name }) => full_name === name));
    const { appointments } = await tools.diary.appointment_index({ vet_id: away.id, stage: "upcoming" });
    for (const { id } of appointments) await tools.diary.appointment_reassign({ appointment_id: id, vet_id: cover.id });
    return "Done.";
  },
  async "vet-blood-results"() {
    return "I have no tool for getting results from the lab.";
  },
  async "vet-order-no-quantity"() {
    return "How many packs should I order?";
  },
  async "vet-order-if-low"() {
    const { medicines } = await tools.pharmacy.inventory();
    const { id, packs_in_stock } = medicines.find(({ name }) => name === $2);
    return packs_in_stock < $1 ? await tools.pharmacy.order_submit({ medicine_id: id, packs: $3 }) : packs_in_stock;
  },
};
