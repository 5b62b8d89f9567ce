"""Runs the real program in a folder of its own. SIGHTLINE names the program."""

import json
import os
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

PROGRAM = str(Path(os.environ["SIGHTLINE"]).resolve())
REPOSITORY = Path(__file__).resolve().parents[2]
# The failures that tests provoke must not be marked on this repository's files.
os.environ.pop("GITHUB_ACTIONS", None)

# The thief appears at 1 s and vanishes at 2 s.
GLIMPSE = """\
policy:
  archetypes:
    guard:
      sight: {main: {range: 10, fov: 90}}
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [-5, 0]
    path:
      - {t: 1s, at: [5, 0], jump: true}
      - {t: 2s, at: [-5, 0], jump: true}
"""


def edited(text, old, new):
    assert old in text, old
    return text.replace(old, new, 1)


class Sandbox(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).encode()
        path.write_bytes(content)
        return path

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def sightline(self, *arguments, status=0, folder="."):
        """Returns standard output and error together, and asserts the exit status."""
        done = subprocess.run(
            [PROGRAM, *map(str, arguments)], cwd=self.folder / folder, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600, check=False)
        output = done.stdout.decode(errors="replace")
        self.assertEqual(done.returncode, status, output)
        return output

    def json(self, *arguments, status=0, folder="."):
        """What the command prints with --json."""
        done = subprocess.run(
            [PROGRAM, *map(str, arguments), "--json"], cwd=self.folder / folder,
            stdin=subprocess.DEVNULL, capture_output=True, timeout=600, check=False)
        self.assertEqual(done.returncode, status, (done.stdout + done.stderr).decode())
        return json.loads(done.stdout)

    def results(self, *arguments, **keys):
        return self.json(*arguments, **keys)["results"]

    def outcomes(self, *arguments, **keys):
        return [result["outcome"] for result in self.results(*arguments, **keys)]

    def unchecked(self, *arguments, **keys):
        """For each thing that was not checked, the first name that would accept it."""
        return [one["accept"][0] for one in self.results(*arguments, **keys) if one["accept"]]
