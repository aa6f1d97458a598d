"""A choice stays chosen: on every form of every screen, when the screen is drawn again."""

import pytest

from support.campaigns import dread, mixed
from support.crawl import screens
from witsend.campaign.house import OWN, add_table, roll_table
from witsend.table_files.reading import find_table


def other_choices(page):
    """For each control, a value that it does not have now."""
    chosen, select = {}, None
    for tag, attributes in page.tags:
        name, kind, value = (attributes.get(key) for key in ("name", "type", "value"))
        if tag == "select":
            select = name
        elif tag == "option" and value and "selected" not in attributes:
            chosen[select] = value
        elif tag == "textarea" or kind == "text":
            chosen[name] = "7"
        elif kind == "radio" and "checked" not in attributes and value:
            chosen.setdefault(name, value)
        elif kind == "checkbox" and value == "true":
            chosen[name] = "false" if "checked" in attributes else "true"
        elif kind == "checkbox" and "checked" not in attributes:
            chosen.setdefault(name, value)
    return {name: value for name, value in chosen.items() if name and not name.startswith("_")}


def values(page):
    shown = {}
    for form in page.forms:
        for name, value in form["fields"]:
            shown.setdefault(name, []).append(value)
    return shown


@pytest.fixture(scope="module")
def campaign():
    campaign = dread(mixed(), "Ghoul")
    campaign.save_scenario("Imp, 0/1d2\nWight, 1/1d6", "The crypt")
    roll_table(campaign, OWN, add_table(campaign, find_table("Omens\n1-3 Crows\n4-6 Fog").table))
    return campaign


def test_a_refusal_of_any_form_keeps_every_choice_on_its_screen(campaign):
    lost, tried = [], 0
    for tab in screens(campaign):
        address, html, page = tab.url, tab.html, tab.page
        chosen = other_choices(page)
        posts = [one["action"] for one in page.forms if one["action"].startswith(tab.base + "/")]
        if not (chosen and posts and address.startswith("/c/")):
            continue
        page.revision = "stale"  # a refusal that no handler has a say in
        tab.post(posts[0], others=chosen)
        assert tab.refusal, address
        shown = values(tab.page)
        # A choice may take other controls off the screen, as a change of game does.
        lost += [(address, n) for n in chosen if n in shown and chosen[n] not in shown[n]]
        tried += len(chosen)
        tab.url, tab.html, tab.page = address, html, page
    assert lost == []
    assert tried > 200
