"""Seeded random policies, from the ordinary to the absurd, all of them valid."""

import json
import random
from typing import Any

Node = dict[str, Any]

TEAMS = ["npc", "player", "watch", "wild life", "strangers", "$crew", "null"]
LAYERS = ["glass", "default", "it's foliage"]
SENSES = ["damage", "touch", "sight", "hearing", "alert"]
ATTITUDES = ["friendly", "neutral", "hostile"]
STATES = ["unknown", "forgotten", "suspicious", "lost", "detected"]
STANCES = ["crouch", "lying low", "stand"]
KINDS = ["step", "gun shot", "$coin"]
CHANNELS = ["default", "radio", "dog whistle"]


class Generator:
    """`oddness` is the chance of an extreme value, and `rarity` that of each key in `few`."""

    def __init__(self, seed: int, oddness: float, rarity: float) -> None:
        self.random = random.Random(seed)
        self.oddness = oddness
        self.rarity = rarity

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def number(self, low: float, high: float, *extremes: Any) -> Any:
        if extremes and self.chance(self.oddness):
            return self.random.choice(extremes)
        digits = self.random.choice([0, 1, 2, 3]) if high > 3 else self.random.choice([1, 2, 3])
        return max(low, round(self.random.uniform(low, high), digits))

    def count(self, *extremes: int) -> Any:
        return self.random.choice([1, 2, 3, self.number(2, 2, *extremes)])

    def some(self, keys: Node) -> Node:
        return {key: value for key, value in keys.items() if self.chance(0.5)}

    def few(self, keys: Node) -> Node:
        return {key: value for key, value in keys.items() if self.chance(self.rarity)}

    def curve(self, place: str, end: float, highest: float) -> list[Node]:
        places = {min(end, self.number(0, end, 0)) for _ in range(self.random.randint(2, 3))}
        return [{place: at, "factor": min(highest, self.number(0.1, min(highest, 2), 0, highest))}
                for at in sorted(places)]

    def subset(self, items: list[str], least: int = 0) -> list[str]:
        return self.random.sample(items, self.random.randint(least, len(items)))

    def sight(self) -> Node:
        reach = self.number(2, 40, 0, 0.0004, 0.02, 3000, 70000, 350000)
        fov = self.number(10, 220, 0, 0.001, 180, 359.999, 360)
        sight: Node = {"range": reach, "fov": fov}
        sight |= self.some({
            "lose_range": round(reach + self.number(0.5, 8, 0, 0.0001, 2000), 6),
            "lose_fov": min(360, round(fov + self.number(2, 40, 0, 0.001, 360), 6)),
            "lose_while": self.random.choice(["detected", "seen"]),
            "interval": self.number(0.05, 0.5, 0, 0.0001, 7),
            "gain": self.number(20, 300, 0, 0.001, 0.7, 1000000, "instant")})
        if self.chance(0.25):
            sight["los"] = self.random.choice(["collision", "navmesh", "none"])
        if self.chance(0.25):
            sight["ignores"] = self.subset(LAYERS)
        if self.chance(0.25):
            sight["min_points"] = self.count(300)
        if self.chance(0.2):
            sight["min_speed"] = self.number(0.2, 3, 0, 0.0001, 1000)
            sight |= self.some({"lose_speed": round(sight["min_speed"] * self.number(0, 1), 4)})
        sight |= self.few({
            "vertical_fov": self.number(20, 170, 0, 180, 300, 360, "round"),
            "fov_by_distance": self.curve("distance", max(reach, 1), 1),
            "min_range": min(reach, self.number(0.2, 1.5, 0.0001, reach)),
            "apex_behind": self.number(0.2, 2, 0.0001, 1000),
            "range_from": self.random.choice(["eye", "apex"]),
            "point": self.count(300, 1000000),
            "when": self.subset(STATES, 0 if self.chance(self.oddness) else 1),
            "gain_by_distance": self.curve("distance", max(reach, 1), 1000),
            "gain_by_angle": self.curve("angle", max(sight["fov"] / 2, 1), 1000),
            "gain_by_light": self.curve("light", 1, 1000),
            "gain_by_speed": self.curve("speed", 6, 1000),
            "by_stance": {name: self.some({"factor": self.number(0.2, 2, 0, 1000),
                                           "min_points": self.count(300)})
                          for name in self.subset(STANCES, 1)}})
        for whole, half in [("fov", "half_angle"), ("lose_fov", "lose_half_angle")]:
            if whole in sight and self.chance(0.25):
                sight[half] = round(sight.pop(whole) / 2, 7)
        return sight

    def hearing(self) -> Node:
        count = self.random.randint(1, 3)
        ranges = {self.number(1, 30, 0, 0.0003, 5000, 200000) for _ in range(count)}
        rings = [{"range": reach, "amount": self.number(5, 60, 0, 0.001, 100),
                  "acquires": self.chance(0.2)}
                 for reach in sorted(ranges, reverse=self.chance(0.5))]
        hearing: Node = rings[0] if len(rings) == 1 else {"rings": rings}
        if self.chance(0.2):
            hearing["propagation"] = "navmesh"
        if self.chance(0.2):
            hearing["ignores"] = self.subset(LAYERS)
        hearing |= self.some({"cap": self.number(40, 100, 0, 100),
                              "muffle": self.number(0.1, 1, 0, 1)})
        for ring in hearing.get("rings", [hearing]):
            ring |= self.few({"kinds": self.subset(KINDS, 1), "when": self.subset(STATES, 1),
                              "scatter": self.number(0.5, 4, 0.000001, 1000)})
        if "rings" in hearing and self.chance(0.25):
            hearing["rings"].append(hearing["rings"][0] | {"kinds": ["twin"], "amount": 33})
        return hearing

    def acquire(self) -> Node:
        return self.some({"threshold": self.number(30, 100, 0, 100),
                          "delay": self.number(0, 1, 0.000000001, 40),
                          "samples": self.count(500, 1000000)})

    def body(self) -> Node:
        def point() -> Any:
            height = self.number(0.2, 2, 0, -3, 1000)
            if self.chance(0.6):
                return height
            return [self.number(-0.4, 0.4, 900), height, self.number(-0.4, 0.4)]

        def shape(eye: Any) -> Node:
            points = [point() for _ in range(self.random.randint(1, 3))]
            return {"eye": eye} | self.some({"points": points})
        stances = {name: shape(self.number(0.3, 1.5, -2, 1000))
                   for name in self.subset(STANCES[:2], 1)}
        return (shape(self.number(0.5, 3, 0, -2, 1000))
                | self.some({"radius": self.number(0.2, 1, 0, 50, 1000)})
                | self.few({"stances": stances}))

    def archetype(self) -> Node:
        archetype = self.some({
            "body": self.body(), "hearing": self.hearing(), "touch": self.chance(0.7),
            "acquire": self.acquire(), "reacquire": self.acquire(),
            "release": self.some({"threshold": self.number(10, 100, 0, 100),
                                  "delay": self.number(0, 3, "never", 900)}),
            "memory": self.some({key: self.number(1, 12, "never", 0.000000001, 3600, 86400)
                                 for key in ["suspicious", "lost"]}),
            "alerts": {"range": self.number(5, 40, 0, 9000, 300000),
                       "expiry": self.number(1, 9, 0.001, 3600)}
            | self.some({"delay": self.number(0, 1, 30),
                         "repeat": self.number(0.3, 3, "never", 0.0001),
                         "hops": self.count(40, 1000000)}),
            "primary": self.some({"priority": self.subset(SENSES),
                                  "hold": self.number(0, 2, 0, 500),
                                  "margin": self.number(0, 3, 0, 90000)})})
        names = ["main", "Main", "side view", "far"][:self.random.choice([0, 1, 1, 2, 2, 3, 4])]
        archetype["sight"] = {name: self.sight() for name in names}
        archetype["meter"] = {"decay": self.number(5, 100, "instant", 0.001, 1000000)} | self.some({
            "suspicious": self.number(0, 50, 0, 100), "decay_delay": self.number(0, 3, 600)})
        if self.chance(0.3):
            archetype["team"] = self.random.choice(TEAMS)
        if self.chance(self.oddness * 2):
            archetype["detects"] = self.subset(ATTITUDES)
        archetype |= self.few({"listens": self.subset(CHANNELS)})
        if "alerts" in archetype:
            archetype["alerts"] |= self.few({
                "channel": self.random.choice(CHANNELS), "ignores": self.subset(LAYERS),
                "from": self.random.choice(["suspicious", "suspicious", "detected"]),
                "windup": self.number(0.1, 2, 0.000000001, 600),
                "muffle": self.number(0.1, 1, 0, 1)})
        return archetype

    def policy(self) -> Node:
        rates = [1, 7, 144, 333, 1000] if self.chance(self.oddness * 2) else [10, 20, 30, 60]
        count = self.random.choice([0, 0, 1, 4])
        pairs = {tuple(sorted(self.random.choices(TEAMS, k=2))) for _ in range(count)}
        names = ["guard", "$dog", ".Cam: 'é'"][:self.random.randint(1, 3)]
        policy: Node = {
            "tick_rate": self.random.choice(rates),
            "attitudes": [{"teams": list(pair), "is": self.random.choice(ATTITUDES)}
                          for pair in sorted(pairs)],
            "archetypes": {name: self.archetype() for name in names}}
        archetypes = policy["archetypes"].values()
        sent = {"default"} | {one.get("alerts", {}).get("channel") for one in archetypes}
        for one in archetypes:
            if "listens" in one:
                one["listens"] = [channel for channel in one["listens"] if channel in sent]
        if self.chance(0.2):
            policy["archetypes"]["child"] = {"extends": "guard", "acquire": self.acquire()}
        # Each of these counts in metres; the ready-made policy for Unreal tries centimetres.
        return policy | self.few({"space": self.random.choice(["unity", "godot", "blender"])})


def random_policy(seed: int, oddness: float, rarity: float) -> str:
    """JSON, which is YAML too."""
    generator = Generator(seed, oddness, rarity)
    return json.dumps(generator.policy(), indent=1, ensure_ascii=False)
