"""The buttons on what players have done from their phones. They leave the GM where they are."""

from witsend.campaign.announcements import announcing, taking_back
from witsend.web.visit import Go, Routes, Visit

routes = Routes()


@routes.post("~/announcements/*/dismiss")
def dismiss(visit: Visit, announcement_id: str) -> Go:
    announcing.dismiss(visit.campaign, announcement_id)
    return visit.stay()


@routes.post("~/announcements/*/back")
def take_back(visit: Visit, announcement_id: str) -> Go:
    taking_back.take_back(visit.campaign, announcement_id)
    return visit.stay("Taken back.")
