"""Lining up an adventure, forecasting it, and playing it."""

import json
from pathlib import Path

import pytest

from support.campaigns import DREADFUL, HOSTILE, ids, mixed, party
from support.web import Page, Tab
from witsend import Campaign
from witsend.adventures.horrors import delete_horror, save_horror
from witsend.adventures.models.horror import SavedHorror
from witsend.web.screens.adventures import forecast as forecasts

GHOUL = {"source": "Ghoul", "traveller.loss": "5/5"}


class Plan:
    """A GM at a new adventure."""

    def __init__(self, campaign, name="The wreck"):
        self.tab = Tab.holding(campaign).get("~/adventures").submit("/adventures", {"name": name})
        self.url, self.ids = self.tab.url, ids(campaign)

    @property
    def saved(self):
        return next(a for a in self.tab.campaign.state.adventures if self.url.endswith(a.id))

    @property
    def kinds(self):
        return [step.kind for step in self.saved.steps]

    def get(self, path=""):
        return self.tab.get(self.url + path)

    def add(self, kind, fields=None):
        self.get(f"/add/{kind}").submit(f"/add/{kind}", fields)
        return self

    def play(self):
        return self.tab.get("~").submit("/play")

    def sanity(self):
        return [self.tab.campaign.sheet(who)["sanity"] for who in self.ids]

    def forecast(self):
        fragments = self.get("/forecast").finish_job()
        return " ".join("".join(Page(" ".join(fragments.values())).words).split())


@pytest.fixture
def plan():
    """Sanity 63, 77, 49 and 70."""
    return Plan(party())


@pytest.fixture(autouse=True)
def few_plays(monkeypatch):
    monkeypatch.setattr(forecasts, "PLAYS", 60)


def test_steps_are_added_changed_reordered_and_removed_as_the_gms_own_business(plan):
    plan.add("horror", GHOUL).add("rest", {"amount": 2, "unit": "days"}).add("session")
    assert (
        "1 Ghoul 5, automatic · Everyone Play 2 Rest for 2 days Care is left as it is Play 3 End"
        in plan.tab.text
    )
    plan.get("/step/1").submit("/step/1", {"source": "Ghast"})
    plan.get("?reorder=true").submit("/step/1/swap")
    plan.get("/step/3").submit("/remove")
    assert "as it is Play 2 Ghast 5, automatic · Everyone Play Add a step" in plan.tab.reload().text
    assert {entry.kind for entry in plan.tab.campaign.journal[4:]} == {"prep"}
    plan.tab.post("~/entry/undo")
    assert plan.kinds == ["rest", "horror", "session"]


def test_a_step_saved_again_untouched_is_the_same(plan):
    first, second, *_ = plan.ids
    plan.add("horror", {**GHOUL, f"{first}._in": False, f"{second}.phobia": 10, "secret": True})
    plan.add(
        "rest",
        {"amount": "0.1", "unit": "minutes", f"{first}._in": True, f"{first}.kind": "retreat"},
    )
    steps = plan.saved.steps
    for number in (1, 2):
        assert not plan.get(f"/step/{number}").submit(f"/step/{number}").refusal
    assert plan.saved.steps == steps


@pytest.mark.parametrize(
    ("kind", "field", "typed"),
    [
        ("horror", "traveller.loss", "1/1q6"),
        ("horror", "source", "x" * 121),
        ("rest", "amount", "soon"),
        ("rest", "amount", ""),
    ],
)
def test_bad_input_is_answered_beside_its_field_and_kept(plan, kind, field, typed):
    plan.add(kind, {**GHOUL, field: typed})
    (faulty,) = (tag for _, tag in plan.tab.page.tags if "aria-invalid" in tag)
    assert (faulty["name"], faulty["value"]) == (field, typed)
    assert not plan.saved.steps


def test_the_next_step_is_one_tap_one_entry_and_one_undo(plan):
    plan.add("horror", {**GHOUL, f"{plan.ids[0]}._in": False}).add("scene")
    before, entries = plan.tab.campaign.state, len(plan.tab.campaign.journal)
    assert "Play step 2 of 2 End of the scene" in plan.play().text
    assert plan.sanity() == [63, 72, 44, 65]
    assert len(plan.tab.campaign.journal) == entries + 1
    assert (
        "Play step 1 of 2 · Teodor Vance, Doc Okonjo and Rhee Ghoul"
        in plan.tab.submit("/undo").text
    )
    assert plan.tab.campaign.state == before


def test_with_real_dice_it_moves_on_only_once_the_step_is_done(plan):
    plan.add("horror", GHOUL | {"traveller.loss": "5/1d1+4"})
    plan.tab.campaign.set_prefs(dice="all")
    plan.play().submit("/ask/cancel")
    plan.tab = plan.play().reload()
    assert plan.saved.place == 0
    plan.tab.submit("/ask/rest")
    assert (plan.saved.place, plan.sanity()[0]) == (1, 58)
    plan.tab.submit("/undo")
    assert (plan.saved.place, plan.sanity()[0]) == (0, 63)


def test_a_step_is_not_played_twice(plan):
    plan.add("horror", GHOUL).add("scene").play()
    assert "played already" in plan.tab.post(f"{plan.url}/step/1/play").refusal
    assert plan.sanity()[0] == 58


def test_a_rest_ends_the_scene_sets_care_and_passes_time():
    plan = Plan(mixed())
    *_, savage, cortex = plan.ids
    campaign = plan.tab.campaign
    campaign.act(savage, "check", rolls={"fear": 2, "fear_wild": 2, "fright": 6})
    campaign.act(cortex, "edit", stress=5)
    assert campaign.sheet(savage)["conditions"] == ["shaken"]
    plan.add("rest", {"amount": 2, f"{cortex}._in": True, f"{cortex}.kind": "rest"}).play()
    assert campaign.sheet(savage)["conditions"] == []
    assert (campaign.sheet(cortex)["stress"], campaign.state.clock) == (1, 7_200)


def test_a_session_that_needs_settling_up_still_moves_the_adventure_on():
    plan = Plan(party("fuzion")).add("session")
    plan.tab.campaign.act(plan.ids[0], "edit", temporary=20)
    assert "/session?" in plan.play().url
    assert "a Derangement first" in plan.tab.message
    plan.tab.campaign.act(plan.ids[0], "derange", name="Dread", cost=10)
    plan.tab.get("~/session").submit("/session")
    assert plan.saved.place == 1


def test_steps_can_be_skipped_and_gone_back_to(plan):
    plan.add("horror", GHOUL).add("scene").add("session").get("/step/1").submit("/skip")
    assert "cannot move" in plan.tab.post(f"{plan.url}/step/3/swap").refusal
    plan.get("/step/1").submit("/remove")
    assert "Play step 1 of 2 End of the scene" in plan.tab.get("~").text
    for number in (1, 2):
        plan.get(f"/step/{number}").submit("/skip")
    assert "Play step" not in plan.tab.get("~").text
    assert "Play step 2 of 2" in plan.get("/step/2").submit("/next").get("~").text
    assert "Play step 1 of 2" in plan.get().submit("/restart").get("~").text


def test_only_the_adventure_in_play_is_on_the_party_screen(plan):
    plan.add("scene")
    tab = plan.tab.get("~/adventures").submit("/adventures", {"name": "Later"})
    later = tab.submit("/add/session").url
    assert "End of the scene" in tab.get("~").text
    assert "End of the session" in tab.get(later).submit("/in-play").get("~").text
    assert "Sooner" in tab.get(later).submit("/rename", {"name": "Sooner"}).text
    assert "Play step" not in tab.submit("/delete").get("~").text


def test_a_step_follows_its_saved_horror_and_outlives_it(plan):
    campaign = plan.tab.campaign
    horror = SavedHorror(id="ghoul", name="Ghoul", checks={"traveller": {"loss": "1/1"}})
    save_horror(campaign, horror)
    plan.add("horror", {"saved": "ghoul"}).add("horror", {"saved": "ghoul"})
    save_horror(campaign, horror.but(name="Ghast", checks={}, loss="7/7"))
    assert plan.play().campaign.journal[-1].title == "Ghast"
    assert plan.sanity()[0] == 63 - 7
    delete_horror(campaign, "ghoul")
    assert "2 Ghast 7/7" in plan.get().text
    assert plan.play().campaign.journal[-1].title == "Ghast"


def test_a_step_survives_the_loss_of_those_who_meet_it(plan):
    first, second, *rest = plan.ids
    plan.add("horror", GHOUL | {f"{who}._in": False for who in rest}).add("scene")
    plan.tab.campaign.delete(first)
    assert "Ghoul 5, automatic · Teodor Vance" in plan.get().text
    plan.tab.campaign.retire(second)
    assert "No one in the party meets this horror" in plan.get().text
    assert "Step 1 is left out" in plan.get("/forecast").text
    assert plan.play().url.endswith("/step/1")


def test_a_newcomer_from_another_game_meets_a_conversion(plan):
    plan.add("horror", {"traveller.loss": "1d10/1d100"})
    newcomer = plan.tab.campaign.add("fuzion", will=1)
    assert "no numbers" not in plan.get().text
    assert plan.play().campaign.sheet(newcomer)["temporary"] >= 40 - 1 - 30


def test_a_forecast_gives_ranges_scars_and_the_worst_step_and_changes_nothing(plan):
    plan.add("horror", {"traveller.loss": "1/1"}).add("horror", GHOUL).add("session")
    backup = plan.tab.campaign.export()
    forecast = plan.forecast()
    assert "Played 60 times" in forecast
    assert "The most dangerous step 2. Ghoul" in forecast
    assert "Captain Ilse Marrow Sanity 63 now, ending at 57" in forecast
    assert "Trauma 100% ± 4.2" in forecast  # Agresti–Coull, for 60 of 60
    assert plan.tab.campaign.export() == backup


def test_a_forecast_is_seeded_and_states_what_it_assumed():
    plan = Plan(mixed(HOSTILE), HOSTILE[0])
    fields = {f"{game}.{f}": v for game, (given, _) in DREADFUL.items() for f, v in given.items()}
    fields |= {f"{game}._in": True for game in DREADFUL}
    plan.add("horror", {**fields, "source": HOSTILE[4]}).add("rest").add("session")
    assert plan.forecast() == plan.forecast()
    assert "No Benny is spent" in plan.tab.text
    assert "takes the costliest Derangement" in plan.tab.text
    html = "".join([*plan.get("/forecast").finish_job().values(), plan.tab.html, plan.get().html])
    assert "<script" not in html
    assert "<img" not in html


def test_a_forecast_stops_by_cause_where_the_rules_refuse():
    plan = Plan(party("fuzion"))
    plan.add("horror", {"fuzion.difficulty": 15, f"{plan.ids[0]}.reasoned": True})
    plan.tab.campaign.act(plan.ids[0], "edit", intelligence=None)
    assert "Juno Halloran: There is no INT on this sheet" in plan.forecast()


@pytest.mark.parametrize("place", [0, 3, 10**9])
def test_whatever_a_backup_holds_can_be_shown(place):
    campaign = mixed()
    odd = {"situation": ["x"], "loss": True, "modifiers": 7, "difficulty": None, "a.b": "c"}
    everywhere = dict.fromkeys([*DREADFUL, "chess", *ids(campaign)], odd)
    steps = [{"kind": kind} for kind in ("horror", "rest", "scene", "session")] + [
        {"kind": kind, "checks": everywhere, "own": everywhere, "saved": saved, "seconds": 1}
        for kind in ("horror", "rest", "scene")
        for saved in ("gone", "odd")
    ]
    backup = json.loads(campaign.export())
    backup["campaigns"][0]["state"] |= {
        "horrors": [{"id": "odd", "name": "Odd", "checks": everywhere}],
        "adventures": [{"id": "a", "name": "A", "steps": steps, "place": place, "in_play": True}]
        * 2,
    }
    tab = Tab.holding(Campaign.load(json.dumps(backup)))
    pages = ["", "/a", "/a/forecast", *(f"/a/step/{n}" for n in range(1, len(steps) + 1))]
    for page in pages:
        assert tab.get(f"~/adventures{page}").url.endswith(f"/adventures{page}")
        tab.finish_job()


def test_a_planned_rest_leaves_a_later_treatment_alone_unless_it_sets_care(plan):
    first, second, *_ = plan.ids
    plan.add("rest").add("rest", {f"{second}._in": True, f"{second}.kind": "retreat"})
    retreat = plan.tab.campaign.book("traveller").names("care")["retreat"]
    assert "Care is left as it is" in plan.tab.text
    assert f"Sets care for Teodor Vance: {retreat}" in plan.tab.text
    for who in (first, second):
        plan.tab.campaign.act(who, "care", kind="treatment", tech_level=10)
    sheet = plan.play().campaign.sheet
    assert (sheet(first)["care"], sheet(second)["care"]) == ("treatment", "treatment")
    plan.play()
    assert (sheet(first)["care"], sheet(second)["care"]) == ("treatment", "retreat")


def test_ending_a_session_from_a_second_adventure_plays_that_step_alone():
    plan = Plan(party("fuzion")).add("session")
    tab = plan.tab.get("~/adventures").submit("/adventures", {"name": "Later"})
    later = tab.submit("/add/scene").submit("/add/session").url
    tab.campaign.act(plan.ids[0], "edit", temporary=20)
    tab.get(later).submit("/step/2/play")
    own = {"derangement": "", "name": "Dread", "cost": 10}
    picked = {f"{plan.ids[0]}.derange.{field}": value for field, value in own.items()}
    state = tab.submit("/session", picked).campaign.state
    assert state.session == 2
    assert [[step.played for step in one.steps] for one in state.adventures] == [
        [False],
        [False, True],
    ]


def test_a_passed_over_step_comes_round_again_and_a_rest_can_be_played_twice(plan):
    plan.add("horror", GHOUL).add("rest").add("scene")
    assert "Play step 3 of 3" in plan.tab.submit("/step/2/play").get("~").text
    assert "Play step 1 of 3" in plan.play().get("~").text
    assert plan.get().submit("/step/2/play").campaign.state.clock == 16 * 3_600


def test_those_who_are_away_do_not_meet_a_step(plan):
    plan.add("horror", GHOUL).tab.campaign.set_role(plan.ids[0], away=True)
    plan.play()
    assert plan.sanity() == [63, 72, 44, 65]


def test_a_veiled_situation_shows_neither_its_words_nor_its_id():
    campaign = party("fuzion")
    campaign.add("cortex", willpower=6, intelligence=6)
    campaign.save_horror("The cell", {"fuzion": {"situation": "heavy_torture"}})
    saved, plan = campaign.state.horrors[0].id, Plan(campaign)
    plan.add("horror", {"fuzion._in": True, "fuzion.situation": "heavy_torture"})
    plan.add("horror", {"saved": saved})
    campaign, tab = plan.tab.campaign, plan.tab
    assert "Torture" in tab.text
    campaign.set_house(campaign.state.house.revised(themes_off=["torture"]), "Veiled")
    assert plan.get().text.count("switched off") == 2
    shown = [plan.get(page).html for page in ("", "/forecast", "/step/1", "/step/2")]
    shown += [tab.get(page).html for page in ("~", "~/horrors", f"~/horrors/edit/{saved}")]
    shown += [tab.submit(saved).html, plan.play().html, tab.message]
    for step in plan.saved.steps:
        shown.append(tab.get(f"~/check?adventure={plan.saved.id}&step={step.id}").html)
    assert [n for n, html in enumerate(shown) if "torture" in html.lower()] == []


def test_deleting_a_secret_horror_does_not_open_its_step(plan):
    campaign = plan.tab.campaign
    campaign.save_horror("Zorgoth", {"traveller": {"loss": "9/9"}}, secret=True)
    (horror,) = campaign.state.horrors
    plan.add("horror", {"saved": horror.id}).tab.post(f"~/horrors/delete/{horror.id}")
    assert plan.play().campaign.history.last.title == "Zorgoth"
    assert "Zorgoth" not in f"{campaign.view()}{campaign.recap(1)}{campaign.journal_csv()}"


def test_a_first_format_adventure_is_played_up_to_its_place():
    backup = json.loads((Path(__file__).parents[1] / "storage" / "format-1.json").read_bytes())
    backup["campaigns"][0]["state"]["adventures"][0]["place"] = 2
    (adventure,) = Campaign.load(json.dumps(backup)).state.adventures
    assert [step.played for step in adventure.steps] == [True, True, False, False]
    assert len({step.id for step in adventure.steps}) == 4
    assert adventure.next.kind == "rest"
