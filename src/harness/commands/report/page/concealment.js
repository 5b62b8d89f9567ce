// What stops a line of sight in a slice besides the level: smoke, hiding places and bodies.

/** @typedef {import("./slice.js").Slice} Slice */
/** @typedef {import("./cone.js").PosedActor} PosedActor */

/**
 * The share of a sight that a volume takes on the line to a place; undefined if it is not met.
 * @param {Volume} volume
 * @param {Slice} slice
 */
function lossIn({ kind, min, max, reveal, density, seeOut }, slice) {
  const { eye } = slice;
  const span = (kind === "smoke" || kind === "hiding") && slice.spanOf({ min, max });
  if (!span || (seeOut && eye.every((at, axis) => min[axis] <= at && at <= max[axis])))
    return undefined;
  // Its faces count as inside.
  const [low, high] = [min[1] - eye[1] - 0.5, max[1] - eye[1] + 0.5];
  return (/** @type {number} */ out, /** @type {number} */ up) => {
    // As shares of the line.
    const [a, b] = [low / (up || 1e-9), high / (up || 1e-9)];
    const enters = Math.max(span[0] / out, Math.min(a, b), kind === "hiding" ? 1 : 0);
    const leaves = Math.min(span[1] / out, Math.max(a, b), 1);
    const length = Math.hypot(out, up);
    if (enters > leaves || length <= reveal) return 0;
    return density === null ? 1 : (density * (leaves - enters) * length) / 1000;
  };
}

/** Likewise. A line is blocked where it comes nearest to the axis. @param {PosedActor} body @param {Slice} slice */
function lossAt({ feet, eye: head, radius }, { eye, cos, sin }) {
  const [x, z] = [feet[0] - eye[0], feet[2] - eye[2]];
  const [along, aside] = [x * cos + z * sin, x * sin - z * cos];
  if (along <= 0 || Math.abs(aside) > radius || Math.hypot(x, z) <= radius) return undefined;
  const behind = along + Math.sqrt(radius * radius - aside * aside);
  return (/** @type {number} */ out, /** @type {number} */ up) => {
    const height = eye[1] + (up * along) / out;
    return Number(out > behind && height >= feet[1] && height <= head[1] + 100);
  };
}

/**
 * @param {Slice} slice
 * @param {Volume[]} volumes
 * @param {PosedActor[]} bodies
 * @returns {(out: number, up: number) => boolean}
 */
export function concealmentIn(slice, volumes, bodies) {
  const losses = [
    ...volumes.map((volume) => lossIn(volume, slice)),
    ...bodies.map((body) => lossAt(body, slice)),
  ].filter((loss) => !!loss);
  return (out, up) =>
    losses.length > 0 && losses.reduce((sum, loss) => sum + loss(out, up), 0) >= 1;
}
