"""Writes random games that have no mistakes, and use every form of the language."""

HEAD = """\
game Random
stat Will: 0 to 6, usually 3
meter Sanity: starts at 12, falls from 9 + Will to 0
meter Fear: starts at 1, rises from 0 to 6
counter Today: resets each day
counter Here: resets each scene
number Shock: 2
horror Loss: a loss
horror Kind: one of Blood, Dark
condition Dazed: cannot act
condition Shaky
condition Scarred: lasting
"""
SCORES = ["Will", "Sanity", "Fear", "Today", "Here"]
STARTED = ["Dazed", "Shaky", "Scarred"]
DICE = ["1d4", "2d3", "1d2 + 1d3", "highest of 2d4", "lowest of 3d3", "count of 3 to 4 in (Fear)d4"]
COMPARISONS = ["=", "!=", "<", "<=", ">", ">="]


class GameWriter:
    def __init__(self, random):
        self.random, self.pick = random, random.choice
        self.dice_left = 0  # in the block being written, so that the exact odds stay small

    def game(self):
        lines = [f"condition Low: while {self.pick(SCORES)} {self.pick(COMPARISONS)} Shock"]
        lines.append("table Frights: 1d4")
        for span in ("0-1", "2", "3-6"):
            lines += [f"  {span} Row {span}: Words.", *self.block(2, [], 1, calls=[])]
        calls = ["roll on Frights plus Fear - 2", "look up Here on Frights"]
        calls.append("start Shaky for 1d4 hours, worded by Frights")
        lines += ["rule Shudder:", *self.block(1, [], 1, calls)]
        calls = [*calls, "do Shudder"]
        lines += [f"when {self.pick(['Sanity', 'Fear'])} worsens:"]
        lines += self.block(1, ["the change"], 1, calls=[])
        for _ in range(2):
            period = self.pick(["5 hours", "1 day", "2 days", "1 day of Shaky", "3 hours of Dazed"])
            lines += [f"every {period}:", *self.block(1, [], 1, self.pick([[], calls]))]
        lines += ["at the end of a scene:", *self.block(1, [], 1, calls)]
        first = f"test First: 1d20 + Will needs {self.pick(['Sanity', '12'])} or less"
        lines += ["check:", f"  {first}", "  roll Cost: Loss on a failure"]
        known = ["First", "passed", "Cost", "First mod 3", "(Kind is Dark)"]
        return HEAD + "\n".join([*lines, *self.block(1, known, 2, calls, steps=4)])

    def block(self, depth, known, dice, calls, steps=2):
        self.dice_left = dice
        return self.steps(depth, list(known), calls, steps)

    def steps(self, depth, known, calls, most):
        lines = []
        for _ in range(self.random.randint(1, most)):
            lines += self.step(depth, known, calls)
        return lines

    def step(self, depth, known, calls):
        gap, kind = "  " * depth, self.random.randrange(10 if depth < 3 else 7)
        if kind >= 7:
            if kind == 9:
                inner = self.steps(depth + 2, list(known), calls, 1)
                return [f'{gap}ask the player "Well?":', f'{gap}  "Yes":', *inner, f'{gap}  "No"']
            heads = [f"if {self.test(known)}:", f"otherwise if {self.test(known)}:", "otherwise:"]
            return [
                line
                for head in heads[: self.random.randint(1, 3)]
                for line in (gap + head, *self.steps(depth + 1, list(known), calls, 2))
            ]
        return [gap + self.plain_step(kind, known, calls)]

    def plain_step(self, kind, known, calls):
        value, score = self.value(known), self.pick(SCORES)
        if kind == 0 and calls:
            return self.pick(calls)
        if kind == 1:
            time = self.pick(["", " for the scene", " for 1d3 days", " for 7 hours"])
            return self.pick([f"start {self.pick(STARTED)}{time}"] * 3 + ["end Dazed"])
        if kind in (2, 3):
            name = self.pick(["A", "B"])
            test = f"test {name}: {value} needs {self.value(known)} or more"
            known += [name] * 4 + ["passed"] * (kind == 2)
            return test if kind == 2 else f"let {name} = {value}"
        forms = [f"add {value} to {score}", f"take {value} from {score}"]
        return self.pick([*forms, *forms, f"set {score} to {value}"])

    def value(self, known):
        left, right = self.single(known), self.single(known)
        forms = [f"{left} + {right}", f"{left} - {right}", f"min({left}, {right})", f"{left} / 2"]
        return f"({self.pick([left, left, *forms])}) mod 7" if self.pick([0, 1]) else left

    def single(self, known):
        if self.dice_left and self.random.random() < 0.4:
            self.dice_left -= 1
            return self.pick(DICE)
        return self.pick([*known, *known, *SCORES, "Shock", "1", "3"])

    def test(self, known):
        compared = f"{self.value(known)} {self.pick(COMPARISONS)} {self.single(known)}"
        has = f"has {self.pick([*STARTED, 'Low'])}"
        return self.pick([compared, compared, f"not {has}", f"{has} or {compared}"])
