// Holds each healthy game to figures.json, at slow, fast, uneven and stalled frames.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { bearing, FAR, jumps, NEAR, playScene, wall } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */

const FIGURES = JSON.parse(readFileSync(new URL("figures.json", import.meta.url), "utf8"));
const DETECTED = ["Alert", "CHASE", "attack", "Combat", "Red"];
const CALM = ["Patrol", "IDLE", "stand", "Relaxed", "Green"];

for (const [name, figures] of Object.entries(FIGURES)) {
  /** @type {Game} */
  const game = (await import(`./${name}/game.js`)).default;
  const states = game.reports.includes("state");
  /** @param {Scene} scene */
  const events = (scene, observer = "guard") =>
    playScene(game, scene).filter(
      (it) => it.observer === observer && it.event === (states ? "state" : "sight"),
    );
  /** @param {Record<string, any>} event */
  const detects = (event) => event.visible ?? DETECTED.includes(event.to);
  /** @param {Scene["thief"]} thief */
  const reacts = (thief, more = {}, observer = "guard") =>
    events({ duration: 4, fps: 15, thief, ...more }, observer).length > 0;
  /** @param {number[]} thief */
  const keeps = (thief) => {
    const all = events({ duration: 10, fps: 15, thief: jumps(NEAR, [3, thief]) });
    return detects(all[all.length - 1]);
  };
  /** @param {number} degrees */
  const raised = (degrees) => [
    6,
    6 * Math.tan((degrees * Math.PI) / 180) + (name === "timer" ? 0.3 : 0),
    0,
  ];

  test(`${name}: each edge is where its figure says`, () => {
    /** Whether a value lies below the figure. @type {Record<string, (value: number) => boolean>} */
    const probes = {
      range: (metres) => reacts([metres, 0, 0]),
      nearest: (metres) => !reacts([metres, 0, 0]),
      fov: (degrees) => reacts(bearing(6, degrees / 2)) && reacts(bearing(6, -degrees / 2)),
      up: (degrees) => reacts(raised(degrees)),
      down: (degrees) => reacts(raised(-degrees)),
      above: (metres) => reacts([6, metres, 0]),
      below: (metres) => reacts([6, -metres, 0]),
      all_round: (metres) => reacts([-metres, 0, 0]),
      range_once_seen: (metres) => keeps([metres, 0, 0]),
      fov_once_seen: (degrees) => degrees <= 360 && keeps(bearing(6, degrees / 2)),
      hearing: (metres) => reacts([-metres, 0, 0], { noises: [1] }),
      alerts: (metres) => reacts(NEAR, { allies: [[-metres, 0, 0, 180]] }, "ally0"),
    };
    for (const [key, below] of Object.entries(probes)) {
      if (!(key in figures)) continue;
      const [low, high = low] = [figures[key]].flat();
      assert.deepEqual([below(low * 0.995), below(high * 1.005)], [true, false], key);
    }
  });

  test(`${name}: its times hold at every rate, and through stalls and a load`, () => {
    const detect = figures.detect + NEAR[0] * (figures.detect_per_metre ?? 0);
    /** @type {Partial<Scene>[]} */
    const variants = [
      ...[15, 24, 59, 144, 240, 0].map((fps) => ({ fps })),
      {
        stalls: [
          [1.25, 0.2],
          [7.3, 0.5],
          [8.5, 1],
        ],
      },
      {
        changes: game.supports.includes("save_load")
          ? [1.3, 5, 7.4, 10].map((t) => [t, "save_load"])
          : [],
      },
    ];
    for (const variant of variants) {
      const scene = { duration: 55, thief: jumps(FAR, [1.01, NEAR], [7.01, FAR]), ...variant };
      const all = events(scene);
      const first = all.findIndex(detects);
      const late =
        2 * (figures.period + (variant.fps === 0 ? 0.05 : 1 / (variant.fps ?? 60))) + 1e-3;
      /** What falls due within a stall waits for its end. @param {number} due */
      const nextFrame = (due) =>
        Math.max(due, ...(variant.stalls ?? []).map(([t, length]) => (t < due ? t + length : 0)));
      /** @param {string} key @param {number} t @param {number} due */
      const onTime = (key, t, due) =>
        assert.ok(
          t > due - figures.period - 1e-3 && t < nextFrame(due) + late,
          `${key} at ${t}, ${JSON.stringify(variant)}`,
        );
      onTime("detect", all[first].t, 1.01 + detect);
      onTime("lose", all[first + 1].t, 7.01 + figures.lose);
      if (states) onTime("calm", all.find(({ to }) => CALM.includes(to))?.t, 7.01 + figures.calm);
    }
  });

  test(`${name}: a stall before the target came is not counted as seeing it`, () => {
    const all = events({ duration: 6, thief: jumps(FAR, [1.9, NEAR]), stalls: [[1, 1]] });
    assert.ok(all.find(detects)?.t >= 2 + figures.detect - 1e-3);
  });

  test(`${name}: a wall hides from either side, and only when it is between`, () => {
    assert.ok(!reacts(NEAR, { walls: [wall(3)] }));
    assert.ok(!reacts([0, 0, 0], { guard: [6, 0, 0, 180], walls: [wall(3)] }));
    assert.ok(reacts(NEAR, { walls: [wall(-1), wall(7)] }));
  });
}
