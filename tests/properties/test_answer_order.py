"""Any order of the same answers, with repeats and second thoughts, is one and the same check."""

from random import Random

import pytest

from support.campaigns import ids, party
from support.games import SOME_GAMES, system
from witsend import Campaign


def thrown(question, seed):
    """What the table says to a question, however often and whenever it is asked."""
    prompt = question.prompt
    random = Random(f"{seed} {question.who} {prompt.name} {prompt.number} {question.so_far}")
    if prompt.kind == "decision":
        return random.choice(list(prompt.choices))
    if prompt.dice.acing and len(prompt.dice.sides) == 1:
        return random.choice([1, *prompt.dice.totals, prompt.dice.sides[0]])
    return random.choice(prompt.dice.totals)


def answer_in_any_order(campaign, seed, random):
    """Returns each character's answers as `act_together` takes them."""
    said, sent, second_thoughts = {}, [], 3
    while questions := campaign.questions():
        question = random.choice(questions)
        given = thrown(question, seed)
        campaign.answer(question.id, given)
        sent.append(question.id)
        whole = f"{question.so_far}+{given}" if question.so_far else given
        said[question.who, question.name, question.prompt.number] = whole
        campaign.answer(random.choice(sent), random.choice([None, 1, 2, given]))
        if second_thoughts and random.random() < 0.25:
            second_thoughts -= 1
            count = len(
                (campaign.prefs.pending or campaign.prefs.finished).answers[question.who].given
            )
            campaign.take_back(question.who, random.randrange(count))
    rolls = {}
    for (who, name, _), whole in sorted(said.items()):
        rolls.setdefault(who, {}).setdefault(name, []).append(whole)
    return rolls


@pytest.mark.parametrize("ask", ["check", "all"])
@pytest.mark.parametrize("game", SOME_GAMES)
def test_any_order_of_the_same_answers_gives_the_same_sheets_as_act_together(game, ask):
    fresh = party(game)
    horrors, saved = list(system(game).sample_horrors.values()), fresh.export()
    for seed in range(6):
        parts = {who: {**horrors[seed % len(horrors)], "source": "Ghoul"} for who in ids(fresh)}
        for order in range(2):
            asked, scripted = Campaign.load(saved, seed), Campaign.load(saved, seed)
            assert asked.begin("check", parts, ask=ask) is None
            rolls = answer_in_any_order(asked, seed, Random(f"{seed} {order}"))
            scripted.act_together("check", parts, rolls)
            assert (asked.state, asked.journal) == (scripted.state, scripted.journal)
