"""The tutorial's game. It knows nothing of Sightline, and its guard has a fault on purpose."""

import math
from typing import Any

Vector = list[float]


def minus(a: Vector, b: Vector) -> Vector:
    return [p - q for p, q in zip(a, b)]


def side(point: Vector, a: Vector, b: Vector, c: Vector) -> float:
    """Its sign tells on which side of the plane through a, b and c the point lies."""
    (ax, ay, az), (bx, by, bz), (cx, cy, cz) = minus(a, point), minus(b, point), minus(c, point)
    return ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx)


def crosses(start: Vector, end: Vector, a: Vector, b: Vector, c: Vector) -> bool:
    if side(start, a, b, c) * side(end, a, b, c) >= 0:
        return False
    edges = side(start, end, a, b), side(start, end, b, c), side(start, end, c, a)
    return min(edges) >= -1e-9 or max(edges) <= 1e-9


class Actor:
    def __init__(self, is_guard: bool, team: str) -> None:
        self.is_guard, self.team = is_guard, team
        self.eye: Vector = [0, 0, 0]
        self.yaw = 0.0
        self.watched: dict[Actor, float] = {}

    def place(self, x: float, y: float, z: float, yaw: float, _pitch: float) -> None:
        self.eye, self.yaw = [x, y + 1.6, z], math.radians(yaw)

    def sees(self, other: "Actor") -> bool:
        return self.watched.get(other, 0) >= 0.5

    def has_in_cone(self, other: "Actor") -> bool:
        x, y, z = minus(other.eye, self.eye)
        distance = math.hypot(x, y, z)
        ahead = x * math.cos(self.yaw) + z * math.sin(self.yaw)
        return distance <= 12 and ahead >= distance * math.cos(math.radians(50))


class World:
    def __init__(self, vertices: list[Vector], objects: list[dict[str, Any]]) -> None:
        self.walls = [[[vertices[corner] for corner in triangle] for triangle in one["triangles"]]
                      for one in objects]
        self.open_doors: set[int] = set()
        self.actors: list[Actor] = []

    def spawn(self, kind: str | None, team: str) -> Actor:
        self.actors.append(Actor(kind is not None, team))
        return self.actors[-1]

    def set_solid(self, wall: int, solid: bool) -> None:
        self.open_doors = self.open_doors - {wall} if solid else self.open_doors | {wall}

    def is_blocked(self, start: Vector, end: Vector) -> bool:
        return any(crosses(start, end, *triangle) for index, wall in enumerate(self.walls)
                   if index not in self.open_doors for triangle in wall)

    def update(self, frame_time: float) -> None:
        for guard in [actor for actor in self.actors if actor.is_guard]:
            for other in [actor for actor in self.actors if actor.team != guard.team]:
                if guard.has_in_cone(other) and not self.is_blocked(guard.eye, other.eye):
                    guard.watched[other] = guard.watched.get(other, 0) + 1 / 60
                else:
                    guard.watched[other] = 0
