// What part of the plan the maps show. X runs to the right and Z down.
import { clamp } from "./dom.js";

export class Camera {
  x = 0;
  z = 0;
  /** CSS pixels for each millimetre. */
  scale = 0.02;
  width = 1;
  height = 1;

  /** @param {import("./level.js").Bounds} bounds */
  fit({ min, max, isEmpty }) {
    if (isEmpty) return;
    const margin = 40;
    const least = 4000;
    this.x = (min[0] + max[0]) / 2;
    this.z = (min[2] + max[2]) / 2;
    this.scale = Math.min(
      Math.max(1, this.width - margin) / Math.max(least, max[0] - min[0]),
      Math.max(1, this.height - margin) / Math.max(least, max[2] - min[2]),
    );
  }

  /** @param {number} right @param {number} down In pixels. */
  pan(right, down) {
    this.x += right / this.scale;
    this.z += down / this.scale;
  }

  /** The point under the given pixel stays there. @param {number} factor */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    this.pan(left - this.width / 2, top - this.height / 2);
    this.scale = clamp(this.scale * factor, 1e-6, 4);
    this.pan(this.width / 2 - left, this.height / 2 - top);
  }

  /** @param {number} x */
  left(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} z */
  top(z) {
    return (z - this.z) * this.scale + this.height / 2;
  }

  /** The x and z at a pixel. @param {number} left @param {number} top */
  place(left, top) {
    return [
      this.x + (left - this.width / 2) / this.scale,
      this.z + (top - this.height / 2) / this.scale,
    ];
  }

  /** @param {ArrayLike<number>} point */
  shows(point) {
    const [left, top] = this.pixel(point);
    return left >= 0 && top >= 0 && left <= this.width && top <= this.height;
  }

  /** @param {ArrayLike<number>} point @returns {[number, number]} */
  pixel(point) {
    return [this.left(point[0]), this.top(point[2])];
  }
}
