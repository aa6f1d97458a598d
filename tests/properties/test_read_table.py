"""Any text is read as a table or refused, and what is read can be exported and put in place."""

import json
from contextlib import suppress

from hypothesis import example, given
from hypothesis import strategies as st

from support.examples import examples
from support.games import printed_table
from witsend import Refused, read_table
from witsend.engine.house import House
from witsend.table_files.csv_export import write_table_csv
from witsend.table_files.editing.draft import Draft
from witsend.table_files.editing.fitting import fit
from witsend.table_files.foundry import write_roll_table
from witsend.table_files.reading import find_table

quick = examples(300)
PIECES = [
    *"\n\n\n\t,;|\"' -–+0123{[\r²\ud800",
    *["1-3 ", "4-6,", "00", "21+", "d6", "Roll", "Name", "Price", "Themes", "From", "3-Jan", "**"],
    *["Faint", "0/1d6", "9" * 30, "<![", "&#", "[[", "---", ": "],
]
words = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
numbered = st.lists(words, max_size=5).map(
    lambda lines: "\n".join(f"{n}{line}" for n, line in enumerate(lines, 1))
)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2),
    max_leaves=3,
)
ours = st.dictionaries(
    st.sampled_from(["list", "columns", "open", "value", "themes", "loss"]), anything, max_size=2
)
flags = st.fixed_dictionaries({"wits-end": ours})
results = st.fixed_dictionaries(
    {"range": st.just([1, 6]) | anything},
    optional={"text": words, "name": anything, "description": words, "flags": flags},
)
roll_tables = st.fixed_dictionaries(
    {"results": st.lists(results, max_size=2)},
    optional={"name": anything, "formula": anything, "flags": flags},
).map(json.dumps)


def check(data):
    try:
        found = find_table(data)
    except Refused as refused:
        return str(refused).encode()
    assert all(row.text for row in read_table(data).rows)
    for write in (write_table_csv, write_roll_table):
        assert len(find_table(write(found.table)).table.rows) == len(found.table.rows)
    for system, table in (("palladium", "backlash"), ("fuzion", "derangements")):
        draft = Draft.of(system, printed_table(system, table))
        fit(House(), draft, found)
        draft.confirm(draft.guesses)
        with suppress(Refused):
            assert len(draft.finish().rows) == len(found.table.rows)
    return found


@quick
@given(st.text() | st.binary() | words | numbered)
@example("0*;\n<\n1;")
@example("'---\nFaint")
@example("-\nFaint")
@example("(none)\nFaint\nRun")
@example("1-3 …\n4-6 Run")
def test_any_text_gives_a_table_or_a_reason(data):
    assert check(data)


@quick
@given(roll_tables)
@example(json.dumps({"results": [{"range": [1, 6], "text": "Faint\u20281"}]}))
@example(json.dumps({"results": [{"range": [1, 6], "text": "Faint\0"}]}))
def test_any_roll_table_gives_a_table_or_a_reason(data):
    assert check(data)
