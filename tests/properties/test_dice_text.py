"""Any text is read as dice or refused: nothing else can happen."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.examples import examples
from witsend import Refused
from witsend.dice import D100, Dice, Loss, read_throw
from witsend.engine.clock import Duration

quick = examples(300)
PIECES = [*"01269dD%+-−/ ,.x²３٣\u00a0\ud800", "00", "100", "1d6", "2d4", " hours", "9" * 30]
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@pytest.mark.parametrize("notation", [Dice, Loss, Duration])
@quick
@given(text=texts)
def test_notation_is_refused_or_read_as_something_that_reads_back(notation, text):
    try:
        written = str(notation.parse(text))
    except Refused:
        return
    assert str(notation.parse(written)) == written


@pytest.mark.parametrize("dice", [D100, Dice((10, 10)), Dice((12, 2)), Dice((6,), acing=True)])
@quick
@given(text=texts | st.integers(-5, 200))
def test_a_throw_is_refused_or_is_one_that_the_dice_can_show(dice, text):
    with suppress(Refused):
        total = read_throw(dice, text).total
        assert total >= dice.least
        assert total % 6 if dice.acing else total <= dice.most
