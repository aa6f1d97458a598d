"""A campaign's menu and settings."""

from witsend.campaign.saves.since_backup import since_backup
from witsend.engine.contract import system_of
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/more")
def menu(visit: Visit) -> Screen:
    return Screen("more.html", "Campaign", {"unbacked": since_backup(visit.campaign)})


@routes.get("~/more/settings")
def settings_form(visit: Visit) -> Screen:
    campaign = visit.campaign
    in_use = campaign.state.systems
    books = list(map(campaign.book, dict.fromkeys([*in_use, *campaign.state.house.titles])))
    books = [book for book in books if system_of(book).options.model_fields]
    for book in books:
        visit.form.at(book.id).fill(dict(book.options))
    return Screen("settings.html", "Settings and house options", {"books": books})


@routes.post("~/more/settings")
def settings(visit: Visit) -> Go:
    campaign = visit.campaign
    state = campaign.state.revised(name=visit.form.value("name"))
    options = dict(state.house.options)
    for game in state.house.titles:
        current = campaign.book(game).options
        chosen = type(current).parse(dict(current) | visit.fields(game).data())
        if chosen != current:
            options[game] = dict(chosen)
    house = state.house.revised(options=options)
    if house != state.house:
        campaign.set_house(house, "House options changed", state)
    elif state.name != campaign.state.name:
        campaign.set_name(state.name)
    campaign.set_prefs(dice=visit.form.value("dice", campaign.prefs.dice))
    return visit.go("", "Saved.")


@routes.post("~/more/option/*/*")
def turn_on_option(visit: Visit, game: str, option: str) -> Go:
    """Turn on a house option from a button inside another form, which stays as it is filled in."""
    campaign = visit.campaign
    campaign.set_options(game, **{option: True})
    message = (
        f"“{campaign.book(game).options.label(option)}” is on. You can turn it off in Settings."
    )
    return visit.stay(message)._replace(draft=visit.request.fields)
