// A level's triangles, sorted for drawing.
import { Navmesh } from "./navmesh.js";
import { chunk } from "./recording.js";
import { TriangleGrid } from "./triangle_grid.js";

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

/** @param {Solid} solid @param {ObjectPose | undefined} pose @returns {Solid} */
export function placed(solid, pose) {
  if (!pose) return solid;
  const [hinge, turn, offset] = pose;
  const [cos, sin] = [Math.cos((turn * Math.PI) / 180000), Math.sin((turn * Math.PI) / 180000)];
  const triangles = solid.triangles.slice();
  for (let at = 0; at < triangles.length; at += 3) {
    const [x, z] = [triangles[at] - hinge[0], triangles[at + 2] - hinge[2]];
    triangles[at] = hinge[0] + x * cos - z * sin + offset[0];
    triangles[at + 1] += offset[1];
    triangles[at + 2] = hinge[2] + x * sin + z * cos + offset[2];
  }
  const { min, max } = new Bounds().add(triangles);
  return { ...solid, triangles, min, max, isBox: false };
}

export class Level {
  /** @param {Replay} replay @param {number[][]} standing Where actors start. */
  constructor(replay, standing) {
    const all = /** @type {MeshObject[]} */ (chunk(replay.mesh)).map(solidOf);
    this.doors = replay.doors.map(([index]) => all[index]);
    this.solids = all.filter((solid) => !this.doors.includes(solid));
    this.navmesh = new Navmesh(chunk(replay.navmesh), standing);
    this.bounds = new Bounds();
    for (const { min, max } of all) if (min[0] <= max[0]) this.bounds.add([...min, ...max]);
    for (const { corners } of this.navmesh.polygons) this.bounds.add(corners.flat());
    this.grid = new TriangleGrid(this.solids, this.bounds);
  }
}
