// Shows, without Sightline, that each fault changes what its game does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { NEAR, playScene } from "../scene.js";
import { DESIGNS, FAULTS } from "./index.js";

/** Longer than any game's period and a frame, so that a later look is not taken for a fault. */
const NOTICEABLE = 0.3;

const untimed = (event) => JSON.stringify({ ...event, t: 0 });

for (const { name, what, scene, healthy, game } of [...FAULTS, ...DESIGNS]) {
  test(`${name}: ${what}`, () => {
    const [right, wrong] = [healthy, game].map((one) =>
      playScene(one, { duration: 8, thief: NEAR, ...scene }),
    );
    const differs = (event, index) =>
      untimed(event) !== untimed(wrong[index]) || Math.abs(event.t - wrong[index].t) > NOTICEABLE;
    assert.ok(right.length !== wrong.length || right.some(differs), JSON.stringify(right));
  });
}
