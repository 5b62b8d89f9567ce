"""A game for `sightline measure`, whose design and faults are KEY=VALUE arguments before {jobs}."""
import json
import math
import random
import sys

DESIGN = dict(
    range=12.0, fov=100.0, flat=0.0, close=0.0, once_seen=1.0, detect=1.0, per_metre=0.0,
    periphery=1.0, lose=2.0, search=3.0, period=0.0, chance=1.0, seeded=1.0, wary=0.0, hearing=0.0,
    alerts=0.0, relays=0.0, grace=0.0, turn_rate=0.0, sweep=0.0, reports="sight,state",
    supports="save_load,respawn,stall", unsupported="", faults="")
FILES = [word for word in sys.argv[1:] if "=" not in word]
for key, value in (word.split("=") for word in sys.argv[1:] if "=" in word):
    DESIGN[key] = type(DESIGN[key])(value)
D = type("Design", (), DESIGN)
FAULTS = set(D.faults.split(","))


def words(text):
    return [word for word in text.split(",") if word]


def minus(a, b):
    return [a[0] - b[0], a[1] - b[1], a[2] - b[2]]


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def strikes(start, ray, a, b, c):
    one, two, offset = minus(b, a), minus(c, a), minus(start, a)
    normal, other = cross(ray, two), cross(offset, one)
    size = dot(one, normal)
    if abs(size) < 1e-9 or (size < 0 and "one_sided" in FAULTS):
        return False
    u, v, along = dot(offset, normal) / size, dot(ray, other) / size, dot(two, other) / size
    length = math.hypot(*ray)
    first = -0.6 / length if "starts_behind" in FAULTS else 0
    last = 1 + 1 / length if "runs_past" in FAULTS else 1
    return u >= 0 and v >= 0 and u + v <= 1 and first <= along <= last


class Guard:
    def __init__(self, world, index):
        self.world, self.index, self.born = world, index, world.time
        self.state, self.sees, self.deaf = "unknown", False, False
        self.meter = self.absent = self.seen_at = self.calm_at = self.wary_until = 0.0
        self.head = world.poses[index][3]
        self.view = None  # How fast the meter fills; kept until something moves.
        self.next_look = world.time + D.period * world.dice.random()

    def in_view(self):
        world = self.world
        own, other = world.poses[self.index], world.poses[world.target]
        eye = [own[0], 1.6 if "fixed_eye" in FAULTS else own[1] + 1.6, own[2]]
        ray = minus([other[0], eye[1] if D.flat else other[1] + 1.6, other[2]], eye)
        distance = math.hypot(*ray)
        keener = D.once_seen if self.state == "detected" or world.time < self.wary_until else 1
        if distance > D.range * keener:
            return 0
        yaw = math.radians(D.sweep * math.sin(world.time / 2))
        yaw += math.radians(self.head * (2 if "turns_twice" in FAULTS else 1))
        ahead = dot(ray, [math.cos(yaw), 0, math.sin(yaw)])
        ahead = abs(ahead) if "mirrored" in FAULTS else ahead
        off = math.degrees(math.acos(max(-1, min(1, ahead / distance))))
        if off > D.fov * keener / 2 and distance > D.close:
            return 0
        looks = "x_ray" not in FAULTS and not ("keeps_seeing" in FAULTS and self.sees)
        if looks and any(strikes(eye, ray, *corners) for corners in world.triangles()):
            return 0
        slower = D.periphery if off > D.fov / 4 else 1
        return 1 / max(1e-6, (D.detect + D.per_metre * distance) * slower)

    def update(self, elapsed):
        world = self.world
        facing = world.poses[self.index][3]
        if self.head != facing:
            lag = (facing - self.head + 180) % 360 - 180
            step = D.turn_rate * elapsed or 360
            self.head = facing if abs(lag) <= step else self.head + math.copysign(step, lag)
            self.view = None
        if world.time < self.next_look or world.time < self.born + D.grace:
            return
        if "drifts" in FAULTS:
            self.next_look = world.time + D.period
        while D.period and self.next_look <= world.time:
            self.next_look += D.period
        if self.view is None or D.sweep:
            self.view = self.in_view()
        sees = self.view > 0 and (self.sees or D.chance == 1 or world.dice.random() < D.chance)
        if sees or self.sees or self.state != "unknown" or self.meter:
            self.think(sees, D.period or (1 / 30 if "counts_frames" in FAULTS else elapsed))

    def think(self, sees, elapsed):
        world, before = self.world, self.state
        if "old_clock" in FAULTS and world.time > 3600:
            elapsed /= 2
        if sees:
            longest = math.inf if "credits_stall" in FAULTS else max(D.period, 0.25)
            self.meter += self.view * min(elapsed, longest)
            if "adds_absences" in FAULTS and self.state == "detected" and not self.sees:
                self.absent += world.time - self.seen_at
            self.seen_at = world.time
            patience = 1 if D.chance == 1 else 0.5 + world.dice.random()
            self.calm_at = world.time + D.lose + D.search * patience
            if self.meter >= 1:
                self.state = "detected"
        elif self.state == "detected" and world.time > self.seen_at + D.lose - self.absent:
            self.state, self.absent = "lost", 0
        elif self.state != "detected":
            self.meter = self.meter if "keeps_meter" in FAULTS and self.meter >= 1 else 0
            if self.state != "unknown" and world.time > self.calm_at:
                self.wary_until = world.time + D.wary * (self.state == "lost")
                self.state = "unknown"
        if sees != self.sees:
            self.sees, self.view = sees, None
            world.write(self, "sight", visible=sees)
        if self.state != before:
            self.view = None
            world.write(self, "state", to=self.state)
            if self.state == "detected":
                self.shout()

    def shout(self):
        for other in self.world.guards.values():
            apart = math.dist(self.world.poses[self.index][:3], self.world.poses[other.index][:3])
            if other is not self and apart < D.alerts and other.suspect() and D.relays:
                other.shout()

    def suspect(self):
        self.calm_at = max(self.calm_at, self.world.time + 4)
        if self.state != "unknown":
            return False
        self.state = "suspicious"
        self.world.write(self, "state", to=self.state)
        return True


class World:
    def __init__(self, job):
        self.job, self.time, self.lines = job, 0.0, []
        self.dice = random.Random(job["seed"] if D.seeded else None)
        self.poses = {actor: pose for actor, *pose in job["frames"][0]["poses"]}
        self.target = [actor["archetype"] for actor in job["actors"]].index(None)
        self.guards = {index: Guard(self, index) for index in self.poses if index != self.target}
        self.open = set()

    def triangles(self):
        return ([self.job["vertices"][corner] for corner in triangle]
                for index, one in enumerate(self.job["objects"]) if index not in self.open
                for triangle in one["triangles"])

    def write(self, guard, event, **keys):
        names = [self.job["actors"][index]["name"] for index in (guard.index, self.target)]
        if event in D.reports:
            self.lines.append(
                dict(t=self.time, event=event, observer=names[0], target=names[1], **keys))

    def apply(self, entry):
        if "object" in entry:
            (self.open.discard if entry["present"] else self.open.add)(entry["object"])
        for guard in self.guards.values():
            if "object" in entry and "stale_door" not in FAULTS:
                guard.view = None
            if entry.get("change") == "save_load" and "deaf_after_load" in FAULTS:
                guard.deaf = True
            if entry.get("change") == "respawn" and "blind_after_respawn" in FAULTS:
                guard.born = math.inf
            if entry.get("change") == "respawn" and "crashes" in FAULTS:
                sys.exit("the target is null")
            if "loudness" in entry and not guard.deaf:
                if math.dist(entry["at"], self.poses[guard.index][:3]) < D.hearing:
                    guard.suspect()

    def play(self):
        coming = self.job["doors"] + self.job["noises"] + self.job["changes"]
        coming.sort(key=lambda entry: -entry["t"])
        guards = list(self.guards.values())[:32 if "budget" in FAULTS else None]
        for frame in self.job["frames"]:
            elapsed, self.time = frame["t"] - self.time, frame["t"]
            for actor, *pose in frame["poses"]:
                self.poses[actor] = pose
                for guard in guards:
                    guard.view = None
            while coming and coming[-1]["t"] <= self.time:
                self.apply(coming.pop())
            for guard in guards:
                guard.update(elapsed)
        header = dict(format="sightline-game-trace", version=1, reports=words(D.reports),
                      supports=words(D.supports), unsupported=words(D.unsupported))
        return [header, *self.lines, dict(event="end", t=self.time)]


def main():
    entries = [dict(job=FILES[0], trace=FILES[-1])]
    if len(FILES) == 1:
        with open(FILES[0], encoding="utf-8") as jobs:
            entries = [json.loads(line) for line in jobs]
    for entry in entries:
        with open(entry["job"], encoding="utf-8") as job:
            lines = World(json.load(job)).play()
        with open(entry["trace"], "w", encoding="utf-8") as trace:
            trace.writelines(json.dumps(line) + "\n" for line in lines)


main()
