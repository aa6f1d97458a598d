"""Every screen that links lead to."""

import re
from collections import Counter

from support.web import Tab


def screens(campaign, skip="^$"):
    """Yields the tab at one screen of each kind, for each character and game, but for `skip`."""
    tab = Tab.holding(campaign)
    waiting, seen = [tab.url], set()
    while waiting:
        address = waiting.pop()
        kind = re.sub(r"(?<=/)\d+$|(?<==)[^&]*", "", address)
        if kind not in seen and not re.search(skip, address):
            seen.add(kind)
            yield tab.get(address)
            waiting += [link[1:] for link in tab.page.links if link.startswith("#/")]


def assert_sound(tab):
    """The screen opened, no words became markup, and no id is used twice."""
    assert not tab.message, tab.url
    assert not {"img", "script"} & {tag for tag, _ in tab.page.tags}, tab.url
    assert not any("style" in attributes for _, attributes in tab.page.tags), tab.url
    named = Counter(attributes.get("id") for _, attributes in tab.page.tags)
    assert [name for name, uses in named.items() if name and uses > 1] == [], tab.url
