// Builds jobs without Sightline, so that the games are checked by something that they do not check.
import { trace } from "./engine/adapter.js";

/** In Sightline's axes and metres. A pose is [x, y, z, yaw, pitch], and the last two default to 0.
 * @typedef {number[] | ((t: number) => number[])} Path
 * @typedef {object} Scene
 * @property {number} duration
 * @property {Path} thief
 * @property {Path} [guard] At the origin by default.
 * @property {Path[]} [allies]
 * @property {Path} [accomplice] A second target.
 * @property {{corners: Vector[], doors?: [t: number, present: boolean][]}[]} [walls]
 * @property {number[]} [noises] When the thief makes one.
 * @property {[t: number, change: string, actor?: number][]} [changes] 0 is the guard, 1 the thief.
 * @property {[t: number, seconds: number][]} [stalls]
 * @property {number} [fps] 60 by default; 0 gives frames of 4 to 50 ms.
 */

/** @type {Record<string, (pose: number[]) => number[]>} */
const SPACES = {
  sightline: ([x, y, z, yaw = 0, pitch = 0]) => [x, y, z, yaw, pitch],
  unreal: ([x, y, z, yaw = 0, pitch = 0]) => [100 * x, 100 * z, 100 * y, yaw, pitch],
  unity: ([x, y, z, yaw = 0, pitch = 0]) => [-x, y, z, yaw - 90, -pitch],
  godot: ([x, y, z, yaw = 0, pitch = 0]) => [x, y, z, -90 - yaw, pitch],
  blender: ([x, y, z, yaw = 0, pitch = 0]) => [x, -z, y, -90 - yaw, pitch],
};

/** A wall across the X axis. @param {number} x */
export const wall = (x, { bottom = -1, top = 6, half = 20 } = {}) => ({
  corners: [
    [x, bottom, -half],
    [x, bottom, half],
    [x, top, half],
    [x, top, -half],
  ],
});

/** @param {number} distance @param {number} degrees */
export const bearing = (distance, degrees) => [
  distance * Math.cos((degrees * Math.PI) / 180),
  0,
  distance * Math.sin((degrees * Math.PI) / 180),
];

/** A path that jumps to each pose at its time.
 * @param {number[]} first @param {[t: number, pose: number[]][]} later */
export const jumps =
  (first, ...later) =>
  (/** @type {number} */ t) =>
    later.findLast(([start]) => start <= t)?.[1] ?? first;

/** In plain view of every game, and out of every game's range. */
export const [NEAR, FAR] = [
  [6, 0, 0],
  [90, 0, 0],
];

/** A target that comes at the first time, leaves at the second, and so on. @param {number[]} times */
export const visit =
  (...times) =>
  (/** @type {number} */ t) =>
    times.filter((start) => start <= t).length % 2 ? NEAR : FAR;

/** @param {Scene} scene */
function frameTimes({ duration, fps = 60, stalls = [] }) {
  const times = [0];
  for (let frame = 1; times[frame - 1] < duration; frame++)
    times.push(fps ? frame / fps : times[frame - 1] + 0.004 + 0.046 * ((frame * 0.618034) % 1));
  return times.filter((t) => !stalls.some(([start, seconds]) => t > start && t < start + seconds));
}

/** The events of a scene. @param {Game} game @param {Scene} scene */
export function playScene(game, scene) {
  const { guard = [0, 0, 0], allies = [], walls = [], noises = [], changes = [] } = scene;
  const [archetype] = Object.keys(game.archetypes);
  const convert = SPACES[game.space];
  const player = { archetype: null, team: "player" };
  const actors = [
    { name: "guard", archetype, team: "npc", path: guard },
    { name: "thief", ...player, path: scene.thief },
    ...allies.map((path, index) => ({ name: `ally${index}`, archetype, team: "npc", path })),
    ...(scene.accomplice ? [{ name: "accomplice", ...player, path: scene.accomplice }] : []),
  ];
  return trace(game, {
    space: game.space,
    seed: 0,
    actors,
    vertices: walls.flatMap(({ corners }) => corners.map((corner) => convert(corner).slice(0, 3))),
    objects: walls.map((_, index) => ({
      triangles: [
        [0, 1, 2],
        [0, 2, 3],
      ].map((triangle) => triangle.map((corner) => 4 * index + corner)),
    })),
    doors: walls
      .flatMap(({ doors = [] }, object) => doors.map(([t, present]) => ({ t, object, present })))
      .sort((a, b) => a.t - b.t),
    noises: noises.map((t) => ({ t, source: 1, loudness: 1, at: null })),
    damage: [],
    changes: changes.map(([t, change, actor = 0]) => ({ t, change, actor })),
    frames: frameTimes(scene).map((t) => ({
      t,
      poses: actors.map(({ path }, index) => [
        index,
        ...convert(Array.isArray(path) ? path : path(t)),
      ]),
    })),
  }).slice(1, -1);
}
