"""Editing a campaign's tables, as a GM would."""


def with_rows(house, system, table_id, rows):
    """The house rules with these rows, as JSON, in place of a table's own."""
    table = house.table(system, table_id).model_dump() | {"rows": rows}
    others = [e for e in house.tables if (e.system, e.table.id) != (system, table_id)]
    return house.revised(tables=[*others, {"system": system, "table": table}])


def edit_row(campaign, system, table_id, row_id, **cells):
    house = campaign.state.house
    rows = [
        row.model_dump() | (cells if row.id == row_id else {})
        for row in house.table(system, table_id).rows
    ]
    return campaign.set_house(with_rows(house, system, table_id, rows), "Table edited")


def switch_off(campaign, *rows, themes=()):
    house = campaign.state.house.revised(rows_off=rows, themes_off=themes)
    return campaign.set_house(house, "Lines and veils")
