// Both halves, in small: no healthy game gets a finding, and faults do. matrix.js is the whole.
import assert from "node:assert/strict";
import { test } from "node:test";
import { failedVerdicts, FIGURES, findings, Project, wrongFigures } from "./examine.js";

/** @param {string} title @param {string} game @param {(project: Project) => void} check */
const inProject = (title, game, check) =>
  test(title, (context) => {
    const project = new Project(game);
    context.after(() => project.remove());
    check(project);
  });

for (const game of Object.keys(FIGURES)) {
  inProject(`${game} has no finding, and the right figures`, game, (project) => {
    const measured = project.measure(game);
    assert.deepEqual(findings(measured), []);
    assert.deepEqual(Object.keys(measured.datasheet.fps), ["30", "60", "144"]);
    assert.deepEqual(wrongFigures(game, measured.datasheet), []);
    assert.equal(measured.exit_status, 0);
    assert.equal(project.test(game).exit_status, 0);
  });
}

for (const [game, fault, relation] of [
  ["fan", "turns-twice", "turned"],
  ["poll", "no-ray-once-seen", "seen_after_cover"],
  ["thinker", "level-ray", "seen_through"],
  ["timer", "old-player", "respawn"],
]) {
  inProject(`measure finds ${fault}`, game, (project) => {
    const measured = project.measure(fault, "--fps", "30");
    assert.ok(findings(measured).includes(relation), `found: ${findings(measured)}`);
    assert.equal(measured.exit_status, 1);
  });
}

inProject("each verdict of test finds its own kind of fault", "timer", (project) => {
  const failed = (/** @type {string} */ fault, scenario = "door") =>
    failedVerdicts(project.test(fault, `scenarios/${scenario}.yaml`, "--fps", "30,60"));
  assert.deepEqual(failed("fills-by-frame"), ["rates"]);
  assert.deepEqual(failed("mirror-cone", "patrol"), ["promises"]);
  project.test("timer", "scenarios/door.yaml", "--fps", "30,60", "--update");
  assert.deepEqual(failed("timer"), []);
  assert.deepEqual(failed("meter-below-zero"), ["golden"]);
});
