import json
import textwrap
import zlib
from base64 import b32encode
from random import Random
from urllib.parse import quote

import pytest

from support.campaigns import dread, ids, party
from support.sharing import burden, prepared
from witsend import Refused
from witsend.sharing.files import read_handoff, read_pack, write_handoff, write_pack
from witsend.sharing.handoff import send
from witsend.sharing.links import read_link, write_link
from witsend.sharing.packs import make_pack

SITE = "https://example.org/wits-end/"
CAMPAIGN = dread(party(), "Zoë’s 影")
HANDOFF = send(CAMPAIGN, ids(CAMPAIGN)[0])
LINK = "".join(write_link(SITE, HANDOFF))
PACK = make_pack(prepared().state, ("options", "tables", "horrors"), notes=True)


def link_to(data):
    return f"{SITE}#/handoff/1-{b32encode(zlib.compress(data)).decode()}"


MANGLED = {
    "as it is": LINK,
    "wrapped": "\r\n".join(textwrap.wrap(LINK, 33)),
    "quoted in a reply": textwrap.indent(textwrap.fill(LINK, 60), "> "),
    "among words": f"Here he is: <{LINK}>. See you at 7",
    "before capitals": f"{LINK}\nOK THANKS",
    "after its own preview": f"{LINK[:50]}… ({LINK})",
    "with invisible breaks": "\u200b".join(textwrap.wrap(LINK, 20)),
    "through a redirect": f"https://example.com/url?q={quote(LINK, safe='')}&sa=D",
}


@pytest.mark.parametrize("how", MANGLED)
def test_a_link_survives_a_chat_app(how):
    assert read_link(MANGLED[how]) == HANDOFF


def test_a_link_cut_anywhere_says_so():
    for end in range(LINK.index("/handoff/") + 9, len(LINK)):
        with pytest.raises(Refused, match="cut short"):
            read_link(LINK[:end] + "… read more")


BAD_LINKS = {
    "no hand-off link": SITE,
    "link is damaged": LINK[:90] + LINK[150:],
    "newer Wits' End": LINK.replace("/3-", "/4-"),
    "unpacks to is over 1 MB": link_to(b" " * 2_000_000),
    "over 8,000 characters": link_to(Random(1).randbytes(9_000)),
    "far too long": LINK + " " * 100_000,
    "character is damaged": link_to(b'{"character": {}}'),
    "part of it is missing or changed": link_to(b"[" * 10_000),
}


@pytest.mark.parametrize("cause", BAD_LINKS)
def test_a_bad_link_is_refused_by_cause(cause):
    with pytest.raises(Refused, match=cause):
        read_link(BAD_LINKS[cause])


def test_a_sheet_too_long_for_a_link_still_goes_by_file():
    campaign = party()
    burden(campaign, ids(campaign)[0], 5)
    handoff = send(campaign, ids(campaign)[0])
    assert write_link(SITE, handoff) is None
    assert read_handoff(write_handoff(handoff)) == handoff


def test_a_file_over_the_limit_is_neither_written_nor_read():
    mind = HANDOFF.character.mind.draft()
    mind.serial = 600
    mind.conditions = tuple(mind.conditions[0].but(id=n, effect="x" * 2_000) for n in range(9, 600))
    huge = HANDOFF.but(character=HANDOFF.character.but(mind=mind))
    with pytest.raises(Refused, match="over 1 MB"):
        write_handoff(huge)
    with pytest.raises(Refused, match="over 1 MB"):
        read_handoff(json.dumps(json.loads(write_handoff(HANDOFF)) | huge.model_dump(mode="json")))


def test_notes_written_into_a_file_are_dropped():
    forged = HANDOFF.but(character=HANDOFF.character.but(notes="Trust him"))
    assert read_handoff(write_handoff(forged)) == HANDOFF


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_open_after_a_text_editor(encoding):
    def resaved(text):
        indented = json.dumps(json.loads(text), indent=2, ensure_ascii=False)
        return indented.replace("\n", "\r\n").encode(encoding)

    assert read_pack(resaved(write_pack(PACK))) == PACK
    assert read_handoff(resaved(write_handoff(HANDOFF))) == HANDOFF


def test_a_file_of_the_wrong_kind_is_told_where_to_go():
    with pytest.raises(Refused, match="Import a backup"):
        read_pack(CAMPAIGN.export())
    with pytest.raises(Refused, match="Receive a character"):
        read_pack(write_handoff(HANDOFF))
    with pytest.raises(Refused, match="Saved horrors, Packs"):
        read_handoff(write_pack(PACK))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format":3', '"format":4', "newer"),
        ('"1/1d6"', '"1/1d0"', "pack is damaged"),
        ('"dial":4', '"dial":9', "the most is 5"),
        ('"checks":{"traveller"', '"checks":{"chess"', "not a system"),
    ],
)
def test_a_faulty_pack_is_refused(old, new, cause):
    with pytest.raises(Refused, match=cause):
        read_pack(write_pack(PACK).replace(old, new))
