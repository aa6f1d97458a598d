from tools.view_types import TYPES, view_types


def test_the_javascripts_types_are_those_of_the_players_view():
    assert TYPES.read_text(encoding="utf-8") == view_types(), "Run `python -m tools.view_types`."
