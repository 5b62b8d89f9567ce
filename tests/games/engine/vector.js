// An engine's vector maths, in single precision.
export const float = Math.fround;
export const RADIANS = Math.PI / 180;

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const add = (a, b, times = 1) => [
  float(a[0] + b[0] * times),
  float(a[1] + b[1] * times),
  float(a[2] + b[2] * times),
];
/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => add(a, b, -1);
/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => float(a[0] * b[0] + a[1] * b[1] + a[2] * b[2]);
/** @type {(a: Vector) => number} */
export const length = (a) => float(Math.sqrt(dot(a, a)));
/** @type {(a: Vector, b: Vector) => number} */
export const distance = (a, b) => length(subtract(a, b));

/** The unsigned angle in degrees; 0 if either vector is zero.
 * @type {(a: Vector, b: Vector) => number} */
export function angle(a, b) {
  const lengths = length(a) * length(b);
  if (lengths === 0) return 0;
  return float(Math.acos(Math.max(-1, Math.min(1, dot(a, b) / lengths))) / RADIANS);
}

/** The same angle, from -180 up to 180.
 * @type {(degrees: number) => number} */
export const wrap = (degrees) => degrees - 360 * Math.floor((degrees + 180) / 360);
