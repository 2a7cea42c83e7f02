import type { Runtime } from "@tercet/core/runtime";

export const examples: Runtime["examples"] = {
  byId: `const ship = await tools.port.get_ship({ id: 48 });
const cargo = await tools.port.get_cargo({ id: ship.cargo_id });
return cargo.tons;`,
  byName: `const { pens } = await tools.zoo.list_pens();
const pen = pens.find((pen) => pen.label === "Otter Bay");
const keeper = await tools.zoo.get_keeper({ id: pen.keeper_id });
return keeper.name;`,
  bySearch: `const [keeper] = await tools.zoo.find_keepers({ name: "Ilse Tomsel" });
const { pens } = await tools.zoo.list_pens({ keeper_id: keeper.id });
return pens[0].label;`,
  change: `const lamps = await tools.house.list_lamps();
for (const lamp of lamps.filter((lamp) => lamp.room === "attic")) {
  await tools.house.switch_off({ id: lamp.id });
}
return "Done.";`,
  changeById: `const pen = await tools.zoo.get_pen({ id: 31 });
const keeper = await tools.zoo.get_keeper({ id: pen.keeper_id });
await tools.pager.send_text({ phone: keeper.phone, words: "The gate is open" });
return "Done.";`,
  changeByName: `const [keeper] = await tools.zoo.find_keepers({ name: "Ilse Tomsel" });
const { pens } = await tools.zoo.list_pens();
const pen = pens.find((pen) => pen.label === "Otter Bay");
await tools.zoo.set_keeper({ pen_id: pen.id, keeper_id: keeper.id });
return "Done.";`,
  condition: `const ship = await tools.port.get_ship({ id: 52 });
if (ship.state === "damaged") return "I did not launch it, because it is damaged.";
await tools.port.launch({ id: 52 });
return "Done.";`,
  best: `const { pens } = await tools.zoo.list_pens();
const north = pens.filter((pen) => pen.area === "north");
const largest = north.reduce((a, b) => (b.size > a.size ? b : a));
const keeper = await tools.zoo.get_keeper({ id: largest.keeper_id });
return keeper.name;`,
  cursor: `const stars = [];
let cursor;
do {
  const page = await tools.sky.list_stars({ cursor });
  stars.push(...page.stars);
  cursor = page.next_cursor;
} while (cursor);
return stars.filter((star) => star.magnitude < 3).length;`,
  pages: `const stars = [];
for (let page = 1; ; page++) {
  const result = await tools.sky.list_stars({ page });
  if (result.stars.length === 0) break;
  stars.push(...result.stars);
}
return stars.filter((star) => star.magnitude < 3).length;`,
  failure: `try {
  return (await tools.weather.get_forecast({ city: "Atlantis" })).sky;
} catch {
  return (await tools.weather.get_forecast({ city: "Lima" })).sky;
}`,
  skip: `const skies = [];
for (const city of ["Lima", "Atlantis", "Oslo"]) {
  try {
    skies.push((await tools.weather.get_forecast({ city })).sky);
  } catch {}
}
return skies;`,
};
