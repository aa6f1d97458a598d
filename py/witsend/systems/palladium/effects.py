"""What each row's `effect` makes the rules do, in words for a GM who edits a table."""

EFFECTS = {
    "backlash": {
        "faint": "Faints, and checks again on waking",
        "flee": "Flees, and rolls again if stopped",
        "scream": "Screams until shaken out of it",
        "freeze": "Freezes, and rolls again if attacked",
        "rage": "Attacks the horror",
        "breathless": "Rolls to keep functioning",
        "blindness": "Lasts beyond the scene",
        "frenzy": "Lashes out until pinned down",
        "unsteady": "Rolls to stay standing",
        "heart": "Heart attack: rolls to stay conscious",
        "regress": "May bring a Prolonged Insanity",
    },
    "temporary": {
        "phobia": "Phobia: rolls to go near it",
        "reliance": "Rolls another if parted from it",
        "psychosis": "Rolls on the Psychosis table",
    },
}
