"""Handling a request. The response is HTML, and the writes to store before it is shown."""

import json
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from witsend.base.errors import Refused
from witsend.campaign.journal.compressed import Damaged
from witsend.campaign.saves.save import Newer
from witsend.storage.campaigns import Missing
from witsend.web.memory import Memory
from witsend.web.privacy import page_title
from witsend.web.rendering import render
from witsend.web.visit import File, Go, Request, Routes, Screen, Visit

Response = dict[str, Any]

STALE = "This campaign was changed in another tab, so nothing was done. Look again, then retry."


def _routes(section: str) -> Routes:
    """Import a section's routes on first visit, from its module in `screens/`."""
    name = f"witsend.web.screens.{section}"
    if not (section.isascii() and section.isalpha() and len(section) < 20 and find_spec(name)):
        return Routes()
    routes: Routes = getattr(import_module(name), "routes", Routes())
    return routes


class App(Memory):
    """Answers the page's requests."""

    def serve(self, request: str, upload: Any = None) -> bytes:
        """Call `handle` with JSON in and out, for the worker. `upload` is a JavaScript buffer."""
        fields = json.loads(request)
        response = self.handle(
            Request(**fields, upload=None if upload is None else upload.to_bytes())
        )
        return json.dumps(response).encode()

    def handle(self, request: Request) -> Response:
        """Answer one request. The method `MORE` asks for the next slice of the last one's job."""
        if request.method == "MORE":
            fragments = next(self.job, None) if self.job else None
            return {"fragments": fragments or {}, "more": fragments is not None}
        if request.method == "LIVE":  # for phones and second windows, whatever the GM's screen
            from witsend.web.live.hosting import exchange

            response = exchange(self, request)
            return {**response, "more": self.job is not None, "writes": self.store.take_writes()}
        self.job, self.live.site_relay = None, request.relay
        response = self._answer(request)
        held = {"table": self.open_table(), "previewing": self.previews.waiting}
        return {**response, **held, "writes": self.store.take_writes()}

    def _answer(self, request: Request, message: str = "") -> Response:
        visit = Visit(self, request)
        if self.settings.player and visit.path[0] != "player":
            return self._show(request, Go("/player", self.previews.hold_link(request.url)))
        drawing = request.method == "GET" and not self.settings.player
        if drawing and (link := self.previews.take_link()):
            return self._show(request, Go(link))
        try:
            return self._respond(visit, message)
        except (Damaged, Newer):
            self.close()
            return self._show(
                request, Go(f"/damaged/{visit.campaign_id}" if visit.campaign_id else "/")
            )
        except Missing as missing:
            return self._show(request, Go("/", str(missing)))
        except Refused as refused:
            home = visit.base if visit.campaign_id and visit.path != ["~"] else "/"
            return self._show(request, Go(home, str(refused)))

    def _respond(self, visit: Visit, message: str) -> Response:
        try:
            result = self._dispatch(visit)
        except Refused as refused:
            unreadable = isinstance(refused, Damaged | Newer | Missing) and visit.campaign_id
            if visit.request.method != "POST" or unreadable:
                raise
            return self._refuse(visit, refused)
        # Naming a madness can write the last check's entry anew, but that is not play.
        if visit.request.method == "POST" and visit.path[:2] != ["~", "madness"]:
            self.note_play(visit.request.now)
        self.save()
        if isinstance(result, Go):
            go = result._replace(message=result.message or message)
            draft = [name for name, _ in go.draft]
            return {**self._show(visit.request, go), "applied": True, "draft": draft}
        if isinstance(result, File):
            return {"file": result._asdict(), "message": message, "applied": True}
        return {**self._draw(visit, result), "message": message}

    def _dispatch(self, visit: Visit) -> Screen | Go | File:
        request = visit.request
        section = [*visit.path, "party"][1] if visit.campaign_id else visit.path[0] or "home"
        if visit.campaign_id:
            if visit.stored.deleted is not None:
                raise Missing("That campaign has been deleted. You can bring it back here.")
            shown, revision = request.revision, visit.stored.revision
            stale = request.method == "POST" and shown not in ("", str(revision))
            if stale and not self.live.only_answers_since(visit.campaign_id, shown, revision):
                raise Refused(STALE)
        if found := _routes(section).match(request.method, visit.path):
            handler, arguments = found
            return handler(visit, *arguments)
        raise Refused("There is no such page.")

    def _refuse(self, posted: Visit, refused: Refused) -> Response:
        """The screen that the form is on, with what was typed and why it will not do."""
        posted.blame(refused)
        sent = posted.request
        visit = Visit(self, sent.leading_to(sent.page))
        visit.form = posted.form
        visit.form.fall_back_on(sent.others)
        screen = self._dispatch(visit)
        if not isinstance(screen, Screen):
            return self._show(posted.request, posted.stay(str(refused)))
        if screen.template == "":
            return self._show(posted.request, Go("/", str(refused)))
        return {**self._draw(visit, screen, str(refused)), "refused": True}

    def _show(self, request: Request, go: Go) -> Response:
        fields = (*request.others, *go.draft) if go.url == request.page else go.draft
        return self._answer(request.leading_to(go.url, fields), go.message)

    def _draw(self, visit: Visit, screen: Screen, refusal: str = "") -> Response:
        self.job = screen.job
        return {
            "url": visit.request.url,
            "title": page_title(visit, screen),
            "html": render(visit, screen, refusal) if screen.template else "",
            "say": screen.say,
            "draft_key": visit.draft_key(screen),
            "partial": screen.partial,
            "more": screen.job is not None,
        }
