// The navmesh: its islands, and straight lines over it.
import { clamp } from "./dom.js";

/** How far inside an edge a point lies, times its length. @param {number[]} a @param {number[]} b @param {number[]} point */
function depthInside(a, b, [x, , z]) {
  return (b[2] - a[2]) * (x - a[0]) - (b[0] - a[0]) * (z - a[2]);
}

/** The point of a polygon that is nearest in the plan. @param {number[][]} corners @param {number[]} point */
function nearestIn(corners, point) {
  let [nearest, least] = [point, Infinity];
  corners.forEach((a, at) => {
    const b = corners[at + 1] ?? corners[0];
    if (depthInside(a, b, point) >= 0) return;
    const [x, z] = [b[0] - a[0], b[2] - a[2]];
    const share = clamp(((point[0] - a[0]) * x + (point[2] - a[2]) * z) / (x * x + z * z), 0, 1);
    const on = [a[0] + x * share, point[1], a[2] + z * share];
    const gap = Math.hypot(on[0] - point[0], on[2] - point[2]);
    if (gap < least) [nearest, least] = [on, gap];
  });
  return nearest;
}

/** @typedef {{polygon: number, at: number[]}} NavLocation */

export class Navmesh {
  /** @param {NavmeshParts} written @param {number[][]} standing Where actors start. */
  constructor(written, standing) {
    this.links = written.links;
    this.polygons = written.polygons.map(([numbers, neighbours]) => {
      const corners = neighbours.map((_, at) => numbers.slice(3 * at, 3 * at + 3));
      const along = (/** @type {number} */ axis) => corners.map((corner) => corner[axis]);
      return {
        corners,
        neighbours,
        min: [0, 1, 2].map((axis) => Math.min(...along(axis))),
        max: [0, 1, 2].map((axis) => Math.max(...along(axis))),
        /** From 0: those that actors can reach first, and the largest first. */
        island: -1,
      };
    });
    const islands = this.polygons.map((_, start) => this.#flood(start)).filter((one) => !!one);
    const used = new Set(standing.map((feet) => this.islandAt(feet)));
    // A set's loop takes in what is added to it on the way.
    for (const island of used) {
      for (const { polygons, oneWay } of this.links) {
        const [from, to] = polygons.map((polygon) => this.polygons[polygon].island);
        if (from === island || (to === island && !oneWay)) used.add(from).add(to);
      }
    }
    const ranked = islands
      .map((island) => ({ ...island, isUsed: used.has(island.members[0].island) }))
      .sort((a, b) => Number(b.isUsed) - Number(a.isUsed) || b.area - a.area);
    ranked.forEach(({ members }, index) => members.forEach((member) => (member.island = index)));
    /** Those that count as the level's floor: all, if nobody stands on any. */
    this.usedIslands = ranked.filter(({ isUsed }) => isUsed).length || ranked.length;
    this.islandCount = islands.length;
  }

  /** Under or over the feet, or else at the nearest point; within 1 m. @param {number[]} feet */
  locate(feet) {
    /** @type {NavLocation | undefined} */
    let location;
    let least = Infinity;
    for (let polygon = 0; polygon < this.polygons.length; polygon++) {
      const { corners, min, max } = this.polygons[polygon];
      if (Math.max(min[0] - feet[0], feet[0] - max[0], min[2] - feet[2], feet[2] - max[2]) > 1000)
        continue;
      const at = nearestIn(corners, feet);
      const gap = Math.hypot(
        at[0] - feet[0],
        Math.max(0, min[1] - feet[1], feet[1] - max[1]),
        at[2] - feet[2],
      );
      const rank = at === feet ? gap : 1000 + gap;
      if (gap <= 1000 && rank < least) [location, least] = [{ polygon, at }, rank];
    }
    return location;
  }

  /** @param {number[]} feet */
  islandAt(feet) {
    return this.polygons[this.locate(feet)?.polygon ?? -1]?.island;
  }

  /** Whether the line to where the feet are located stays on linked polygons. @param {NavLocation} from @param {number[]} feet */
  isClear(from, feet) {
    const to = this.locate(feet);
    if (!to || this.polygons[to.polygon].island !== this.polygons[from.polygon].island)
      return false;
    const [x, z] = [to.at[0] - from.at[0], to.at[2] - from.at[2]];
    const length = Math.hypot(x, z);
    return (
      to.polygon === from.polygon || this.#clearDistance(from, x / length, z / length) >= length - 2
    );
  }

  /** @param {NavLocation} from @param {number} cos @param {number} sin */
  #clearDistance(from, cos, sin) {
    let exit = this.#exitFrom(from.polygon, from.at, cos, sin);
    for (let steps = 0; exit.beyond !== null && steps < this.polygons.length; steps++)
      exit = this.#exitFrom(exit.beyond, from.at, cos, sin);
    return exit.distance;
  }

  /** Where a line leaves a polygon. @param {number} polygon @param {number[]} start @param {number} cos @param {number} sin */
  #exitFrom(polygon, start, cos, sin) {
    const { corners, neighbours } = this.polygons[polygon];
    const ahead = [start[0] + cos, 0, start[2] + sin];
    const sideOf = (/** @type {number[]} */ [x, , z]) =>
      (x - start[0]) * sin - (z - start[2]) * cos;
    let exit = { rank: Infinity, distance: 0, beyond: /** @type {number | null} */ (null) };
    corners.forEach((a, at) => {
      const b = corners[at + 1] ?? corners[0];
      const depth = depthInside(a, b, start);
      const pace = depth - depthInside(a, b, ahead);
      // Edges in a row may share a line; the one that counts has the crossing between its ends.
      const rank = depth / pace + (sideOf(a) * sideOf(b) > 0 ? 1 : 0);
      if (pace > 0 && rank < exit.rank)
        exit = { rank, distance: depth / pace, beyond: neighbours[at] };
    });
    return exit;
  }

  /** @param {number} start */
  #flood(start) {
    if (this.polygons[start].island >= 0) return undefined;
    const members = [this.polygons[start]];
    members[0].island = start;
    let area = 0;
    for (const { corners, neighbours } of members) {
      corners.forEach((a, at) => (area += depthInside(a, corners[at + 1] ?? a, corners[0])));
      for (const next of neighbours.map((index) => this.polygons[index ?? -1])) {
        if (next?.island !== -1) continue;
        next.island = start;
        members.push(next);
      }
    }
    return { members, area };
  }
}
