// The level as a picture. It is drawn once for each view, and ticks only copy it.
import { Camera } from "./camera.js";
import { element, roundStep } from "./dom.js";
import { Pen, lineThrough } from "./pen.js";
import { shadeRelief } from "./relief.js";
import { cutHeight } from "./storey.js";

/** @typedef {import("./level.js").Solid} Solid */

/** @typedef {import("./storey.js").StoreyPlan} StoreyPlan */

/**
 * Where a solid's triangles cross the cut.
 * @param {Solid} solid
 * @param {(x: number, z: number) => number} cutAt
 * @param {Camera} camera
 */
export function sectionOf({ triangles: t }, cutAt, camera) {
  const path = new Path2D();
  for (let at = 0; at < t.length; at += 9) {
    const cut = cutAt((t[at] + t[at + 3] + t[at + 6]) / 3, (t[at + 2] + t[at + 5] + t[at + 8]) / 3);
    let isFirst = true;
    for (let a = at, b = at + 6; a < at + 9; b = a, a += 3) {
      if (t[a + 1] <= cut === t[b + 1] <= cut) continue;
      const share = (cut - t[a + 1]) / (t[b + 1] - t[a + 1]);
      const x = camera.left(t[a] + (t[b] - t[a]) * share);
      const z = camera.top(t[a + 2] + (t[b + 2] - t[a + 2]) * share);
      if (isFirst) path.moveTo(x, z);
      else path.lineTo(x, z);
      isFirst = false;
    }
  }
  return path;
}

/** @param {{min: number[], max: number[]}} box @param {Camera} camera */
export function footprintOf({ min, max }, camera) {
  const path = new Path2D();
  path.rect(
    ...camera.pixel(min),
    (max[0] - min[0]) * camera.scale,
    (max[2] - min[2]) * camera.scale,
  );
  return path;
}

/** @param {Pen} pen @param {Camera} camera */
function drawGrid(pen, camera) {
  const step = roundStep(28 / camera.scale) * camera.scale;
  const path = new Path2D();
  for (let x = camera.left(0) % step; x < camera.width; x += step)
    path.rect(x, -1, 0, camera.height + 2);
  for (let z = camera.top(0) % step; z < camera.height; z += step)
    path.rect(-1, z, camera.width + 2, 0);
  pen.stroke(path, pen.palette.soft, { alpha: 0.05 });
}

/** The golden angle keeps the first few hues well apart. @param {Pen} pen @param {number} rank */
function islandColour(pen, rank) {
  return rank === 0 ? pen.palette.navmesh : `hsl(${155 + rank * 137.5} 70% 52%)`;
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {import("./navmesh.js").Navmesh} navmesh
 * @param {StoreyPlan | null} storey
 */
function drawNavmesh(pen, camera, { polygons }, storey) {
  /** @type {Map<number, {area: Path2D, border: Path2D}>} */
  const islands = new Map();
  for (const { corners, neighbours, min, max, island } of polygons) {
    const [x, , z] = [0, 1, 2].map(
      (axis) => corners.reduce((sum, at) => sum + at[axis], 0) / corners.length,
    );
    const floor = storey?.floorAt(x, z) ?? min[1];
    if (min[1] > floor + cutHeight || max[1] < floor - cutHeight) continue;
    const paths = islands.get(island) ?? { area: new Path2D(), border: new Path2D() };
    islands.set(island, paths);
    const pixels = corners.map((corner) => camera.pixel(corner));
    paths.area.addPath(lineThrough(...pixels, pixels[0]));
    neighbours.forEach((neighbour, at) => {
      if (neighbour === null)
        paths.border.addPath(lineThrough(pixels[at], pixels[at + 1] ?? pixels[0]));
    });
  }
  // Only those of this storey take colours, since a level may have hundreds.
  [...islands]
    .sort((a, b) => a[0] - b[0])
    .forEach(([, { area, border }], rank) => {
      pen.fill(area, islandColour(pen, rank), rank === 0 ? 0.04 : 0.13);
      pen.stroke(border, islandColour(pen, rank), { alpha: 0.45 });
    });
}

/** @param {Pen} pen @param {Camera} camera @param {Solid} box @param {number} cut */
function drawBox(pen, camera, box, cut) {
  const path = footprintOf(box, camera);
  const { wall, high } = pen.palette;
  if (box.min[1] > cut) {
    pen.stroke(path, wall, { dash: [5, 4], alpha: 0.7 });
    return;
  }
  const isPlain = box.layer === "default";
  pen.fill(path, box.max[1] > cut && isPlain ? wall : high, isPlain ? 1 : 0.5);
  pen.stroke(path, wall, { width: 1.5, dash: isPlain ? [] : [2, 2] });
}

export class Backdrop {
  canvas = element("canvas");
  /** The view that the canvas holds. */
  camera = new Camera();
  /** @type {StoreyPlan | null | undefined} */
  storey;

  /**
   * @param {import("./level.js").Level} level
   * @param {Camera} camera
   * @param {{storey: StoreyPlan | null, navmesh: boolean, palette: import("./dom.js").Palette}} options
   */
  draw(level, camera, { storey, navmesh, palette }) {
    Object.assign(this.camera, camera);
    const pen = new Pen(this.canvas, camera, palette);
    this.storey = storey;
    const cutAt = (/** @type {number} */ x, /** @type {number} */ z) =>
      storey?.cutAt(x, z) ?? Infinity;
    const cutOf = (/** @type {Solid} */ { min, max }) =>
      cutAt((min[0] + max[0]) / 2, (min[2] + max[2]) / 2);
    // Boxes that stand on the storey are drawn as shapes, which keeps the thinnest of them in sight.
    const standsOut = (/** @type {Solid} */ solid) =>
      solid.isBox && solid.max[1] > (storey ? cutOf(solid) - cutHeight : level.bounds.min[1]) + 50;
    const shaded = level.solids.filter((solid) => !standsOut(solid));
    if (shaded.length > 0) {
      const image = new ImageData(this.canvas.width, this.canvas.height);
      shadeRelief(shaded, camera, storey ?? level.bounds, palette, image);
      pen.context.putImageData(image, 0, 0);
    }
    drawGrid(pen, camera);
    if (navmesh) drawNavmesh(pen, camera, level.navmesh, storey);
    for (const solid of shaded) {
      const dash = solid.layer === "default" ? [] : [2, 2];
      pen.stroke(sectionOf(solid, cutAt, camera), palette.wall, { width: 1.5, dash });
    }
    const boxes = level.solids.filter(standsOut).sort((a, b) => a.max[1] - b.max[1]);
    for (const box of boxes) drawBox(pen, camera, box, cutOf(box));
  }

  /**
   * While the view moves, the old picture is stretched to fit.
   * @param {Pen} pen
   * @param {Camera} camera
   */
  copyTo(pen, camera) {
    const held = this.camera;
    const stretch = camera.scale / held.scale;
    const [width, height] = [held.width * stretch, held.height * stretch];
    pen.context.drawImage(
      this.canvas,
      camera.left(held.x) - width / 2,
      camera.top(held.z) - height / 2,
      width,
      height,
    );
  }
}
