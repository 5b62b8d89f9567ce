"""A sandbox with a game that is a shell script, and that mostly copies a prepared trace."""

import json

from sandbox import GLIMPSE, PROGRAM, Sandbox

GAME = "sh game.sh {job} {trace}"
# Sets the variables from the job's second line.
READ_JOB = """\
IFS='"' read -r _ _ _ scenario _ _ _ rest <<END
$(sed -n 2p "$1")
END
fps=${rest#*fps\\":\\"}; fps=${fps%%\\"*}
name=${rest%%\\"*}; [ "$name" != fps ] || name=
"""
KINDS = ["sight", "state", "last_known", "heard", "touch", "damage", "alert", "primary"]
OURSELVES = f'exec "{PROGRAM}" run "$scenario" ${{name:+--case "$name"}} --trace "$2" '


def event(time, kind, **keys):
    return {"t": time, "event": kind, "observer": "guard", "target": "thief", **keys}


def sights(*times):
    """The verdict flips at each of the times."""
    return [event(time, "sight", visible=index % 2 == 0) for index, time in enumerate(times)]


def trace(events, reports=("sight",), end=3, **header):
    lines = [{"format": "sightline-game-trace", "version": 1, "reports": reports, **header},
             *events, {"event": "end", "t": end}]
    return "".join(json.dumps(line) + "\n" for line in lines)


def accepting_all_but(*reports):
    return ["--accept", ",".join(kind for kind in KINDS if kind not in reports)]


class GameSandbox(Sandbox):
    def setUp(self):
        super().setUp()
        self.scenario(GLIMPSE)

    def scenario(self, text, name="a"):
        self.write(f"scenarios/{name}.yaml", text)
        self.sightline("test", f"scenarios/{name}.yaml", "--update")

    def play(self, script, *flags, status=0, fps="30"):
        self.write("game.sh", READ_JOB + script)
        return self.sightline("test", "--fps", fps, "--game", GAME, *flags, status=status)

    def judge(self, traces, *flags, status=0):
        """Takes one trace, or one for each rate. Accepts the kinds that the game leaves out."""
        traces = traces if isinstance(traces, dict) else {"30": traces}
        if status < 2:
            header = json.loads(next(iter(traces.values())).splitlines()[0])
            flags = [*flags, *accepting_all_but(*header["reports"])]
        for fps, text in traces.items():
            self.write(f"{fps}.jsonl", text)
        return self.play('cp "$fps.jsonl" "$2"', *flags, status=status, fps=",".join(traces))

    def played(self, *arguments, **keys):
        """The results of `play`."""
        return json.loads(self.play(*arguments, "--json", **keys))["results"]

    def judged(self, *arguments, **keys):
        """The first result of `judge`."""
        return json.loads(self.judge(*arguments, "--json", **keys))["results"][0]

    def assert_verdicts(self, result, *verdicts, by_rate=False):
        self.assertEqual(tuple(result["game"]["verdicts"].values()), verdicts, result)
        self.assertEqual(result["game"]["depends_on_frame_rate"], by_rate)
