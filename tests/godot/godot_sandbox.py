"""A Godot project in a folder of its own, set up by `sightline init --godot`."""

import json
import os
import shutil
import subprocess
from unittest import mock

from sandbox import REPOSITORY, Sandbox, edited

ADDON = "addons/sightline/"


class GodotSandbox(Sandbox):
    source = "tests/godot/project"

    def setUp(self):
        super().setUp()
        self.folder /= "my gäme"
        shutil.copytree(REPOSITORY / self.source, self.folder, dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("addons", ".godot", "golden", "datasheets"))
        self.sightline("init", "--godot")
        # Godot keeps logs and settings there.
        for name in "HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME":
            self.set_variable(name, str(self.folder / ".home"))

    def set_variable(self, name, value):
        self.enterContext(mock.patch.dict(os.environ, {name: value}))

    def edit(self, name, old, new):
        self.write(name, edited(self.read(name), old, new).encode())

    def append(self, name, text):
        self.write(name, (self.read(name) + text).encode())

    def godot(self, *arguments, status=0, fps=60):
        done = subprocess.run(
            ["godot", "--headless", "--no-header", "--fixed-fps", str(fps), *map(str, arguments)],
            cwd=self.folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, text=True, timeout=120, check=False)
        self.assertEqual(done.returncode, status, done.stdout)
        if status == 0:
            # Godot cannot unload some scripts with static variables, and says so as it exits.
            self.assertNotRegex(done.stdout, "(ERROR|WARNING):(?!.* at exit)")
        return done.stdout

    def job(self, scenario, name="job", fps=60):
        self.write(f"{name}.yaml", scenario)
        self.sightline("export", f"{name}.yaml", "--fps", fps, "-o", f"{name}.json")
        return json.loads(self.read(f"{name}.json"))

    def launch(self, *scenarios, fps=60, engine_fps=None, status=0):
        """Plays them in one launch, and returns what Godot printed."""
        for index, scenario in enumerate(scenarios):
            self.job(scenario, f"job{index}", fps)
        self.write("jobs.jsonl", "".join(
            json.dumps({"job": f"job{index}.json", "trace": f"trace{index}.jsonl"}) + "\n"
            for index in range(len(scenarios))))
        return self.godot("-s", ADDON + "play.gd", "--", "jobs.jsonl", fps=engine_fps or fps,
                          status=status)

    def trace(self, index=0):
        return [json.loads(line) for line in self.read(f"trace{index}.jsonl").splitlines()]

    def play(self, *scenarios, **keys):
        """For each scenario, the times at which sight or the state changed, and to what."""
        self.launch(*scenarios, **keys)
        return [[(line["t"], line.get("visible", line.get("to"))) for line in self.trace(i)[1:-1]]
                for i in range(len(scenarios))]

    def assert_events(self, events, expected, within=0.051):
        """By default, to the three physics steps that an area may need to notice a body."""
        self.assertEqual([value for _, value in events], [value for _, value in expected], events)
        for (time, _), (wanted, _) in zip(events, expected):
            self.assertAlmostEqual(time, wanted, delta=within, msg=events)

    def use_2d(self):
        self.edit("sightline.yaml", "space: godot", "space: 20px/m")
        shutil.copy(self.folder / "flat/adapter.gd", self.folder / "sightline_adapter.gd")
