// The level as a picture. It is drawn once for each view, and ticks only copy it.
import { Camera } from "./camera.js";
import { element, roundStep } from "./dom.js";
import { cutHeight } from "./level.js";
import { Pen } from "./pen.js";
import { shadeRelief } from "./relief.js";

/** @typedef {import("./level.js").Solid} Solid */

/**
 * Where a solid's triangles cross a height.
 * @param {Solid} solid
 * @param {number} cut
 * @param {Camera} camera
 */
export function sectionOf({ triangles: t }, cut, camera) {
  const path = new Path2D();
  for (let at = 0; at < t.length; at += 9) {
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

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {number[][]} polygons
 * @param {number} floor
 * @param {number} cut
 */
function drawNavmesh(pen, camera, polygons, floor, cut) {
  for (const polygon of polygons) {
    const heights = polygon.filter((_, index) => index % 3 === 1);
    if (Math.min(...heights) > cut || Math.max(...heights) < floor - cutHeight) continue;
    const path = new Path2D();
    for (let at = 0; at < polygon.length; at += 3)
      path.lineTo(...camera.pixel(polygon.slice(at, at + 3)));
    path.closePath();
    pen.fill(path, pen.palette.navmesh, 0.1);
    pen.stroke(path, pen.palette.navmesh, { alpha: 0.35 });
  }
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

  /**
   * @param {import("./level.js").Level} level
   * @param {Camera} camera
   * @param {{storey: number | null, navmesh: boolean, palette: import("./dom.js").Palette}} options
   */
  draw(level, camera, { storey, navmesh, palette }) {
    Object.assign(this.camera, camera);
    const pen = new Pen(this.canvas, camera, palette);
    const floor = storey ?? level.bounds.min[1];
    const cut = storey === null ? Infinity : storey + cutHeight;
    const span = storey === null ? Math.max(cutHeight, level.bounds.max[1] - floor) : cutHeight;
    // Boxes that stand on the storey are drawn as shapes, which keeps the thinnest of them in sight.
    const standsOut = (/** @type {Solid} */ solid) => solid.isBox && solid.max[1] > floor + 50;
    const shaded = level.solids.filter((solid) => !standsOut(solid));
    if (shaded.length > 0) {
      const image = new ImageData(this.canvas.width, this.canvas.height);
      shadeRelief(shaded, camera, { floor, cut, span }, palette, image);
      pen.context.putImageData(image, 0, 0);
    }
    drawGrid(pen, camera);
    if (navmesh) drawNavmesh(pen, camera, level.navmesh, floor, cut);
    for (const solid of shaded) {
      const dash = solid.layer === "default" ? [] : [2, 2];
      pen.stroke(sectionOf(solid, cut, camera), palette.wall, { width: 1.5, dash });
    }
    const boxes = level.solids.filter(standsOut).sort((a, b) => a.max[1] - b.max[1]);
    for (const box of boxes) drawBox(pen, camera, box, cut);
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
