"""Rules of hearing that need a whole scenario: a navmesh, or the seed."""

import json

from sandbox import Sandbox

# The only way from the guard to the noise is round the wall's end, by the door.
ROUND_THE_WALL = """\
policy: {archetypes: {guard: {hearing: {range: 40, propagation: navmesh}}}}
duration: 3s
level:
  boxes:
    floor: {min: [-6, -1, -2], max: [6, 0, 12]}
    wall: {min: [-0.2, 0, -2], max: [0.2, 3, 8]}
    door: {min: [-0.05, 0, 8], max: [0.05, 2, 12], muffle: 0.25, present: [[1s, 2s]]}
    cupboard: {min: [-2, 0, -1], max: [-1.9, 2, 1], muffle: 0, present: [[0s, 9s]]}
  navmesh: {}
actors:
  guard: {archetype: guard, at: [-4, 0]}
noises:
  - {t: 0.5s, at: [4, 0], every: 1s}
  - {t: 1.6s, at: [4, 0], loudness: 2}
"""

SCATTERED = """\
policy: {archetypes: {guard: {hearing: {range: 40, scatter: 3}}}}
duration: 1s
seed: 7
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 5]}
noises: [{t: 0s, source: thief, every: 0.05s}]
"""

WORD = 2**64


def split_mix(state):
    while True:
        state = (state + 0x9E3779B97F4A7C15) % WORD
        mixed = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % WORD
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % WORD
        yield mixed ^ mixed >> 31


def fnv(name):
    value = 0xCBF29CE484222325
    for byte in name.encode():
        value = (value ^ byte) * 0x100000001B3 % WORD
    return value


def displacement(parts, most):
    state = 0
    for part in parts:
        state = next(split_mix(state ^ part))
    outputs = split_mix(state)
    while True:
        x, z = (next(outputs) % (2 * most + 1) - most for _ in range(2))
        if x * x + z * z <= most * most:
            return x, z


class Senses(Sandbox):
    def heard(self, scenario):
        self.write("a.yaml", scenario)
        self.sightline("run", "a.yaml", "--trace", "a.jsonl")
        lines = map(json.loads, self.read("a.jsonl").splitlines())
        return [line for line in lines if line.get("event") == "heard"]

    def test_a_door_on_the_path_muffles_and_one_on_the_straight_line_does_not(self):
        # The path is between 18 and 20 m, and the shut door leaves 10 m of the ring.
        self.assertEqual([line["t"] for line in self.heard(ROUND_THE_WALL)], [0.5, 1.6, 2.5])

    def test_scatter_is_drawn_as_documented(self):
        heard = self.heard(SCATTERED)
        self.assertEqual(len(heard), 21)
        for line in heard:
            x, z = displacement([7, line["tick"], fnv("guard"), fnv("thief")], 3_000_000)
            self.assertEqual([round(part * 1000) for part in line["at"]],
                             [10_000 + (x + 500) // 1000, 0, 5_000 + (z + 500) // 1000])
