"""What an attack leaves on the sheet: Shaken, Trauma, and past the third level, insanity."""

from witsend.engine.conditions import Details, afflict, expire
from witsend.engine.play import Play, all_alike, itself
from witsend.systems.savage.attack import Harm
from witsend.systems.savage.mind import Survivor, sanity
from witsend.systems.savage.traits import TraitRoll, roll_trait, spirit_roll

# By the result of the psychosis roll: the table to roll on, and how long its row lasts.
PSYCHOSES: dict[str, tuple[str, Details]] = {
    "raise": ("temporary_psychosis", {"scene": True}),
    "success": ("temporary_psychosis", {"tag": "trauma", "until": "until all Trauma is gone"}),
    "failure": ("permanent_psychosis", {"tag": "permanent", "until": "for good"}),
}


def shake(mind: Survivor, play: Play, status: str = "") -> None:
    """Make them Shaken, once at most. `status` says how, such as "Flees"."""
    if not mind.has("shaken"):
        afflict(mind, play, "shaken", "", scene=True)
    if status:
        mind.amend(mind.of_kind("shaken")[0], status=status)


def suffer(mind: Survivor, play: Play, harm: Harm) -> str:
    """Take the harm, and say in a few words what it came to, if anything."""
    if harm.benny_spent:
        mind.bennies -= 1
        if not harm.trauma:
            expire(mind, play, mind.of_kind("shaken"))
            return "Explains it away"
    if not harm.shaken:
        return ""
    shake(mind, play)
    if not harm.trauma:
        return "Shaken"
    limit = play.book.numbers["most_trauma"]
    overwhelmed = mind.trauma + harm.trauma > limit
    mind.trauma = min(limit, mind.trauma + harm.trauma)
    if not overwhelmed:
        return "Traumatized"
    play.say(f"Trauma stops at {limit}. Going past it risks insanity.", "bad")
    return _insanity(mind, play)


def _insanity(mind: Survivor, play: Play) -> str:
    roll = spirit_roll("insanity", "Insanity roll", mind, play.book)
    result = play.chain(_break, roll, later=itself)
    if not result:
        play.say("Their mind holds: they are only Shaken.", "good")
        return "Holds on, barely"
    row = play.book.rows("insanity")[result]
    play.say(row.text or row.name, "bad")
    if result == "critical":
        return _shatter(mind, play, row.duration or "1 hour")
    table, details = PSYCHOSES[result]
    psychosis = play.pick(table, table, alike=all_alike)
    afflict(mind, play, "psychosis", "Psychosis:", psychosis, **details)
    return "Permanent psychosis" if result == "failure" else "Temporary psychosis"


def _break(play: Play, insanity: TraitRoll) -> str:
    """Make two Spirit rolls. Return a row of the table `insanity`, or "" if the first passes."""
    if roll_trait(play, insanity).successes:
        return ""
    psychosis = insanity._replace(name="psychosis", label="Psychosis roll")
    result = roll_trait(play, psychosis, most=2)
    if result.critical:
        return "critical"
    return ("failure", "success", "raise")[min(2, result.successes)]


def _shatter(mind: Survivor, play: Play, duration: str) -> str:
    before = sanity(mind, play.book)
    mind.sanity_lost += min(before, play.book.numbers["shattered"])
    after = sanity(mind, play.book)
    play.say(f"Sanity falls from {before} to {after}, for good.", "bad")
    left = play.duration("hours", duration, "Time incapacitated")
    afflict(mind, play, "incapacitated", "", left=left)
    return "Shattered" if after else "Lost for good"
