"""The limits on a game's text, which may come from a stranger."""

MOST_BYTES = 100_000
MOST_LEVELS = 20  # of indentation, of brackets, and of rules that run other rules
MOST_TOKENS = 200  # words, numbers and signs in one line, besides its prose
MOST_NAME_LETTERS = 60
MOST_NAME_TOKENS = 12
MOST_VALUE = 1_000_000
MOST_TABLE_NUMBER = 100_000  # a house number, or an end of a row's range
MOST_DECLARED = 60  # of any one kind, such as stats or tables
MOST_METERS = 6
MOST_ANSWERS = 12  # to one question, and choices in one field
MOST_MISTAKES = 50  # after which reading stops

MOST_STEPS = 10_000  # in one check or action
# Anything large counts as extra steps: one for each so many values, dice or rows in a line,
PARTS_A_STEP = 20
LETTERS_A_STEP = 100  # and one for each so many letters that it prints.
MOST_NESTING = 60  # blocks that are running at once
MOST_CONDITIONS = 200  # on one sheet
