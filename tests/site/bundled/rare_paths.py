"""Runs in the bundle alone: loads all that is shipped, then uses the libraries' far corners."""

import base64
import csv
import datetime as dt
import hashlib
import io
import json
import secrets
import sys
import traceback
import unicodedata
import zlib
from fractions import Fraction
from html import unescape
from html.parser import HTMLParser
from importlib import import_module
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import parse_qs, urlsplit

import pydantic
import segno

joined = [Path("/python", name) for one in sys.meta_path for name in getattr(one, "places", ())]
assert {Path("/python/witsend/api.pyc"), Path("/python/witsend/sharing/packs.py")} <= set(joined)
for path in sorted([*joined, *Path("/python").rglob("*.py*")]):
    module = ".".join(path.with_suffix("").parts[2:]).removesuffix(".__init__")
    if "__pycache__" not in module:
        import_module(module)
assert "witsend.site" not in sys.modules
assert not Path("/python/witsend/site").exists()

for codec in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "utf-32-be", "utf-32-le"):
    assert json.loads('["é"]'.encode(codec)) == ["é"]
assert b"\x93".decode("cp1252") == "“"
assert csv.Sniffer().sniff("a;b\n1;2\n").delimiter == ";"
assert unescape("&eacute;") == unicodedata.normalize("NFC", "e\u0301")
HTMLParser().feed("<!doctype html><p a=b>&amp;<![CDATA[x]]>")
assert zlib.decompress(base64.b85decode(base64.b85encode(zlib.compress(b"x")))) == b"x"
assert parse_qs(urlsplit("http://[::1]/?a=%C3%A9").query) == {"a": ["é"]}
assert dt.date.fromisoformat("2026-01-31").strftime("%B %Y") == "January 2026"
assert len(hashlib.sha256(secrets.token_bytes()).hexdigest()) == 64
assert 10**20_000 // 10**10_000 == 10**10_000
for text in ("https://example.org/#abc", "é", "漢字", "🕯"):
    assert segno.make(text).svg_inline(title="<").startswith("<svg")
    assert segno.make(text).svg_data_uri().startswith("data:image/svg+xml")
    segno.make(text).save(io.BytesIO(), kind="svg")


class Cat(pydantic.BaseModel):
    kind: Literal["cat"]
    born: dt.datetime | None = None
    kittens: list["Cat"] = []


class Dog(pydantic.BaseModel):
    kind: Literal["dog"]
    name: Annotated[str, pydantic.StringConstraints(pattern="^a")]
    share: Fraction = Fraction(1)


pets = pydantic.TypeAdapter(list[Annotated[Cat | Dog, pydantic.Field(discriminator="kind")]])
cats = pets.validate_json('[{"kind": "cat", "born": "2026-01-01T00:00:00Z"}]')
assert pets.validate_json(pets.dump_json(cats)) == cats == [cats[0].model_copy(deep=True)]
assert set(pets.json_schema()["$defs"]) == {"Cat", "Dog"}
for bad in ("[", '[{"kind": "eel"}]', '[{"kind": "dog", "name": "b", "share": "x"}]'):
    try:
        pets.validate_json(bad)
    except pydantic.ValidationError as error:
        report = f"{error}{error.json()}{error.errors()}{traceback.format_exc()}"
    else:
        sys.exit(f"accepted {bad}")
    assert "validation error" in report

try:
    json.lods  # noqa: B018 - the traceback looks for what was meant
except AttributeError:
    assert "Did you mean" in traceback.format_exc()

print("All rare paths work.")
