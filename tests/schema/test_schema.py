"""Holds the schemas against a real validator, and against the program's own readers."""

import json
import re
import shutil
import subprocess

import jsonschema
import yaml
from sandbox import GLIMPSE, PROGRAM, REPOSITORY, Sandbox, edited

FOLDERS = ["scenarios", "policies", "src/harness/commands/init/starter", "tests/games"]
STRAY = "qqqqqqqqqqqq"


def kind_of(tree):
    if "game" in tree:
        return "project"
    if "requirements" in tree:
        return "requirements"
    return "policy" if "archetypes" in tree else "scenario"


def load(text):
    return yaml.load(text, yaml.CSafeLoader)


def maps_in(tree):
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    for child in tree if isinstance(tree, list) else []:
        yield from maps_in(child)


class Schemas(Sandbox):
    def setUp(self):
        super().setUp()
        self.schemas = {kind: json.loads(self.sightline("schema", kind))
                        for kind in ["scenario", "policy", "requirements", "project"]}
        self.records = [node["properties"] for schema in self.schemas.values()
                        for node in maps_in(schema) if "required" in node and "type" in node]

    def errors(self, tree):
        return list(jsonschema.Draft7Validator(self.schemas[kind_of(tree)]).iter_errors(tree))

    def test_each_is_a_valid_schema_with_help_for_every_key(self):
        for schema in self.schemas.values():
            jsonschema.Draft7Validator.check_schema(schema)
        self.assertEqual([key for record in self.records for key, value in record.items()
                          if not value["description"]], [])
        self.assertIn("Height of the eye above the feet. From -1000m to 1000m. Default: 1.7m.",
                      [record["eye"]["description"] for record in self.records if "eye" in record])

    def test_every_file_that_we_ship_is_valid(self):
        kinds = set()
        for path in [path for folder in FOLDERS for path in (REPOSITORY / folder).rglob("*.yaml")]:
            tree = load(path.read_bytes())
            kinds.add(kind_of(tree))
            with self.subTest(path):
                self.assertIsNone(jsonschema.exceptions.best_match(self.errors(tree)))
        self.assertEqual(kinds, set(self.schemas))

    def test_what_the_reader_refuses_for_its_form_is_invalid(self):
        self.assertEqual(self.errors(load(GLIMPSE)), [])
        for old, new in [("range:", "rnage:"), ("fov: 90", "fov: 361"), ("fov: 90", "fov: wide"),
                         ("duration: 3s", "duration: 3m"), ("duration: 3s", ""),
                         ("at: [0, 0]", "at: [0]"), ("jump: true", "jump: 1"), ("t: 1s, ", ""),
                         ("fov: 90", "fov: 90, los: glass"), ("actors:", "space: cry\nactors:"),
                         ("actors:", "expect: [{state: seen}]\nactors:"),
                         ("fov: 90", "fov: 90, min_points: 1.5")]:
            with self.subTest(new):
                text = edited(GLIMPSE, old, new)
                self.sightline("run", self.write("a.yaml", text), status=2)
                self.assertNotEqual(self.errors(load(text)), [])

    def test_only_a_file_that_extends_or_is_shared_may_leave_things_out(self):
        part = load("level: {boxes: {crate: none, wall: {layer: wood}}}")
        self.assertNotEqual(self.errors(part), [])
        self.assertEqual(self.errors({"extends": ["a.yaml"], **part}), [])
        self.assertEqual(self.errors({"shared": True, **part}), [])
        self.assertNotEqual(self.errors({"extends": "a.yaml", "levle": {}}), [])
        self.assertNotEqual(self.errors({"extends": "a.yaml", "damage": [{"t": 1}]}), [])
        self.assertEqual(self.errors(load(
            "{extends: a.yaml, archetypes: {}, behavior: {graphs: {guard: {start: rest}}}}")), [])

    def test_every_key_that_a_reader_offers_is_in_the_schema(self):
        """A stray key makes the reader list the keys of that map."""
        for folder in FOLDERS[:2]:
            shutil.copytree(REPOSITORY / folder, self.folder / folder)
        offers, tried = set(), set()
        for path in sorted(self.folder.rglob("*.yaml")):
            tree = load(path.read_bytes())
            for node in [] if kind_of(tree) == "requirements" else list(maps_in(tree)):
                fitting = [frozenset(record) for record in self.records if set(node) <= set(record)]
                if tried.issuperset(fitting) or not node:
                    continue
                tried.update(fitting)
                node[STRAY] = 1
                probe = path.with_suffix(".probe")
                probe.write_text(json.dumps(tree))
                del node[STRAY]
                offer = re.search(f"unknown key '{STRAY}'; use ([^(\n]*)", self.lint(probe))
                if offer:
                    offers.add(frozenset(re.findall(r"\w+", offer[1].replace(" or ", " "))))
        self.assertGreater(len(offers), 30)
        # A path or a noise offers the ways into its other forms beside its own keys.
        for offer in [offer - {"log", "keyframes"} for offer in offers]:
            self.assertTrue(any(offer <= set(record) for record in self.records), sorted(offer))

    def lint(self, path):
        done = subprocess.run([PROGRAM, "lint", path], capture_output=True, text=True, check=False)
        return done.stdout + done.stderr

    def test_an_unknown_kind_is_refused_and_a_file_is_written(self):
        self.assertIn("did you mean 'policy'", self.sightline("schema", "polcy", status=2))
        self.sightline("schema", "-o", "out/a.json")
        self.assertEqual(json.loads(self.read("out/a.json")), self.schemas["scenario"])
