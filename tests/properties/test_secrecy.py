"""However play goes, and wherever the GM types a secret, none reaches a player."""

import json
import re
from functools import cache
from random import Random

import pytest

from support.games import SOME_GAMES, system
from support.random_play import RandomGM
from support.secret_play import LINE, OPEN, PUBLIC, SecretiveGM
from witsend.engine.mind import Mark, Mind

SEEDS, MOVES = range(3), 30


@cache
def played(game, seed, marker):
    gm = SecretiveGM(game, seed, marker)
    return gm.campaign, gm.all_that_players_get(MOVES)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", SOME_GAMES)
def test_no_marker_of_a_secret_is_in_any_output_and_open_play_is(game, seed):
    campaign, outputs = played(game, seed, "Zorgoth")
    assert [text for text in outputs if "zorgoth" in text.lower()] == []
    for open_play in (outputs[0], campaign.recap(1), campaign.journal_csv()):
        assert [words in open_play for words in (OPEN, PUBLIC, LINE)] == [True] * 3
    assert "Zorgoth" in campaign.recap(1, secrets=True)
    assert "Unzorgoth" in campaign.journal_csv(secrets=True)


@pytest.mark.parametrize("seed", SEEDS[:2])
@pytest.mark.parametrize("game", SOME_GAMES)
def test_campaigns_that_differ_only_in_their_secrets_give_identical_output(game, seed):
    assert played(game, seed, "Zorgoth")[1] == played(game, seed, "Ÿhtill")[1]


@pytest.mark.parametrize("seed", SEEDS[:2])
@pytest.mark.parametrize("game", SOME_GAMES)
def test_scars_and_what_they_were_tell_no_secret_and_open_ones_are_told(game, seed):
    outputs = []
    for marker in ("Zorgoth", "Ÿhtill"):
        gm = SecretiveGM(game, seed, marker)
        gm.leave_scars()
        latest, *secret = gm.campaign.view(gm.who)["you"]["scars"][:5]
        assert (latest["cause"], latest["name"][-7:]) == (OPEN, "(Gulls)")
        assert [scar["cause"] for scar in secret] == [""] * 4
        assert all(gm.private in scar.name for scar in gm.campaign.scars(gm.who)[1:5])
        outputs.append(gm.all_that_players_get(MOVES // 3))
    assert [text for text in outputs[0] if "zorgoth" in text.lower()] == []
    assert outputs[0] == outputs[1]


@pytest.mark.parametrize("game", SOME_GAMES)
def test_every_step_that_players_may_get_records_the_typed_words_in_it(game):
    entries = (entry for seed in SEEDS for entry in played(game, seed, "Zorgoth")[0].journal)
    parts = (part for entry in entries if entry.kind in ("check", "action") for part in entry.parts)
    steps = [step for part in parts for step in part.steps if "zorgoth" in step.text.lower()]
    assert steps
    for step in steps:
        rest = re.sub("|".join(map(re.escape, sorted(step.typed, key=len)[::-1])), "", step.text)
        assert "zorgoth" not in rest.lower()


def numbers_in(data):
    if isinstance(data, dict):
        if "passed" in data:  # their own dice for a check, which are no score
            assert (data["needs"], bool(data["label"])) == ("", True)
            return []
        keys = data.keys() - {"session", "round", "mood_step"}
        return [found for key in keys for found in numbers_in(data[key])]
    if isinstance(data, list):
        return [found for item in data for found in numbers_in(item)]
    return [data] if type(data) in (int, float) else []


@pytest.mark.parametrize("game", SOME_GAMES)
def test_with_the_numbers_hidden_a_view_has_no_number_but_the_session_round_and_own_dice(game):
    gm = RandomGM(game, Random(1))
    for _ in range(40):
        gm.play(1)
        view = gm.campaign.view(gm.who, numbers=False)
        assert numbers_in(view) == []
        headlines = [one["headline"] for event in view["past"] for one in event["outcomes"]]
        assert not re.search(r"\d", json.dumps(headlines, ensure_ascii=False))


def free_text(schema, defined, path):
    """The fields under a JSON schema that take any words."""
    if name := schema.get("$ref", "").rpartition("/")[2]:
        schema = {} if name in ("Wording", "Detail") else defined[name]  # these are filtered
    if schema.get("type") == "string" and not schema.keys() & {"enum", "const", "pattern"}:
        yield path
    inner = [*schema.get("anyOf", ()), *schema.get("prefixItems", ())]
    for one in [*inner, *filter(None, [schema.get("items"), schema.get("additionalProperties")])]:
        yield from free_text(one, defined, path)
    for name in schema.get("properties", {}).keys() - Mark.model_fields.keys():
        yield from free_text(schema["properties"][name], defined, f"{path}.{name}")


@pytest.mark.parametrize("game", SOME_GAMES)
def test_the_fields_that_a_game_adds_to_a_hand_off_take_no_free_text(game):
    mind = system(game).mind
    schema = mind.model_json_schema()
    found = [
        path
        for name in mind.model_fields.keys() - Mind.model_fields.keys()
        for path in free_text(schema["properties"][name], schema["$defs"], name)
    ]
    # These have validators of their own: dice formulas, and ids of a table's rows.
    assert [path for path in found if not path.endswith(("loss", "skills"))] == []
