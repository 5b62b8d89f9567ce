"""Every command that writes: it loses no file, and leaves no part of an output behind."""

import os
import resource
import signal
import subprocess
import time

from sandbox import GLIMPSE, PROGRAM, Sandbox, edited

# One triangle of floor, whose buffer has a name that says nothing of its kind.
FLOOR = """{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5120, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 9}], "buffers": [{"uri": "%s", "byteLength": 9}]}"""
CORNERS = bytes(value % 256 for value in (-9, 0, -9, -9, 0, 20, 20, 0, -9))
POLICY = "archetypes: {guard: {sight: {main: {range: 10, fov: 90}}}}\n"
SCENARIO = "policy: ../guard.yaml\nlevel: {mesh: ../floor.gltf}\n" + GLIMPSE.split("90}}\n")[1]
A = "scenarios/a.yaml"

# Each with an ending that it accepts.
WRITERS = {f"run {A} --trace": "", f"export {A} -o": "", f"bake {A} -o": "",
           "bake floor.gltf -o": "", f"map {A} --cell 8 -o": ".svg", "report -o": ".html",
           f"sweep {A} --vary archetypes.guard.sight.main.range=4..6 --step 1 -o": ".yaml",
           "test --junit": ".xml", "lint --allow no-hysteresis --junit": ".xml"}


class Project(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("guard.yaml", POLICY)
        self.write(A, SCENARIO)
        self.floor("corners")
        self.sightline("test", "--update")

    def floor(self, buffer):
        self.write("floor.gltf", FLOOR % buffer)
        self.write(buffer, CORNERS)

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def refuses(self, command, cause=""):
        with self.subTest(command):
            before = self.contents()
            self.assertIn(cause, self.sightline(*command.split(), status=2))
            self.assertEqual(self.contents(), before)


class NothingIsReplaced(Project):
    def test_a_buffer_that_is_read(self):
        for command, ending in WRITERS.items():
            self.floor("buffer" + ending)
            self.refuses(f"{command} absent/../buffer{ending}", "buffer" + ending)

    def test_a_mesh_policy_or_golden_behind_a_link(self):
        for command, ending in [*WRITERS.items(), ("schema -o", "")]:
            for target in ["floor.gltf", "guard.yaml", "golden/a.jsonl"]:
                link = self.folder / ("link" + ending)
                link.symlink_to(target)
                self.refuses(f"{command} {link.name}", link.name)
                link.unlink()

    def test_a_navmesh_but_by_bake(self):
        self.sightline("bake", A, "-o", "nav.bin")
        self.refuses(f"run {A} --trace nav.bin")
        self.write(A, edited(SCENARIO, "gltf}", "gltf, navmesh: ../nav.bin}"))
        self.refuses(f"export {A} -o nav.bin")
        self.sightline("bake", A, "-o", "nav.bin")

    def test_a_log_that_is_read(self):
        self.write("play.txt", "t,x,y,z\n0,5,0,0\n1,6,0,0\n")
        self.write(A, SCENARIO + "  cat: {path: {log: ../play.txt}}\n")
        for command in [f"run {A} --trace", f"export {A} -o"]:
            self.refuses(command + " play.txt", "the input")

    def test_goldens_wherever_they_lie(self):
        self.write("loose/b.yml", GLIMPSE + "cases: {x: {}}")
        self.sightline("test", "loose", "--update")
        self.refuses(f"run {A} --trace loose/golden/b.x.jsonl", "--update")
        (self.folder / "golden").rename(self.folder / "store")
        (self.folder / "golden").symlink_to("store")
        self.refuses(f"run {A} --trace store/a.jsonl", "golden")
        for _ in range(2):
            self.sightline("run", A, "--trace", "home/golden/out.jsonl")

    def test_an_update_spares_what_a_later_scenario_reads(self):
        self.write("scenarios/z.yaml", GLIMPSE + "level: {mesh: ../wall.obj}")
        self.write("wall.obj", "v 2 0 -9\nv 2 0 9\nv 2 9 0\nf 1 2 3")
        (self.folder / "golden/a.jsonl").unlink()
        (self.folder / "golden/a.jsonl").symlink_to("../wall.obj")
        self.refuses("test --update --jobs 1", "the input")

    def test_a_refused_report_stops_the_other_outputs(self):
        self.floor("buffer.xml")
        self.write(A, edited(SCENARIO, "t: 2s", "t: 2.5s"))
        for command in ["test --update", "report -o a.html"]:
            self.refuses(command + " --junit buffer.xml", "the input")

    def test_one_output_by_another(self):
        self.sightline("report", "-o", "a.html", "--junit", "a.html", status=2)
        self.assertTrue(self.read("a.html").lower().startswith("<!doctype html"))


class WholeOrNothing(Project):
    def test_on_a_full_disk(self):
        def limit(size):
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        def fails(command, size):
            with self.subTest(command):
                before = self.contents()
                done = subprocess.run([PROGRAM, *command.split()], cwd=self.folder, check=False,
                                      capture_output=True, preexec_fn=lambda: limit(size))
                self.assertEqual(done.returncode, 2, done.stderr)
                self.assertIn(b"cannot write", done.stdout + done.stderr)
                self.assertEqual(self.contents(), before)

        for command, ending in [*WRITERS.items(), ("schema -o", "")]:
            fails(f"{command} new/out{ending}", 20)
        fails(f"explore {A} --out new", 20)
        # Only the largest file of the set does not fit.
        for command in ["init", "certify guard.yaml --emit"]:
            folder = command.split()[0]
            self.sightline(*command.split(), folder)
            size = max(len(text or "") for path, text in self.contents().items()
                       if self.folder / folder in path.parents) - 1
            fails(command + " new/deep", size)
        self.write("guard.yaml", edited(POLICY, "10", "11"))
        fails("certify guard.yaml --emit certify", size // 2)
        self.write(A, edited(SCENARIO, "t: 2s", "t: 2.5s"))
        fails("test --update", 20)

    def test_at_an_interrupt(self):
        self.write("scenarios/long.yaml", edited(edited(GLIMPSE, "3s", "86400s"),
                                                 "policy:", "policy:\n  tick_rate: 1000"))
        self.write("wide.obj", "v 0 0 0\nv 0 0 300\nv 300 0 0\nf 1 2 3")
        self.write(A, edited(SCENARIO, "t: 2s", "t: 2.5s"))
        before = self.contents()
        for number, command in [
                (signal.SIGINT, "run scenarios/long.yaml --trace new/out"),
                (signal.SIGTERM, "export scenarios/long.yaml -o new/out"),
                (signal.SIGHUP, "report -o new/out.html"),
                (signal.SIGINT, "bake wide.obj --cell-size 0.05 -o new/out"),
                (signal.SIGINT, "map scenarios/long.yaml -o new/out.svg"),
                (signal.SIGINT, "test --update --jobs 1")]:
            with self.subTest(command), subprocess.Popen(
                    [PROGRAM, *command.split()], cwd=self.folder, stdout=subprocess.DEVNULL,
                    preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
                while process.poll() is None and not any(
                        name.startswith(".sightline-")
                        for _, _, names in os.walk(self.folder) for name in names):
                    time.sleep(0.002)
                process.send_signal(number)
                self.assertEqual(process.wait(30), -number)
                self.assertEqual(self.contents(), before)
