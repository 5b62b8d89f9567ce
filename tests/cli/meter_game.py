"""A game for tests, in Unreal's centimetres. Its guard sees 10 m all round, through anything. He is
alert after 1.5 s of that, and calm 4 s after it ends.

Run as `meter_game.py JOBS [KEY=VALUE...]`.
"""

import json
import math
import sys
from pathlib import Path

TUNING = {
    "spot": 1.5, "range": 1000,
    "poll": 0,     # Looks when this long has passed since the last look.
    "step": 0,     # Credits each look with this, and not with the time that passed.
    "clamp": 100,  # Credits no look with more.
    "leak": 0,     # Each job that was played before adds this to `spot`.
    "blink": -1,   # Is calm for the one frame after this time.
    "states": 1, "sight": 1, "loads": 0, "crash": 0}


def play(job, tuning):
    reports = ["state"] * int(tuning["states"]) + ["sight"] * int(tuning["sight"])
    yield {"format": "sightline-game-trace", "version": 1, "reports": reports,
           "supports": ["save_load", "respawn", "scene", "moving_objects"] * int(tuning["loads"])}
    spot = tuning["spot"]
    tuning["spot"] += tuning["leak"]
    feet, told = {}, {"sight": False, "state": "Patrol"}
    looked = seen = unseen = before = 0
    alert = visible = False
    for frame in job["frames"]:
        now = frame["t"]
        feet.update({pose[0]: pose[1:4] for pose in frame["poses"]})
        if now - looked >= tuning["poll"]:
            passed = tuning["step"] or min(now - looked, tuning["clamp"])
            looked, visible = now, math.dist(feet[0], feet[1]) < tuning["range"]
            seen, unseen = (seen + passed, 0) if visible else (0, unseen + passed)
            alert = seen >= spot or (alert and unseen < 4)
        state = "Alert" if alert else "Curious" if visible else "Patrol"
        if before <= tuning["blink"] < now:
            state = "Patrol"
        before = now
        for kind, key, value in [("sight", "visible", visible), ("state", "to", state)]:
            if kind in reports and told[kind] != value:
                told[kind] = value
                yield {"t": now, "event": kind, "observer": "guard", "target": "thief", key: value}
    yield {"t": before, "event": "end"}


def main():
    tuning = TUNING | {key: float(value) for key, value in (x.split("=") for x in sys.argv[2:])}
    with open("launches.txt", "a", encoding="utf-8") as launches:
        launches.write("launched\n")
    for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
        files = json.loads(line)
        job = json.loads(Path(files["job"]).read_text(encoding="utf-8"))
        if str(int(tuning["crash"])) == job["fps"]:
            sys.exit(1)
        Path(files["trace"]).write_text(
            "".join(json.dumps(event) + "\n" for event in play(job, tuning)), encoding="utf-8")


if __name__ == "__main__":
    main()
