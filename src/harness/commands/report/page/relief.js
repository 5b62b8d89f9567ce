// Shades a level's triangles from above, through a depth buffer. A canvas has none, and painting
// triangles in the order of their heights is both slower and wrong wherever they slope.
import { clamp } from "./dom.js";
import { normalOf } from "./level.js";
import { cutHeight } from "./storey.js";

const facesDown = 255;

class DepthBuffer {
  /** @param {number} width @param {number} height @param {Float32Array} cuts For each pixel. */
  constructor(width, height, cuts) {
    this.width = width;
    this.height = height;
    this.cuts = cuts;
    // For each pixel, the surfaces nearest to the cut on both sides, and how steep each is.
    this.below = new Float32Array(width * height).fill(-Infinity);
    this.above = new Float32Array(width * height).fill(Infinity);
    this.belowSlope = new Uint8Array(width * height);
    this.aboveSlope = new Uint8Array(width * height);
  }

  /**
   * @param {number[]} xs
   * @param {number[]} zs In pixels.
   * @param {number[]} ys
   * @param {number} slope
   */
  addTriangle(xs, zs, ys, slope) {
    const { width, cuts, below, above, belowSlope, aboveSlope } = this;
    const area = (xs[1] - xs[0]) * (zs[2] - zs[0]) - (xs[2] - xs[0]) * (zs[1] - zs[0]);
    const perX = ((ys[1] - ys[0]) * (zs[2] - zs[0]) - (ys[2] - ys[0]) * (zs[1] - zs[0])) / area;
    const perZ = ((ys[2] - ys[0]) * (xs[1] - xs[0]) - (ys[1] - ys[0]) * (xs[2] - xs[0])) / area;
    // Where a wall stands on a floor, the wall's underside wins.
    const bias = slope === facesDown ? 2 : 0;
    const endRow = Math.min(this.height, Math.max(zs[0], zs[1], zs[2]));
    for (let row = Math.max(0, Math.ceil(Math.min(zs[0], zs[1], zs[2]))); row < endRow; row++) {
      let start = Infinity;
      let end = -Infinity;
      for (let a = 0, b = 2; a < 3; b = a++) {
        if (zs[a] <= row === zs[b] <= row) continue;
        const x = xs[a] + ((row - zs[a]) * (xs[b] - xs[a])) / (zs[b] - zs[a]);
        start = Math.min(start, x);
        end = Math.max(end, x);
      }
      end = Math.min(width, end - 1e-6);
      const rowHeight = ys[0] + (row - zs[0]) * perZ - xs[0] * perX + bias;
      for (let column = Math.max(0, Math.ceil(start - 1e-6)); column < end; column++) {
        const y = rowHeight + column * perX;
        const at = row * width + column;
        if (y <= cuts[at] && y > below[at]) {
          below[at] = y;
          belowSlope[at] = slope;
        } else if (y > cuts[at] && y < above[at]) {
          above[at] = y;
          aboveSlope[at] = slope;
        }
      }
    }
  }
}

/**
 * @param {DepthBuffer} buffer
 * @param {import("./level.js").Solid[]} solids
 * @param {import("./camera.js").Camera} camera
 */
function addSolids(buffer, solids, camera) {
  const density = buffer.width / camera.width;
  const [xs, ys, zs] = [
    [0, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
  ];
  for (const { triangles } of solids) {
    for (let at = 0; at < triangles.length; at += 9) {
      const [x, y, z] = normalOf(triangles, at);
      if (y === 0) continue;
      for (let corner = 0; corner < 3; corner++) {
        xs[corner] = camera.left(triangles[at + corner * 3]) * density - 0.5;
        ys[corner] = triangles[at + corner * 3 + 1];
        zs[corner] = camera.top(triangles[at + corner * 3 + 2]) * density - 0.5;
      }
      // Lit from the top left of the map.
      const shade = 1 - (y - 0.4 * x - 0.4 * z) / Math.hypot(x, y, z);
      buffer.addTriangle(xs, zs, ys, y < 0 ? facesDown : clamp(60 + shade * 160, 0, 254));
    }
  }
}

/**
 * @param {import("./storey.js").StoreyPlan} storey
 * @param {import("./camera.js").Camera} camera
 * @param {number} width
 * @param {number} height
 */
function cutsOf(storey, camera, width, height) {
  const cuts = new Float32Array(width * height);
  const [west, north] = camera.place(0, 0);
  const step = camera.width / width / camera.scale;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++)
      cuts[row * width + column] = storey.cutAt(west + column * step, north + row * step);
  }
  return cuts;
}

/**
 * @param {import("./level.js").Solid[]} solids
 * @param {import("./camera.js").Camera} camera
 * @param {import("./storey.js").StoreyPlan | import("./level.js").Bounds} shown A storey, or all.
 * @param {import("./dom.js").Palette} palette
 * @param {ImageData} image
 */
export function shadeRelief(solids, camera, shown, palette, { width, height, data }) {
  const isStorey = "cutAt" in shown;
  const cuts = isStorey
    ? cutsOf(shown, camera, width, height)
    : new Float32Array(width * height).fill(Infinity);
  const floor = isStorey ? shown.floor : shown.min[1];
  const [depth, span] = isStorey
    ? [4000 + floor - shown.lowest, cutHeight + 2 * (shown.highest - floor)]
    : [1, Math.max(cutHeight, shown.max[1] - floor)];
  const buffer = new DepthBuffer(width, height, cuts);
  addSolids(buffer, solids, camera);
  const { below, above, belowSlope, aboveSlope } = buffer;
  const [low, level, high, wall] = [palette.low, palette.floor, palette.high, palette.wall].map(
    (colour) => (colour.match(/[\d.]+/g) ?? []).map(Number),
  );
  const ledge = Math.max(120, (2 * camera.width) / width / camera.scale);
  for (let at = 0; at < below.length; at++) {
    const isBuried = above[at] < Infinity && aboveSlope[at] !== facesDown;
    let base = level;
    let towards = high;
    let share = 1;
    let line = 0;
    if (below[at] === -Infinity) {
      if (!isBuried) continue;
    } else if (isBuried && belowSlope[at] === facesDown) {
      base = towards = wall;
    } else {
      const rise = below[at] - floor;
      if (rise < 0) towards = low;
      share = Math.min(1, rise < 0 ? -rise / depth : rise / span);
      const isLedge =
        Math.abs(below[at] - below[at - 1]) > ledge ||
        Math.abs(below[at] - below[at - width]) > ledge;
      if (belowSlope[at] !== facesDown) line = (belowSlope[at] - 60) / 500;
      if (isLedge) line = 0.4;
    }
    for (let channel = 0; channel < 3; channel++) {
      const colour = base[channel] + (towards[channel] - base[channel]) * share;
      data[at * 4 + channel] = colour + (wall[channel] - colour) * line;
    }
    data[at * 4 + 3] = 255;
  }
}
