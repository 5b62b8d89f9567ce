// Finds the level's triangles near a point or a line of the plan.
import { clamp } from "./dom.js";

/** @typedef {import("./level.js").Solid} Solid */

/** Square cells over the plan, numbered row by row. What lies outside counts to the nearest. */
export class Cells {
  /** @param {import("./level.js").Bounds} bounds @param {number} across At most. @param {number} least */
  constructor({ min, max, isEmpty }, across, least) {
    this.x = isEmpty ? 0 : min[0];
    this.z = isEmpty ? 0 : min[2];
    const [width, depth] = isEmpty ? [0, 0] : [max[0] - min[0], max[2] - min[2]];
    this.size = Math.max(least, width / across, depth / across);
    this.columns = Math.floor(width / this.size) + 1;
    this.rows = Math.floor(depth / this.size) + 1;
    this.count = this.columns * this.rows;
  }

  /** @param {number} x */
  column(x) {
    return clamp(Math.floor((x - this.x) / this.size), 0, this.columns - 1);
  }

  /** @param {number} z */
  row(z) {
    return clamp(Math.floor((z - this.z) / this.size), 0, this.rows - 1);
  }

  /**
   * Visits the cells under a rectangle, given by any points in it that touch all its sides.
   * @param {number[]} xs
   * @param {number[]} zs
   * @param {(cell: number, column: number, row: number) => void} visit
   */
  under(xs, zs, visit) {
    const [left, right] = [this.column(Math.min(...xs)), this.column(Math.max(...xs))];
    const bottom = this.row(Math.max(...zs));
    for (let row = this.row(Math.min(...zs)); row <= bottom; row++) {
      for (let column = left; column <= right; column++)
        visit(row * this.columns + column, column, row);
    }
  }
}

export class TriangleGrid {
  /** For each triangle its solid, and where its numbers start. @type {Solid[]} */
  #solids = [];
  /** @type {number[]} */
  #starts = [];
  #search = 0;

  /** @param {Solid[]} solids @param {import("./level.js").Bounds} bounds */
  constructor(solids, bounds) {
    this.cells = new Cells(bounds, 96, 500);
    /** @type {number[][]} */
    this.lists = Array.from({ length: this.cells.count }, () => []);
    for (const solid of solids) {
      const t = solid.triangles;
      for (let at = 0; at < t.length; at += 9) {
        const index = this.#solids.push(solid) - 1;
        this.#starts.push(at);
        this.cells.under([t[at], t[at + 3], t[at + 6]], [t[at + 2], t[at + 5], t[at + 8]], (cell) =>
          this.lists[cell].push(index),
        );
      }
    }
    this.isLarge = this.#starts.length > 5000;
    this.foundBy = new Int32Array(this.#starts.length);
  }

  /** A search finds each triangle once, unless another has found it since. */
  newSearch() {
    return ++this.#search;
  }

  /**
   * Visits the triangles near the line from (x0, z0) to (x1, z1).
   * @param {number[]} line
   * @param {number} search
   * @param {(solid: Solid, at: number) => void} visit
   */
  along([x0, z0, x1, z1], search, visit) {
    const { cells, foundBy, lists } = this;
    const [west, east] = [Math.min(x0, x1), Math.max(x0, x1)];
    const slope = (z1 - z0) / (x1 - x0);
    for (let column = cells.column(west), last = cells.column(east); column <= last; column++) {
      const left = cells.x + column * cells.size;
      const isSteep = east - west < 1;
      const a = isSteep ? z0 : z0 + (clamp(left, west, east) - x0) * slope;
      const b = isSteep ? z1 : z0 + (clamp(left + cells.size, west, east) - x0) * slope;
      for (
        let row = cells.row(Math.min(a, b)), end = cells.row(Math.max(a, b));
        row <= end;
        row++
      ) {
        for (const index of lists[row * cells.columns + column]) {
          if (foundBy[index] === search) continue;
          foundBy[index] = search;
          visit(this.#solids[index], this.#starts[index]);
        }
      }
    }
  }
}
