"""Players who look at the fairness report after every roll."""

import random
from math import exp

import pytest

from ejd.fairness import classical, evidence
from ejd.fairness.report import assess
from ejd.fairness.sets import RollSet

# An even melee, the published example, and a volley that only the right can win.
FIGHTS = [(1, 1, 1, -1, -1, -1), (1, 0, -1, -1, -1, -1), (0, 0, -1, -1, -1, -1)]


class Watched:
    """Keeps a set's e-values up to date, which is far quicker than a whole report after each roll."""

    def __init__(self, source):
        self.rolls = RollSet(source, "die")
        self.following = [[0] * 6 for _ in range(6)]
        self.run = self.longest = (0, 0)

    def add(self, face, side, fight):
        faces = self.rolls.faces
        if faces:
            self.following[faces[-1] - 1][face - 1] += 1
        self.run = (self.run[0], self.run[1] + 1) if faces and faces[-1] == face else (len(faces), 1)
        self.longest = max(self.longest, self.run, key=lambda run: run[1])
        self.rolls.add(face, side)
        self.rolls.attacks[fight, face] += 1

    def logs(self):
        return {
            "bias": evidence.bias(self.rolls.counts),
            "buttons": evidence.difference(*self.rolls.by_side.values()),
            "order": evidence.dependence(self.following),
            "streak": evidence.streak(*self.longest),
            "luck": evidence.luck(self.rolls.attacks),
        }


def watch(rolls, seed, weights=(1,) * 6):
    """The questions that ever said Yes; and "chi-square" if that test, repeated, ever would have.

    A second set grows beside the first. The players choose their fights and buttons by the last roll.
    """
    chance = random.Random(seed)
    sets = [Watched("buttons"), Watched("virtual")]
    highest = [{}, {}]
    said = set()
    face = 1
    for number in range(rolls):
        for which in (0, 1) if number % 5 == 0 else (0,):
            side, fight = "left" if face > 3 else "right", FIGHTS[face % 3]
            [face] = chance.choices(range(1, 7), weights)
            sets[which].add(face, side, fight)
            highest[which] = {
                key: max(log, highest[which].get(key, log)) for key, log in sets[which].logs().items()
            }
        if number >= 29 and classical.fit(sets[0].rolls.counts).p_value < 0.05:
            said.add("chi-square")
    for watched, peaks, report in zip(
        sets, highest, assess([watched.rolls for watched in sets]), strict=True
    ):
        for key, log in watched.logs().items():
            finding = report if key == "bias" else report[key]
            assert finding["e_value"] == pytest.approx(exp(log)), "these are not the report's own e-values"
            if exp(peaks[key]) >= finding["alarm_at"]:
                said.add(key)
    return said
