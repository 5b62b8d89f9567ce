// Plays a Sightline job with Yuka's own Vision and MemorySystem, on a fixed tick:
//   sightline test --game 'node tools/adapters/yuka/adapter.js {job} {trace}'
import { readFileSync, writeFileSync } from "node:fs";
import { GameEntity, MemorySystem, MeshGeometry, Vector3, Vision } from "yuka";

/** @import { Ray } from "yuka" */
/** @import { Job, Pose } from "./job.d.ts" */

const [jobPath, tracePath] = process.argv.slice(2);
/** @type {Job} */
const job = JSON.parse(readFileSync(jobPath, "utf8"));
const RADIANS = Math.PI / 180;

const SUPPORTED = ["doors", "layers", "pitch"];
const unsupported = job.uses.filter((feature) => !SUPPORTED.includes(feature));

/** @type {object[]} */
const lines = [{ format: "sightline-game-trace", version: 1, reports: ["sight", "state", "last_known"], unsupported }];

class Obstacle extends GameEntity {
  /** @param {Job["objects"][number]} object */
  constructor({ layer, triangles }) {
    super();
    this.layer = layer;
    this.geometry = new MeshGeometry(new Float32Array(triangles.flat().flatMap((corner) => job.vertices[corner])));
    this.geometry.backfaceCulling = false; // By default Yuka sees through a wall from behind.
  }

  /** @param {Ray} ray @param {Vector3} hit */
  lineOfSightTest(ray, hit) {
    return this.active ? this.geometry.intersectRay(ray, this.worldMatrix, true, hit) : null;
  }
}

const obstacles = job.objects.map((object) => new Obstacle(object));
const eyes = job.actors.map(() => new GameEntity());
const feet = job.actors.map(() => new Vector3());

/** @param {Pose} pose */
function move([actor, x, y, z, facing, pitch]) {
  feet[actor].set(x, y, z);
  eyes[actor].position.set(x, y + job.actors[actor].body.eye, z);
  // Yuka looks along +Z, turns towards +X, and pitches down.
  eyes[actor].rotation.fromEuler(-pitch * RADIANS, (90 - facing) * RADIANS, 0);
}

// For each guard and target, a function that looks once and reports what changed.
const watches = job.actors.flatMap(({ name, archetype, targets }, guard) => {
  const tuning = archetype === null ? null : job.policy.archetypes[archetype];
  const [sight] = Object.values(tuning?.sight ?? {});
  if (!tuning || !sight) return [];
  const vision = new Vision(eyes[guard]);
  vision.range = sight.range;
  vision.fieldOfView = sight.fov * RADIANS;
  vision.obstacles = obstacles.filter(({ layer }) => sight.los !== "none" && !sight.ignores.includes(layer));
  const memory = new MemorySystem(eyes[guard]);
  memory.memorySpan = tuning.memory.lost === "never" ? Infinity : tuning.memory.lost;

  return targets.map((target) => {
    const pair = { observer: name, target: job.actors[target].name };
    const chest = new Vector3(0, job.actors[target].body.points[0][1], 0);
    const record = memory.createRecord(eyes[target]).records[memory.records.length - 1];
    record.timeLastSensed = NaN; // Yuka's -Infinity would count as remembered by an endless memory.
    let state = "unknown";
    return (/** @type {number} */ t) => {
      const visible = vision.visible(feet[target].clone().add(chest));
      if (visible !== record.visible) lines.push({ t, event: "sight", ...pair, visible });
      record.visible = visible;
      if (visible) {
        record.timeLastSensed = t;
        record.lastSensedPosition.copy(feet[target]);
      }
      const remembered = memory.getValidMemoryRecords(t, []).includes(record);
      const to = visible ? "detected" : remembered ? "lost" : state === "unknown" ? state : "forgotten";
      const last_known = remembered ? { at: record.lastSensedPosition.toArray([]) } : undefined;
      if (to !== state) lines.push({ t, event: "state", ...pair, to, last_known });
      state = to;
    };
  });
});

let tick = 0;
for (const frame of job.frames) {
  if (job.poses === "frame") frame.poses.forEach(move);
  for (; tick <= frame.tick; tick++) {
    if (job.poses === "tick") job.ticks[tick].poses.forEach(move);
    for (const door of job.doors) if (door.tick === tick) obstacles[door.object].active = door.present;
    for (const watch of watches) watch(job.ticks[tick].t);
  }
}
lines.push({ event: "end", t: job.ticks[tick - 1].t });
writeFileSync(tracePath, lines.map((line) => JSON.stringify(line) + "\n").join(""));
