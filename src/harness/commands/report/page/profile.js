// The chosen pair from the side, which shows what a plan cannot: low cover and vertical angles.
import { concealmentIn } from "./concealment.js";
import { Pen, circleAt, lineThrough, turnedAt } from "./pen.js";
import { decidingSample, valueAt } from "./recording.js";
import { SightShape } from "./sight_shape.js";
import { Slice } from "./slice.js";

/** @typedef {import("./pen.js").Pixel} Pixel */
/** @typedef {import("./scene.js").Scene} Scene */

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

/** A place in it is `out` from the eye, and at a height. Its two scales differ. */
class Profile {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scene} scene
   * @param {NonNullable<ReturnType<typeof decidingSample>>} sample
   */
  constructor(canvas, scene, sample) {
    this.scene = scene;
    this.sample = sample;
    this.pair = scene.pairs[scene.view.pair];
    const { observer, target, tracks, state } = this.pair;
    const { point } = sample;
    this.quota = valueAt(new Map(tracks.quotas).get(sample.name) ?? [], scene.view.tick);
    this.colour = scene.palette[state];
    this.eye = sample.eye ?? observer.eye;
    this.bearing = Math.atan2(point[2] - this.eye[2], point[0] - this.eye[0]);
    this.distance = this.outOf(point);
    /** The target's, as it was sampled. */
    this.feet = point[1] - (target.heights[sample.index] ?? 0);
    this.head = this.feet + Math.max(...target.heights);

    const size = { width: canvas.clientWidth, height: canvas.clientHeight };
    const low = Math.min(observer.feet[1], this.feet, point[1]) - 300;
    // With room for the caption.
    this.high = low + (Math.max(this.eye[1], this.head, low + 1000) - low) * 1.35;
    this.upScale = size.height / (this.high - low);
    this.outScale = Math.min(this.upScale * 1.5, (size.width - 40) / Math.max(1, this.distance));
    this.behind = (size.width / this.outScale - this.distance) / 2;
    this.pen = new Pen(canvas, size, scene.palette);
  }

  /** @param {number[]} point */
  outOf([x, , z]) {
    return (x - this.eye[0]) * Math.cos(this.bearing) + (z - this.eye[2]) * Math.sin(this.bearing);
  }

  /** @param {number} out @param {number} height @returns {Pixel} */
  pixel(out, height) {
    return [(out + this.behind) * this.outScale, (this.high - height) * this.upScale];
  }

  drawSight() {
    const { eye, bearing, quota, pen } = this;
    const { senses, pitch, gaze } = this.pair.observer;
    const sight = senses.sights.find(({ name }) => name === this.sample.name);
    if (!sight || !quota) return;
    const shape = new SightShape(sight, quota[3], pitch);
    const slice = new Slice(this.scene.surroundings, eye, bearing, this.high);
    slice.extendTo(this.distance + this.behind);
    const [forward, right] = [Math.cos(bearing - gaze), Math.sin(bearing - gaze)];
    const { volumes } = this.scene.surroundings;
    const isConcealed = concealmentIn(
      slice,
      volumes.filter(({ layer }) => !sight.ignores.includes(layer)),
      quota[5].map((index) => this.scene.actors[index]),
    );
    const area = areaWhere(pen.size, (left, top) => {
      const out = left / this.outScale - this.behind;
      const up = this.high - top / this.upScale - eye[1];
      if (out < 0 || !shape.holds(out * forward, up, out * right)) return false;
      if (isConcealed(out, up)) return false;
      return sight.los !== "collision" || !slice.isBlocked(out, up, sight.ignores);
    });
    pen.fill(area, this.colour, 0.13);
  }

  drawObstacles() {
    const { eye, bearing, behind, pen } = this;
    const { surroundings, actors, palette } = this.scene;
    const start = [eye[0] - behind * Math.cos(bearing), 0, eye[2] - behind * Math.sin(bearing)];
    const slice = new Slice(surroundings, start, bearing, this.high);
    slice.extendTo(this.distance + 2 * behind);
    const pixel = (/** @type {number} */ out, /** @type {number} */ up) =>
      this.pixel(out - behind, up);
    const level = new Path2D();
    for (const { out0, up0, out1, up1 } of slice.edges)
      level.addPath(lineThrough(pixel(out0, up0), pixel(out1, up1)));
    pen.stroke(level, palette.wall, { width: 2 });

    const bodies = (this.quota?.[5] ?? []).map((index) => {
      const { feet, eye: head, radius } = actors[index];
      return {
        min: [feet[0] - radius, feet[1], feet[2] - radius],
        max: [feet[0] + radius, head[1] + 100, feet[2] + radius],
      };
    });
    const volumes = surroundings.volumes.filter(
      ({ kind }) => kind === "smoke" || kind === "hiding",
    );
    for (const box of [...volumes, ...bodies]) {
      const span = slice.spanOf(box);
      if (!span) continue;
      const [a, b] = [pixel(span[0], box.min[1]), pixel(span[1], box.max[1])];
      pen.fill(lineThrough(a, [b[0], a[1]], b, [a[0], b[1]]), palette.soft, 0.3);
    }
  }

  drawPair() {
    const { pen, colour, distance, feet } = this;
    const { ink, soft } = pen.palette;
    const { observer, target } = this.pair;
    const { verdict, point, lines } = this.sample;
    const eye = this.pixel(0, this.eye[1]);
    const pixelOf = (/** @type {number[]} */ at) => this.pixel(this.outOf(at), at[1]);
    const body = { width: 5, alpha: 0.35 };
    pen.stroke(lineThrough(this.pixel(0, observer.feet[1]), eye), colour, body);
    pen.stroke(lineThrough(this.pixel(distance, feet), this.pixel(distance, this.head)), ink, body);
    for (const up of target.heights) pen.fill(circleAt(this.pixel(distance, feet + up), 2), ink);
    if (lines.length === 0) pen.stroke(lineThrough(eye, pixelOf(point)), soft, { dash: [2, 3] });
    for (const [to, passes, , hit] of lines) {
      const isSeen = passes && verdict === "sees";
      pen.stroke(
        lineThrough(eye, pixelOf(to)),
        isSeen ? colour : soft,
        isSeen ? { width: 1.5 } : { dash: [2, 3] },
      );
      if (hit) pen.cross(pixelOf(hit), 4);
    }
    pen.fill(turnedAt(eye, 0, [5, 0, -4, 4, -4, -4]), colour);
    pen.bodyPoint(pixelOf(point), verdict === "sees", colour);
  }
}

/** @param {HTMLCanvasElement} canvas @param {Scene} scene */
export function drawProfile(canvas, scene) {
  const pair = scene.pairs[scene.view.pair];
  const sample = pair && !scene.playback.isTrace && decidingSample(pair.tracks, scene.view.tick);
  canvas.hidden = !sample;
  if (!sample) return;
  const profile = new Profile(canvas, scene, sample);
  profile.drawSight();
  profile.drawObstacles();
  profile.drawPair();
  profile.pen.caption(`${sample.name}, from the side`);
}
