"""Counts how often each engine disagrees with the reference at an edge, for docs/games.md.

usage: python3 tools/adapters/measure_edges.py build/sightline
"""

import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENGINES = {"Yuka": ["node", str(HERE / "yuka" / "adapter.js")]}
TICK_RATE = 20
TRIALS = 360

Position = list[float]
Pose = tuple[Position, float, Position]  # The guard's feet and facing, and the thief's feet.


@dataclass
class Experiment:
    name: str
    poses: list[Pose]  # One for each tick.
    boxes: list[tuple[Position, Position]] = field(default_factory=list)
    memory: float | str = "never"


def around(name: str, centre: float, bearing: float, distance: float) -> Experiment:
    """A guard with a cone of 90 degrees and 20 m faces each whole degree in turn."""
    def pose(facing: int) -> Pose:
        turn = math.radians(facing + bearing)
        thief = [centre + distance * math.cos(turn), 0, centre + distance * math.sin(turn)]
        return [centre, 0, centre], facing, thief
    return Experiment(name, [pose(facing) for facing in range(TRIALS)])


def across(name: str, thief_x: float, boxes: list[tuple[Position, Position]]) -> Experiment:
    """Level lines at a height of 1.7 m, fanned out through x = 5, z = 0."""
    slopes = [(trial - TRIALS / 2) / 1000 for trial in range(TRIALS)]
    return Experiment(name, [([0, 0, -5 * slope], 0, [thief_x, 0, (thief_x - 5) * slope])
                             for slope in slopes], boxes)


def experiments() -> Iterator[Experiment]:
    yield around("on the edge of the cone", 0, 45, 10)
    yield around("0.001 degree inside the cone", 0, 44.999, 10)
    yield around("0.001 degree outside the cone", 0, 45.001, 10)
    yield around("exactly at the range", 0, 0, 20)
    yield around("1 mm inside the range", 0, 0, 19.999)
    yield around("1 mm inside the range, at x = z = 10 km", 10_000, 0, 19.999)
    yield around("1 mm inside the range, at x = z = 90 km", 90_000, 0, 19.999)
    yield across("through the seam of two walls", 10,
                 [([5, 0, -9], [5, 3, 0]), ([5, 0, 0], [5, 3, 9])])
    yield across("along the top of a wall", 10, [([5, 0, -9], [6, 1.7, 9])])
    yield across("1 mm above a wall", 10, [([5, 0, -9], [6, 1.699, 9])])
    yield across("1 mm below the top of a wall", 10, [([5, 0, -9], [6, 1.701, 9])])
    yield across("target resting against a wall", 8, [([8, 0, -9], [9, 3, 9])])
    glimpse: list[Pose] = [([0, 0, 0], 0, [-5 if tick else 5, 0, 0]) for tick in range(9)]
    yield Experiment("the tick on which a memory of 0.3 s ends", glimpse * TRIALS, memory=0.3)


def scenario_of(experiment: Experiment) -> object:
    guard, thief = [], []
    for tick, (feet, facing, target) in enumerate(experiment.poses):
        time = tick / TICK_RATE
        guard.append({"t": time, "jump": True, "at": feet, "facing": facing})
        thief.append({"t": time, "jump": True, "at": target})
    archetype = {"sight": {"main": {"range": 20, "fov": 90}}, "memory": {"lost": experiment.memory}}
    return {"policy": {"tick_rate": TICK_RATE, "archetypes": {"guard": archetype}},
            "duration": (len(experiment.poses) - 1) / TICK_RATE,
            "level": {"boxes": {f"wall{index}": {"min": low, "max": high}
                                for index, (low, high) in enumerate(experiment.boxes)}},
            "actors": {"guard": {"archetype": "guard", "path": guard}, "thief": {"path": thief}}}


def states_by_tick(trace: Path, ticks: int) -> list[str]:
    states = ["lost"] * ticks  # So that one missed first sighting counts once.
    for line in map(json.loads, trace.read_text(encoding="utf-8").splitlines()):
        if line.get("event") == "state":
            tick = round(line["t"] * TICK_RATE)
            states[tick:] = [line["to"]] * (ticks - tick)
    return states


def measure(program: str, experiment: Experiment, folder: Path) -> Iterator[int]:
    scenario, job, trace = folder / "edge.yaml", folder / "job.json", folder / "trace.jsonl"
    scenario.write_text(json.dumps(scenario_of(experiment)), encoding="utf-8")
    subprocess.run([program, "export", scenario, "-o", job], check=True)
    subprocess.run([program, "run", scenario, "--trace", trace], check=True)
    reference = states_by_tick(trace, len(experiment.poses))
    for command in ENGINES.values():
        trace.unlink()
        subprocess.run([*command, job, trace], check=True, stdout=subprocess.DEVNULL)
        states = states_by_tick(trace, len(experiment.poses))
        yield sum(ours != theirs for ours, theirs in zip(reference, states))


def main(program: str) -> None:
    print(f"| wrong, of {TRIALS} trials | {' | '.join(ENGINES)} |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for experiment in experiments():
            counts = measure(program, experiment, Path(folder))
            print(f"| {experiment.name} | {' | '.join(map(str, counts))} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
