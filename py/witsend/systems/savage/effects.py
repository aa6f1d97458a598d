"""What each row's `effect` makes the rules do, in words for a GM who edits a table."""

EFFECTS = {
    "fright": {
        "shaken": "Leaves them Shaken",
        "phobia": "Gives a phobia",
        "marked": "Leaves them Shaken and marked",
        "incapacitated": "Leaves them incapacitated",
    },
}
