"""The docs are true: their examples run, their links lead somewhere, and none is out of date."""

import doctest
import inspect
import json
import re

import jsonschema
import pytest

import witsend
from tools.docs.generated import DOCS, pages, save_schema
from witsend import Campaign
from witsend.campaign.journal.compressed import Compressed

WRITTEN = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


def examples(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [*filter(examples, WRITTEN)], ids=lambda page: page.name)
def test_a_pages_examples_run_in_order_and_check_themselves(page):
    code = "\n".join(examples(page))
    assert "assert " in code
    exec(compile(code, page.name, "exec"), {})


@pytest.mark.parametrize("page", WRITTEN, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https:)([^)#"]+)', page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_generated_pages_are_up_to_date():
    stale = [n for n, text in pages().items() if (DOCS / n).read_text(encoding="utf-8") != text]
    assert stale == [], "Run python3 build.py docs."


def test_the_schema_fits_a_save_that_uses_every_feature_and_not_a_wrong_one():
    schema = save_schema()
    backup = json.loads(
        Campaign.load((DOCS.parent / "tests/storage/format-1.json").read_bytes()).export()
    )
    jsonschema.validate(backup, schema)
    (campaign,) = backup["campaigns"]
    for model, packed in (("Page", campaign["pages"][0]), ("Record", campaign["recent"][-1])):
        contents = json.loads(Compressed.of(packed).json())
        jsonschema.validate(contents, {**schema, "$ref": f"#/$defs/{model}"})
    campaign["state"]["characters"][0]["system"] = "traveller"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(backup, schema)


def test_the_public_calls_examples_run_in_order():
    calls = [Campaign, *vars(Campaign).values(), witsend.read_table, witsend.read_horrors]
    public = [call for call in calls if not getattr(call, "__name__", "_").startswith("_")]
    assert [call.__name__ for call in public if ">>>" not in call.__doc__] == []
    text = "\n\n".join(inspect.cleandoc(call.__doc__) for call in public)
    examples = doctest.DocTestParser().get_doctest(text, dict(vars(witsend)), "witsend", None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0
