// The chosen pair from the side, which shows what a plan cannot: low cover and vertical angles.
import { Pen, circleAt, lineThrough, turnedAt } from "./pen.js";
import { decidingSample, valueAt } from "./recording.js";
import { SightShape } from "./sight_shape.js";
import { Slice } from "./slice.js";

/** @typedef {import("./pen.js").Pixel} Pixel */

/** @param {{width: number, height: number}} size @param {(left: number, top: number) => boolean} holds */
function areaWhere({ width, height }, holds) {
  const path = new Path2D();
  for (let left = 0; left < width; left += 2) {
    for (let top = 0, start = -1; top <= height; top++) {
      const isInside = top < height && holds(left + 1, top);
      if (isInside && start < 0) start = top;
      if (isInside || start < 0) continue;
      path.rect(left, start, 2, top - start);
      start = -1;
    }
  }
  return path;
}

/** @param {Pixel} a @param {Pixel} b */
function boxBetween(a, b) {
  return lineThrough(a, [b[0], a[1]], b, [a[0], b[1]]);
}

/** @param {HTMLCanvasElement} canvas @param {import("./scene.js").Scene} scene */
export function drawProfile(canvas, { view, actors, pairs, palette, surroundings, playback }) {
  const pair = pairs[view.pair];
  const deciding = pair && !playback.isTrace && decidingSample(pair.tracks, view.tick);
  canvas.hidden = !deciding;
  if (!deciding) return;
  const { observer, target, tracks } = pair;
  const { name, verdict, index, point, lines } = deciding;
  const eye = deciding.eye ?? observer.eye;
  const bearing = Math.atan2(point[2] - eye[2], point[0] - eye[0]);
  const outOf = (/** @type {number[]} */ at) => Math.hypot(at[0] - eye[0], at[2] - eye[2]);
  const distance = outOf(point);
  const feet = point[1] - (target.heights[index] ?? 0) - eye[1];
  const ups = [0, observer.feet[1] - eye[1], feet, ...target.heights.map((up) => feet + up)];
  const low = Math.min(...ups) - 300;
  // With room for the caption.
  const high = low + (Math.max(...ups) - low) * 1.35;

  const size = { width: canvas.clientWidth, height: canvas.clientHeight };
  const upScale = size.height / (high - low);
  const outScale = Math.min(upScale * 1.5, (size.width - 40) / Math.max(1, distance));
  const margin = (size.width - distance * outScale) / 2;
  /** @param {number} out @param {number} up @returns {Pixel} */
  const pixel = (out, up) => [margin + out * outScale, (high - up) * upScale];
  const pen = new Pen(canvas, size, palette);
  const colour = palette[pair.state];

  const sight = observer.senses.sights.find((one) => one.name === name);
  const quota = valueAt(new Map(tracks.quotas).get(name) ?? [], view.tick);
  if (sight && quota) {
    const shape = new SightShape(sight, quota[3], observer.pitch);
    const aside = bearing - observer.gaze;
    const ahead = new Slice(surroundings, eye, bearing, eye[1] + high);
    ahead.extendTo(distance + margin / outScale);
    const area = areaWhere(size, (left, top) => {
      const out = (left - margin) / outScale;
      const up = high - top / upScale;
      if (out < 0 || !shape.holds(out * Math.cos(aside), up, out * Math.sin(aside))) return false;
      return sight.los !== "collision" || !ahead.isBlocked(out, up, sight.ignores);
    });
    pen.fill(area, colour, 0.13);
  }
  const behind = margin / outScale;
  const start = [eye[0] - behind * Math.cos(bearing), eye[1], eye[2] - behind * Math.sin(bearing)];
  const slice = new Slice(surroundings, start, bearing);
  slice.extendTo(distance + 2 * behind);
  const level = new Path2D();
  for (const { out0, up0, out1, up1 } of slice.edges)
    level.addPath(lineThrough(pixel(out0 - behind, up0), pixel(out1 - behind, up1)));
  pen.stroke(level, palette.wall, { width: 2 });

  const place = (/** @type {number[]} */ at) =>
    (at[0] - eye[0]) * slice.cos + (at[2] - eye[2]) * slice.sin;
  for (const { kind, min, max } of surroundings.volumes) {
    const span = (kind === "smoke" || kind === "hiding") && slice.spanOf({ min, max });
    if (span)
      pen.fill(
        boxBetween(
          pixel(span[0] - behind, min[1] - eye[1]),
          pixel(span[1] - behind, max[1] - eye[1]),
        ),
        palette.soft,
        0.25,
      );
  }
  for (const { feet: at, eye: head, radius } of (quota?.[5] ?? []).map((other) => actors[other])) {
    if (Math.hypot(at[0] - eye[0], at[2] - eye[2]) ** 2 - place(at) ** 2 > radius ** 2) continue;
    pen.fill(
      boxBetween(
        pixel(place(at) - radius, at[1] - eye[1]),
        pixel(place(at) + radius, head[1] + 100 - eye[1]),
      ),
      palette.soft,
      0.5,
    );
  }

  const body = { width: 5, alpha: 0.35 };
  pen.stroke(lineThrough(pixel(0, ups[1]), pixel(0, 0)), colour, body);
  const top = feet + Math.max(...target.heights);
  pen.stroke(lineThrough(pixel(distance, feet), pixel(distance, top)), palette.ink, body);
  for (const up of target.heights) pen.fill(circleAt(pixel(distance, feet + up), 2), palette.ink);
  for (const [to, passes, , hit] of lines.length > 0
    ? lines
    : [/** @type {SightLine} */ ([point, false, null, null])]) {
    const line = lineThrough(pixel(0, 0), pixel(outOf(to), to[1] - eye[1]));
    if (passes && verdict === "sees") pen.stroke(line, colour, { width: 1.5 });
    else pen.stroke(line, palette.soft, { dash: [2, 3] });
    if (hit) pen.cross(pixel(outOf(hit), hit[1] - eye[1]), 4);
  }
  pen.fill(turnedAt(pixel(0, 0), 0, [5, 0, -4, 4, -4, -4]), colour);
  pen.bodyPoint(pixel(distance, point[1] - eye[1]), verdict === "sees", colour);
  pen.caption(`${name}, from the side`);
}
