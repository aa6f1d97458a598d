"""What each row's `effect` makes the rules do, in words for a GM who edits a table."""

EFFECTS = {
    "situations": {
        "combat": "Takes combat modifiers",
        "torture": "Counts Resist Torture and the captor’s skill",
        "mortality": "Takes modifiers for facing death",
        "killing": "Takes modifiers for killing",
        "corpse": "Takes modifiers for the dead",
        "unnatural": "Takes modifiers for the unnatural",
    },
    "modifiers": {
        "combat": "For combat",
        "mortality personal": "For facing death, set per character",
        "killing": "For killing",
        "corpse": "For the dead",
        "corpse bond": "For the dead: a tie, only one applies",
        "corpse personal": "For the dead, set per character",
        "unnatural personal": "For the unnatural, set per character",
        "unnatural entity": "For the unnatural: only one applies",
    },
}
