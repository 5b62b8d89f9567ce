"""Uses Sightline from outside the checkout. SIGHTLINE_BUILD names a finished build."""

import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["SIGHTLINE_BUILD"]).resolve()
REPOSITORY = Path(__file__).resolve().parents[2]

# Suspicious on the noise, detected on the blow, lost behind the door, detected once it is open.
PLAYED = re.compile(r"""a\.navmesh: .+
tick 2: thief is in state 2
tick 4: thief is in state 4
tick 5: thief is in state 3
target: no living actor has the id \d+
tick 20: thief is in state 4
seen at x = 5; tick 21 is due at 1050 ms
""")

SCENARIO = """\
policy: ../policy.yaml
duration: 1s
golden: none
actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [$x, 0]}}
cases: {near: {x: 5}, far: {x: FAR}}
expect: [{state: detected}]
"""


def run(*command, succeeds=True):
    done = subprocess.run([str(part) for part in command], stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, timeout=900, check=False)
    assert (done.returncode == 0) == succeeds, f"{command}\n{done.stdout}"
    return done.stdout


def configure(source, *options):
    run("cmake", "-G", "Ninja", "-S", source, "-B", source / "build", *options)
    return source / "build"


def tests_of(build):
    return sorted(re.findall(r"Test +#\d+: (.*)", run("ctest", "--test-dir", build, "-N")))


class Outside(unittest.TestCase):
    scenario_tests = ["one case: scenarios/hall/blind.YML", "one case: scenarios/hall/sound.yaml",
                      "scenarios/hall/blind.YML", "scenarios/hall/sound.yaml"]

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="sightline outside ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def game_project(self):
        game = shutil.copytree(REPOSITORY / "tests/install/consumer", self.folder / "game")
        hall = game / "scenarios/hall"
        hall.mkdir(parents=True)
        (hall.parent / "policy.yaml").write_text(
            "# For actors: guards.\narchetypes: {guard: {sight: {main: {range: 10, fov: 90}}}}\n")
        (hall / "sound.yaml").write_text(SCENARIO.replace("FAR", "10"), encoding="utf-16")
        (hall / "blind.YML").write_text(SCENARIO.replace("FAR", "11"))
        (hall / ".sound.yaml").write_text("An editor's copy.")
        return game

    def assert_game_plays(self, build):
        run("cmake", "--build", build, "--target", "game", "--parallel", os.cpu_count())
        self.assertRegex(run(build / "game"), PLAYED)
        exported = run("nm", "--dynamic", build / "libplugin.so")
        self.assertEqual(re.findall(r" (sightline_.*|_Z4playv)", exported), ["_Z4playv"])


class Installed(Outside):
    def install(self):
        """To one place, and then moved: nothing may remember where it was."""
        run("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "prefix")

    def test_a_game_finds_the_package_and_runs_its_scenarios(self):
        prefix = self.install()
        for file in prefix.rglob("*.cmake"):
            self.assertNotRegex(file.read_text(), r"(?<![\w}])" + re.escape(str(REPOSITORY)))
        build = configure(self.game_project(), f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assert_game_plays(build)

        self.assertEqual(tests_of(build), self.scenario_tests)
        failed = run("ctest", "--test-dir", build, succeeds=False).partition("FAILED:")[2]
        self.assertEqual(re.findall(r"- (.*) \(Failed", failed), ["scenarios/hall/blind.YML"])

        shutil.rmtree(build.parent / "scenarios/hall")
        self.assertIn("there is no scenario", run("cmake", build, succeeds=False))

    def test_the_runtime_needs_no_format_and_no_file(self):
        needed = run("nm", "--undefined-only", "--demangle",
                     next(self.install().rglob("libsightline_runtime.a")))
        self.assertIn("operator new", needed)
        self.assertNotRegex(needed, r"YAML|fmt::|filesystem|stream|fopen|printf|chrono|pthread")

    def test_the_shared_library_exports_the_c_interface_and_nothing_else(self):
        prefix = self.install()
        headers = "".join(file.read_text() for file in prefix.glob("include/sightline/*.h"))
        declared = re.findall(r"(?m)^\w[\w *]* (sightline_\w+)\(", headers)
        self.assertIn("sightline_load_policy", declared)
        library = next(prefix.rglob("libsightline.so"))
        exported = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", library)
        self.assertCountEqual(exported.split(), declared)
        program = self.folder / "first_world"
        run("cc", REPOSITORY / "tools/examples/first_world.c", f"-I{prefix}/include", library,
            f"-Wl,-rpath,{library.parent}", "-o", program)
        self.assertEqual(run(program), "detected at x = 10 on tick 40\n")

    def test_packages_hold_what_is_installed_and_serve_a_project_in_c(self):
        def files_in(root):
            return sorted(re.sub(r"^lib/[^/]+-[^/]+/", "lib/", str(path.relative_to(root)))
                          for path in root.rglob("*") if path.is_file())

        installed = files_in(self.install())
        self.assertLessEqual({"bin/sightline", "include/sightline/sightline.h",
                              "share/sightline/policies/thief.yaml"}, set(installed))
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)

        with tarfile.open(next(self.folder.glob("sightline-*.tar.gz"))) as archive:
            archive.extractall(self.folder / "archive")
        prefix = next((self.folder / "archive").iterdir())
        self.assertEqual(files_in(prefix), installed)
        examples = shutil.copytree(REPOSITORY / "tools/examples", self.folder / "examples")
        build = configure(examples, f"-DCMAKE_PREFIX_PATH={prefix}")
        run("cmake", "--build", build)
        self.assertEqual(run(build / "first_world"), "detected at x = 10 on tick 40\n")

        package = next(self.folder.glob("sightline_*.deb"))
        run("dpkg-deb", "--extract", package, self.folder / "deb")
        self.assertEqual(files_in(self.folder / "deb/usr"), installed)
        program = self.folder / "deb/usr/bin/sightline"
        run(program, "test", REPOSITORY / "scenarios/teams")
        depends = re.findall(r"(?:^|, )([^ ,\n]+)", run("dpkg-deb", "--field", package, "Depends"))
        owned = run("dpkg", "--listfiles", *depends)
        for library in re.findall(r"NEEDED +(\S+)", run("objdump", "-p", program)):
            self.assertIn(f"/{library}\n", owned)
        for config in ["hwy-config.cmake", "fmt-config.cmake", "libyaml.so\n"]:
            self.assertIn(config, owned)


class Fetched(Outside):
    def test_a_game_fetches_the_source_and_keeps_its_own_settings(self):
        # A repository of the files as they are, so that uncommitted work is tested too.
        origin = self.folder / "origin"
        for part in ["cmake", "engines/godot/addons", "include", "src", "third_party"]:
            shutil.copytree(REPOSITORY / part, origin / part)
        shutil.copy(REPOSITORY / "CMakeLists.txt", origin)
        git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@localhost"]
        run(*git, "init", "--initial-branch=main")
        run(*git, "add", ".")
        run(*git, "commit", "--no-gpg-sign", "--message=Source")

        build = configure(self.game_project(), f"-DSIGHTLINE_URL=file://{origin}",
                          "-DCMAKE_BUILD_TYPE=")
        self.assert_game_plays(build)
        self.assertEqual(tests_of(build), self.scenario_tests)
        self.assertIn("\nCMAKE_BUILD_TYPE:STRING=\n", (build / "CMakeCache.txt").read_text())
        own_command = run("ninja", "-C", build, "-t", "commands", "-s",
                          "CMakeFiles/plugin.dir/plugin.cpp.o")
        self.assertIn("-fno-exceptions", own_command)
        self.assertNotRegex(own_command, r"-std=\S+20|-Wshadow|-ffp-contract|-fexceptions| -O")
        self.assertEqual(list(build.glob("CPack*")), [])
        run("cmake", "--install", build, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists())
