# A name in the wrong case, a number in quotes, and no import.
# Each has only one meaning, so the script runs.
sales = tools.shop.getSales(region="north", quarter="3")
json.dumps(sales["revenue"])
