// The level cut open along one bearing from an eye. In it a place is `out` from the eye and `up`
// from it. It only serves the picture: every verdict on the page is the simulator's.

/** @typedef {import("./level.js").Solid} Solid */
/** @typedef {{out0: number, up0: number, out1: number, up1: number, layer: string}} Edge By `out`. */

/**
 * All that may stand in the way on one tick.
 * @typedef {object} Surroundings
 * @property {import("./triangle_grid.js").TriangleGrid} grid
 * @property {Solid[]} doors Those that are present, as they are placed.
 * @property {Volume[]} volumes
 */

/** The page's lengths are whole millimetres, so an end this near to a surface may rest on it. */
const resting = 1.5;

/** How far a place lies to one side of an edge. @param {Edge} edge @param {number} out @param {number} up */
function sideOf({ out0, up0, out1, up1 }, out, up) {
  const run = out1 - out0;
  const rise = up1 - up0;
  return (run * (up - up0) - rise * (out - out0)) / Math.sqrt(run * run + rise * rise);
}

/** @param {Edge} edge @param {number} out @param {number} up */
function blocks(edge, out, up) {
  if (edge.out0 >= out) return false;
  if ((out * edge.up0 - up * edge.out0) * (out * edge.up1 - up * edge.out1) > 0) return false;
  const eye = sideOf(edge, 0, 0);
  const end = sideOf(edge, out, up);
  return eye * end < 0 && Math.min(Math.abs(eye), Math.abs(end)) > resting;
}

/** @param {Edge} edge @param {number} out */
function heightOn({ out0, up0, out1, up1 }, out) {
  return up0 + ((up1 - up0) * (out - out0)) / (out1 - out0);
}

export class Slice {
  /** @type {Edge[]} */
  edges = [];
  /** How far out the edges are known. */
  #known = 0;
  /** Tried first, since neighbouring places share one. @type {Edge | undefined} */
  #lastBlocker;

  /** @param {Surroundings} surroundings @param {number[]} eye @param {number} bearing */
  constructor({ grid, doors }, eye, bearing, ceiling = Infinity) {
    /** What lies wholly above this height is left out. */
    this.ceiling = ceiling;
    this.grid = grid;
    this.search = grid.newSearch();
    this.eye = eye;
    this.cos = Math.cos(bearing);
    this.sin = Math.sin(bearing);
    for (const door of doors) {
      if (!this.spanOf(door)) continue;
      for (let at = 0; at < door.triangles.length; at += 9) this.#cut(door, at);
    }
  }

  /** Where the bearing enters and leaves a box. @param {{min: number[], max: number[]}} box */
  spanOf({ min, max }) {
    let [enters, leaves] = [0, Infinity];
    for (const axis of [0, 2]) {
      const pace = (axis === 0 ? this.cos : this.sin) || 1e-12;
      const [a, b] = [(min[axis] - this.eye[axis]) / pace, (max[axis] - this.eye[axis]) / pace];
      enters = Math.max(enters, Math.min(a, b));
      leaves = Math.min(leaves, Math.max(a, b));
    }
    return enters <= leaves ? [enters, leaves] : undefined;
  }

  /** @param {number} out */
  extendTo(out) {
    if (out <= this.#known) return;
    const { eye, cos, sin } = this;
    const [from, to] = [this.#known, (this.#known = Math.max(out, this.#known + 2000))];
    this.grid.along(
      [eye[0] + from * cos, eye[2] + from * sin, eye[0] + to * cos, eye[2] + to * sin],
      this.search,
      (solid, at) => this.#cut(solid, at),
    );
  }

  /** The highest surface there that is not above `limit`; -Infinity for none. @param {number} out @param {number} limit */
  floorAt(out, limit) {
    this.extendTo(out);
    let floor = -Infinity;
    for (const edge of this.edges) {
      if (out < edge.out0 || out >= edge.out1) continue;
      const up = heightOn(edge, out);
      if (up <= limit && up > floor) floor = up;
    }
    return floor;
  }

  /** Call `extendTo` or `floorAt` first. @param {number} out @param {number} up @param {string[]} ignores */
  isBlocked(out, up, ignores) {
    const last = this.#lastBlocker;
    if (last && blocks(last, out, up) && !ignores.includes(last.layer)) return true;
    for (const edge of this.edges) {
      if (!blocks(edge, out, up) || ignores.includes(edge.layer)) continue;
      this.#lastBlocker = edge;
      return true;
    }
    return false;
  }

  /**
   * A distance beyond which nothing lower than `top` is in view. It spares a large level most work.
   * @param {number} range
   * @param {number} top
   * @param {string[]} ignores
   */
  horizon(range, top, ignores) {
    const shadows = [];
    for (let out = 6000; out < range; out *= 1.7) {
      this.extendTo(out);
      let count = 0;
      for (const edge of this.edges) {
        if (edge.out0 >= out || (ignores.length > 0 && ignores.includes(edge.layer))) continue;
        if (Math.abs(sideOf(edge, 0, 0)) <= resting) continue;
        const near = edge.out0 > 0 ? edge.up0 / edge.out0 : heightOn(edge, 0) * 1e3;
        const far = edge.out1 < out ? edge.up1 / edge.out1 : heightOn(edge, out) / out;
        shadows[count++] = Math.min(near, far);
        shadows[count++] = Math.max(near, far);
      }
      // As slopes, from nearly straight down. The edges come roughly in that order.
      let covered = -1000;
      for (let before = -Infinity; before < covered;) {
        before = covered;
        for (let at = 0; at < count; at += 2) {
          if (shadows[at] <= covered + 3e-4 && shadows[at + 1] > covered) covered = shadows[at + 1];
        }
      }
      if (covered >= Math.max(0, top / out)) return out;
    }
    return range;
  }

  /** @param {Solid} solid @param {number} at */
  #cut({ triangles: t, layer }, at) {
    const { eye, cos, sin } = this;
    if (Math.min(t[at + 1], t[at + 4], t[at + 7]) > this.ceiling) return;
    let out0 = NaN;
    let up0 = 0;
    for (let a = at, b = at + 6; a < at + 9; b = a, a += 3) {
      const sideA = (t[a] - eye[0]) * sin - (t[a + 2] - eye[2]) * cos;
      const sideB = (t[b] - eye[0]) * sin - (t[b + 2] - eye[2]) * cos;
      if (sideA > 0 === sideB > 0) continue;
      const share = sideA / (sideA - sideB);
      const out =
        (t[a] + (t[b] - t[a]) * share - eye[0]) * cos +
        (t[a + 2] + (t[b + 2] - t[a + 2]) * share - eye[2]) * sin;
      const up = t[a + 1] + (t[b + 1] - t[a + 1]) * share - eye[1];
      if (Number.isNaN(out0)) {
        out0 = out;
        up0 = up;
      } else if (out > 0 || out0 > 0) {
        this.edges.push(
          out0 < out
            ? { out0, up0, out1: out, up1: up, layer }
            : { out0: out, up0: up, out1: out0, up1: up0, layer },
        );
      }
    }
  }
}

/**
 * The height of the highest surface under a point.
 * @param {Surroundings} surroundings
 * @param {number[]} point
 */
export function floorUnder(surroundings, [x, y, z]) {
  // At a slant, so as not to run along the edge of a floor.
  const floor = new Slice(surroundings, [x - 0.3, 0, z - 0.4], Math.atan2(4, 3)).floorAt(0.5, y);
  return floor > -Infinity ? floor : undefined;
}
