// Whether a place lies within a sight's ranges and angles, by the rules of docs/model.md.

const radiansPerUnit = Math.PI / 180000;

/** @param {Curve} curve @param {number} place */
function factorAt(curve, place) {
  if (curve.length === 0) return 1;
  const next = curve.findIndex(([at]) => at > place);
  if (next <= 0) return curve[next === 0 ? 0 : curve.length - 1][1];
  const [[from, low], [to, high]] = [curve[next - 1], curve[next]];
  return low + ((high - low) * (place - from)) / (to - from);
}

export class SightShape {
  /** @param {Sight} sight @param {boolean} isWidened @param {number} pitch */
  constructor(sight, isWidened, pitch) {
    this.sight = sight;
    const { range, fov } = isWidened ? sight.lose : sight.cone;
    this.range = range;
    this.half = (fov / 2) * radiansPerUnit;
    this.pitch = pitch;
    this.level = Math.cos(pitch);
    this.tilt = Math.sin(pitch);
    /** From the eye. */
    this.reach = range + (sight.fromApex ? sight.apex : 0);
  }

  /** Whether any place on a bearing may be inside. @param {number} aside From the gaze. */
  mayHold(aside) {
    const { sight, level } = this;
    const half = this.half * Math.max(1, ...sight.fovByDistance.map(([, factor]) => factor));
    if (sight.apex > 0) return true;
    if (sight.vertical !== null) return Math.abs(aside) <= half + 1e-5;
    const nearest =
      Math.cos(aside) * level >= 0
        ? Math.asin(Math.abs(Math.sin(aside) * level))
        : Math.acos(Math.abs(this.tilt));
    return nearest <= half + 1e-5;
  }

  /** A place from the eye. @param {number} forward @param {number} up @param {number} right */
  holds(forward, up, right) {
    const { sight, level, tilt } = this;
    const fromEye = Math.sqrt(forward * forward + up * up + right * right);
    const x = forward + sight.apex * level;
    const y = up + sight.apex * tilt;
    const flat = Math.sqrt(x * x + right * right);
    const fromApex = Math.sqrt(flat * flat + y * y);
    const distance = Math.round(sight.fromApex ? fromApex : fromEye);
    if (distance > this.range || distance < sight.near) return false;

    const cosine = sight.vertical === null ? (x * level + y * tilt) / fromApex : x / flat;
    const angle = Math.acos(Math.max(-1, Math.min(1, cosine))) || 0;
    const rounding = radiansPerUnit / 2;
    if (angle > this.half * factorAt(sight.fovByDistance, fromEye) + rounding) return false;
    if (sight.vertical !== null) {
      const turn = Math.abs(Math.atan2(y, flat) - this.pitch) % (2 * Math.PI);
      if (Math.min(turn, 2 * Math.PI - turn) > (sight.vertical / 2) * radiansPerUnit + rounding)
        return false;
    }
    return (
      factorAt(sight.gainByDistance, fromEye) > 0 &&
      factorAt(sight.gainByAngle, angle / radiansPerUnit) > 0
    );
  }
}
