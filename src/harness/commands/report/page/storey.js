// One storey's plan. Its floors may slope, so it is cut at a height above the nearest of them.
import { clamp } from "./dom.js";
import { normalOf } from "./level.js";
import { Cells } from "./triangle_grid.js";

/** A plan shows what lies less than this above the floor. */
export const cutHeight = 1500;

export class StoreyPlan {
  /** For each cell. @type {Float32Array | undefined} */
  #floors;

  /**
   * @param {Storey} storey
   * @param {number} until The height from which feet belong to the next.
   * @param {import("./level.js").Level} level
   */
  constructor({ from, lowest, highest, floor }, until, level) {
    this.from = from ?? -Infinity;
    this.until = until;
    this.lowest = lowest;
    this.highest = highest;
    this.floor = floor;
    this.highestCut = highest + cutHeight;
    this.level = level;
    this.cells = new Cells(level.bounds, 400, 250);
  }

  /** @param {number} feet */
  holds(feet) {
    return this.from <= feet && feet < this.until;
  }

  /** The height of the storey's nearest floor. @param {number} x @param {number} z */
  floorAt(x, z) {
    const { cells } = this;
    return (this.#floors ??= this.#findFloors())[cells.row(z) * cells.columns + cells.column(x)];
  }

  /** @param {number} x @param {number} z */
  cutAt(x, z) {
    return this.floorAt(x, z) + cutHeight;
  }

  /** Triangles of nine numbers each. */
  #walkable() {
    const { navmesh, solids } = this.level;
    if (navmesh.polygons.length === 0) return solids.map(({ triangles }) => triangles);
    return navmesh.polygons
      .filter(({ island }) => island < navmesh.usedIslands)
      .map(({ corners }) =>
        Float64Array.from(
          corners.slice(2).flatMap((c, at) => [...corners[0], ...corners[at + 1], ...c]),
        ),
      );
  }

  #findFloors() {
    const { cells } = this;
    const floors = new Float32Array(cells.count).fill(Infinity);
    for (const t of this.highest - this.lowest > 200 ? this.#walkable() : []) {
      for (let at = 0; at < t.length; at += 9) this.#addFloor(t, at, floors);
    }
    const queue = [...floors.keys()].filter((cell) => floors[cell] < Infinity);
    // A level of walls alone has no faces where its actors stand.
    if (!queue.some((cell) => floors[cell] < this.floor + 500)) return floors.fill(this.floor);
    for (const cell of queue) {
      const column = cell % cells.columns;
      const beside = [column > 0 ? cell - 1 : -1, column + 1 < cells.columns ? cell + 1 : -1];
      for (const next of [...beside, cell - cells.columns, cell + cells.columns]) {
        if (floors[next] !== Infinity) continue;
        floors[next] = floors[cell];
        queue.push(next);
      }
    }
    return floors;
  }

  /** The nearest to the storey's usual height wins, so that a crate is no floor. @param {Float64Array} t @param {number} at @param {Float32Array} floors */
  #addFloor(t, at, floors) {
    const [nx, ny, nz] = normalOf(t, at);
    if (ny <= 0.7 * Math.hypot(nx, nz)) return;
    const { cells } = this;
    const [xs, zs] = [0, 2].map((axis) => [t[at + axis], t[at + 3 + axis], t[at + 6 + axis]]);
    cells.under(xs, zs, (cell, column, row) => {
      const [x, z] = [cells.x + (column + 0.5) * cells.size, cells.z + (row + 0.5) * cells.size];
      for (let a = 2, b = 0; b < 3; a = b++) {
        if ((zs[b] - zs[a]) * (x - xs[a]) < (xs[b] - xs[a]) * (z - zs[a])) return;
      }
      const y = t[at + 1] - (nx * (x - xs[0]) + nz * (z - zs[0])) / ny;
      if (!this.holds(y) || y < this.lowest - 300 || y > this.highest + 300) return;
      if (Math.abs(y - this.floor) < Math.abs(floors[cell] - this.floor))
        floors[cell] = clamp(y, this.lowest, this.highest);
    });
  }
}
