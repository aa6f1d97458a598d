"""The words for how a character is doing. Every game uses these, and none gives away a score."""

from collections.abc import Mapping

# Each word's step, from 0 for a whole mind to 4 for a lost one.
MOODS = {
    "Steady": 0,
    **dict.fromkeys(("Rattled", "Worn", "On edge"), 1),
    **dict.fromkeys(("Fraying", "Worn down", "Haunted", "Reeling"), 2),
    **dict.fromkeys(("Coming apart", "On the brink", "Breaking", "Overwhelmed"), 3),
    **dict.fromkeys(("Shattered", "Lost to madness", "Dead"), 4),
}
HELPLESS = "Reeling"  # the mildest mood of someone who cannot act

Ladder = Mapping[str, object]  # moods, the worst first, each with whether it holds
