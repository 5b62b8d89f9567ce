// A level's triangles, sorted for drawing, and its storeys.
import { chunk } from "./recording.js";

/** A plan shows what lies less than this above the storey's floor. */
export const cutHeight = 1500;
const leastStoreyHeight = 2200;
const mostStoreys = 12;

export class Bounds {
  min = [Infinity, Infinity, Infinity];
  max = [-Infinity, -Infinity, -Infinity];

  /** @param {ArrayLike<number>} coordinates x, y, z, x, y, z... @param {number} reach In the XZ plane. */
  add(coordinates, reach = 0) {
    for (let index = 0; index < coordinates.length; index++) {
      const axis = index % 3;
      const margin = axis === 1 ? 0 : reach;
      this.min[axis] = Math.min(this.min[axis], coordinates[index] - margin);
      this.max[axis] = Math.max(this.max[axis], coordinates[index] + margin);
    }
    return this;
  }

  get isEmpty() {
    return this.min[0] > this.max[0];
  }
}

/** @param {MeshObject} object */
function solidOf([name, layer, id]) {
  /** @type {Triangles} */
  const { vertices, corners } = chunk(id);
  const { min, max } = new Bounds().add(vertices);
  const triangles = new Float64Array(corners.length * 3);
  for (let index = 0; index < triangles.length; index++) {
    triangles[index] = vertices[corners[Math.floor(index / 3)] * 3 + (index % 3)];
  }
  const isBox =
    corners.length === 36 &&
    vertices.every((value, at) => value === min[at % 3] || value === max[at % 3]);
  return { name, layer, min, max, triangles, isBox };
}
/** @typedef {ReturnType<typeof solidOf>} Solid Its triangles are nine numbers each. */

/**
 * At right angles to a triangle, and twice as long as its area.
 * @param {Float64Array} t
 * @param {number} at
 */
export function normalOf(t, at) {
  const [ax, ay, az] = [t[at + 3] - t[at], t[at + 4] - t[at + 1], t[at + 5] - t[at + 2]];
  const [bx, by, bz] = [t[at + 6] - t[at], t[at + 7] - t[at + 1], t[at + 8] - t[at + 2]];
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
}

/** The heights at which the most floor lies, the largest first. @param {Solid[]} solids */
function floorHeights(solids) {
  /** @type {Map<number, number>} */
  const areas = new Map();
  for (const { triangles } of solids) {
    for (let at = 0; at < triangles.length; at += 9) {
      const [x, y, z] = normalOf(triangles, at);
      if (y <= 2 * Math.hypot(x, z)) continue;
      const height =
        Math.round((triangles[at + 1] + triangles[at + 4] + triangles[at + 7]) / 300) * 100;
      areas.set(height, (areas.get(height) ?? 0) + y / 2);
    }
  }
  const sorted = [...areas].sort((a, b) => b[1] - a[1]);
  const nineSquareMetres = 9e6;
  const least = Math.max(nineSquareMetres, (sorted[0]?.[1] ?? 0) / 25);
  return sorted.filter(([, area]) => area >= least).map(([height]) => height);
}

export class Level {
  /** @param {Replay} replay */
  constructor(replay) {
    const all = /** @type {MeshObject[]} */ (chunk(replay.mesh)).map(solidOf);
    this.doors = replay.doors.map((index) => all[index]);
    this.solids = all.filter((solid) => !this.doors.includes(solid));
    /** @type {number[][]} */
    this.navmesh = chunk(replay.navmesh);
    this.bounds = new Bounds();
    for (const { triangles } of all) this.bounds.add(triangles);
    for (const polygon of this.navmesh) this.bounds.add(polygon);
  }

  /**
   * Floor heights from the lowest up.
   * @param {number[]} trodden Where actors stand, which come first.
   */
  storeys(trodden) {
    /** @type {number[]} */
    const chosen = [];
    const floors = floorHeights(this.solids.filter((solid) => !solid.isBox));
    for (const height of [...trodden, ...floors]) {
      const isNew = chosen.every((other) => Math.abs(other - height) >= leastStoreyHeight);
      if (isNew && chosen.length < mostStoreys) chosen.push(height);
    }
    return chosen.sort((a, b) => a - b);
  }
}
