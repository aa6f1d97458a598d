"""Whatever is sent by any form, the app answers with a screen and stores a save that opens."""

from random import Random

import pytest

from support.campaigns import HOSTILE, dread, mixed
from support.web import Tab
from witsend.storage.backups import read_backup, write_rescue

TYPED = ["", " ", "0", "1", "3", "12", "-1", "−5", "99999999999", "1.5", "²", "true", "d8", "1/1d6"]
TYPED += ["100d1000", "2 hours", "1-3 A\n4-6 B", "x" * 3_000, "\x00", "%2F/../?a=b#", *HOSTILE]
ONE_WAY = ("/player", "/delete", "/erase")


def wander(seed, steps):
    random, tab = Random(seed), Tab.holding(dread(mixed(), "Ghoul"))
    home = tab.url
    for _ in range(steps):
        forms = [form for form in tab.page.forms if not form["action"].endswith(ONE_WAY)]
        links = [link[1:] for link in tab.page.links if link.startswith(f"#{home}")]
        if not forms or random.random() < 0.4:
            tab.get(random.choice([*links, home]))
            continue
        form = random.choice(forms)
        fields = dict(form["fields"])
        controls = [found for _, found in tab.page.tags if "name" in found]
        for control in random.sample(controls, min(len(controls), random.choice([0, 1, 1, 2, 5]))):
            usual = control.get("value") and random.random() < 0.7
            fields[control["name"]] = control["value"] if usual else random.choice(TYPED)
        if random.random() < 0.25:
            tab.get(tab.url, fields)
        else:
            tab.post(form["action"], fields)
        assert tab.html or tab.file
    return tab


@pytest.mark.parametrize("seed", range(4))
def test_wandering_and_typing_anything_breaks_nothing(seed):
    names = [
        campaign.state.name
        for campaign in read_backup(write_rescue(wander(seed, 200).storage)).campaigns
    ]
    assert not any(name.endswith("(recovered)") for name in names)
