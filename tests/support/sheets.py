"""Reaching a character's own page in the browser."""


def open_sheet(gm, name):
    """From any screen of the campaign, by way of their row on the party screen."""
    card = gm.go("").card(name)
    if not card.locator("details[open]").count():
        card.locator("summary").click()
    return gm.tap("Full sheet", card)
