import type { Runtime } from "@tercet/core/runtime";

export const examples: Runtime["examples"] = {
  byId: `ship = tools.port.get_ship(id=48)
cargo = tools.port.get_cargo(id=ship["cargo_id"])
cargo["tons"]`,
  byName: `pens = tools.zoo.list_pens()["pens"]
pen = [pen for pen in pens if pen["label"] == "Otter Bay"][0]
keeper = tools.zoo.get_keeper(id=pen["keeper_id"])
keeper["name"]`,
  bySearch: `keeper = tools.zoo.find_keepers(name="Ilse Tomsel")[0]
pens = tools.zoo.list_pens(keeper_id=keeper["id"])["pens"]
pens[0]["label"]`,
  change: `lamps = tools.house.list_lamps()
for lamp in lamps:
    if lamp["room"] == "attic":
        tools.house.switch_off(id=lamp["id"])
"Done."`,
  changeById: `pen = tools.zoo.get_pen(id=31)
keeper = tools.zoo.get_keeper(id=pen["keeper_id"])
tools.pager.send_text(phone=keeper["phone"], words="The gate is open")
"Done."`,
  changeByName: `keeper = tools.zoo.find_keepers(name="Ilse Tomsel")[0]
pens = tools.zoo.list_pens()["pens"]
pen = [pen for pen in pens if pen["label"] == "Otter Bay"][0]
tools.zoo.set_keeper(pen_id=pen["id"], keeper_id=keeper["id"])
"Done."`,
  condition: `ship = tools.port.get_ship(id=52)
if ship["state"] == "damaged":
    answer = "I did not launch it, because it is damaged."
else:
    tools.port.launch(id=52)
    answer = "Done."
answer`,
  best: `pens = tools.zoo.list_pens()["pens"]
north = [pen for pen in pens if pen["area"] == "north"]
largest = max(north, key=lambda pen: pen["size"])
keeper = tools.zoo.get_keeper(id=largest["keeper_id"])
keeper["name"]`,
  cursor: `stars = []
cursor = None
while True:
    page = tools.sky.list_stars(cursor=cursor)
    stars += page["stars"]
    cursor = page["next_cursor"]
    if not cursor:
        break
len([star for star in stars if star["magnitude"] < 3])`,
  pages: `stars = []
for page in range(1, 1000):
    result = tools.sky.list_stars(page=page)
    if not result["stars"]:
        break
    stars += result["stars"]
len([star for star in stars if star["magnitude"] < 3])`,
  failure: `try:
    forecast = tools.weather.get_forecast(city="Atlantis")
except ToolError:
    forecast = tools.weather.get_forecast(city="Lima")
forecast["sky"]`,
  skip: `skies = []
for city in ["Lima", "Atlantis", "Oslo"]:
    try:
        skies.append(tools.weather.get_forecast(city=city)["sky"])
    except ToolError:
        pass
skies`,
};
