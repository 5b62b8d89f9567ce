import { float } from "./vector.js";

/** Triangles overlap by this share of their size, so that no ray slips between two. */
const OVERLAP = 1e-9;

/** @type {(a: Vector, b: Vector) => Vector} */
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
/** @type {(a: Vector, b: Vector, c: Vector) => number} */
const volume = (a, b, c) =>
  a[0] * (b[1] * c[2] - b[2] * c[1]) +
  a[1] * (b[2] * c[0] - b[0] * c[2]) +
  a[2] * (b[0] * c[1] - b[1] * c[0]);

/** The colliders of a level. */
export class Level {
  /** @param {Job} job */
  constructor(job) {
    const vertices = job.vertices.map((vertex) => vertex.map(float));
    this.objects = job.objects.map(({ triangles }) => ({
      present: true,
      triangles: triangles.map(([a, b, c]) => [
        vertices[a],
        minus(vertices[b], vertices[a]),
        minus(vertices[c], vertices[a]),
      ]),
    }));
  }

  /** Every surface between two points, in no order; `share` is how far along it lies.
   * @param {Vector} from @param {Vector} to */
  hits(from, to, objects = this.objects.filter((object) => object.present)) {
    const ray = minus(to, from);
    const hits = [];
    for (const object of objects) {
      for (const [corner, first, second] of object.triangles) {
        const whole = volume(ray, first, second);
        if (whole === 0) continue;
        const offset = minus(corner, from);
        const share = volume(offset, first, second) / whole;
        if (share <= 0 || share >= 1) continue;
        const u = -volume(ray, offset, second) / whole;
        const v = -volume(ray, first, offset) / whole;
        if (u >= -OVERLAP && v >= -OVERLAP && u + v <= 1 + OVERLAP)
          hits.push({ object, share, front: whole < 0 });
      }
    }
    return hits;
  }

  /** @param {Vector} from @param {Vector} to */
  blocked(from, to) {
    return this.hits(from, to).length > 0;
  }
}
