"""The worked cases in `cases/`, one file per system, through the public API."""

import json
from contextlib import nullcontext
from pathlib import Path

import pytest

from support.playing import Solo
from witsend import Refused

CASES = [
    pytest.param(path.stem, case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.json"))
    for case in json.loads(path.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize(("system", "case"), CASES)
def test_worked_case(system, case):
    sam = Solo(system, case.get("options"), **case["character"])
    for step in case["steps"]:
        given = step.get("with", {}) | ({"rolls": step["rolls"]} if "rolls" in step else {})
        with pytest.raises(Refused) if step.get("refused") else nullcontext():
            if "act" in step:
                sam.act(step["act"], **given)
            elif "call" in step:
                getattr(sam.campaign, step["call"])(**given)
        expected = step.get("expect", {})
        assert {name: sam[name] for name in expected} == expected
        assert set(step.get("has", [])) <= set(sam["conditions"])
        assert not set(step.get("lacks", [])) & set(sam["conditions"])
