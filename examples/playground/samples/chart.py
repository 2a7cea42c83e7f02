# Asks every region at once, then charts the answers.
def ask(region):
    return tools.shop.get_sales(region=region, quarter=3)


sales = parallel(ask, tools.shop.list_regions())
sales.sort(key=lambda row: row["revenue"], reverse=True)

# The chart is a handle: its bytes never enter the script.
bars = [{"label": row["region"], "value": row["revenue"]} for row in sales]
chart = tools.chart.draw_bars(title="Revenue in Q3", bars=bars)
image(chart)
tools.mail.send(subject="Q3", attachment=chart)

{"best": sales[0]["region"], "total": sum(row["revenue"] for row in sales)}
