// A cone is the floor on which one sight would see one target, as that stands just now.
import { concealmentIn } from "./concealment.js";
import { SightShape } from "./sight_shape.js";
import { Slice, floorUnder } from "./slice.js";

/** @typedef {ReturnType<typeof import("./recording.js").actorAt>} PosedActor */

/** What the sights of one observer share on one tick. */
export class Lookout {
  /** @type {Map<number, Slice>} */
  #slices = new Map();

  /**
   * @param {import("./slice.js").Surroundings} surroundings
   * @param {import("./navmesh.js").Navmesh} navmesh
   * @param {import("./storey.js").StoreyPlan} storey
   * @param {PosedActor} observer
   * @param {PosedActor} target
   */
  constructor(surroundings, navmesh, storey, observer, target) {
    this.surroundings = surroundings;
    this.navmesh = navmesh;
    this.storey = storey;
    this.observer = observer;
    this.target = target;
    // Feet may be a little sunk into a stair.
    const [own, theirs] = [observer, target].map(({ feet: [x, y, z] }) =>
      floorUnder(surroundings, [x, y + 300, z]),
    );
    /** The target keeps its height above the floor. */
    this.hover = target.feet[1] - (theirs ?? target.feet[1]);
    /** A level need have no floor. Where it has none, the feet are at this height. */
    this.ground =
      theirs === undefined ? target.feet[1] : own === undefined ? observer.feet[1] : undefined;
    const highestFeet = Math.max(
      storey.highestCut + Math.max(0, this.hover),
      this.ground ?? target.feet[1],
    );
    /** No line of sight rises above it. */
    this.ceiling = Math.max(observer.eye[1], highestFeet + Math.max(0, ...target.heights));
    this.toTarget = this.polarOf(target.feet[0], target.feet[2]);
  }

  /** From the eye and the gaze. @param {number} x @param {number} z */
  polarOf(x, z) {
    const { eye, gaze } = this.observer;
    const turn = Math.atan2(z - eye[2], x - eye[0]) - gaze;
    return {
      aside: Math.atan2(Math.sin(turn), Math.cos(turn)),
      out: Math.hypot(x - eye[0], z - eye[2]),
    };
  }

  /** @param {number} aside */
  sliceAt(aside) {
    const { eye, gaze } = this.observer;
    const slice =
      this.#slices.get(aside) ?? new Slice(this.surroundings, eye, gaze + aside, this.ceiling);
    this.#slices.set(aside, slice);
    return slice;
  }

  /** How far above the eye the target's feet would be. @param {Slice} slice @param {number} out */
  feetAt(slice, out) {
    const { eye } = this.observer;
    const { feet } = this.target;
    const x = eye[0] + out * slice.cos;
    const z = eye[2] + out * slice.sin;
    const floor = slice.floorAt(out, this.storey.cutAt(x, z) - eye[1]);
    // It may stand under a table, whose top would else be taken for its floor.
    if (Math.abs(x - feet[0]) < 300 && Math.abs(z - feet[2]) < 300 && this.storey.holds(feet[1]))
      return feet[1] - eye[1];
    return floor > -Infinity ? floor + this.hover : (this.ground ?? NaN) - eye[1];
  }
}

export class Cone {
  /** @param {Lookout} lookout @param {Sight} sight @param {Quota} quota @param {PosedActor[]} bodies Those that block it. */
  constructor(lookout, sight, [first, end, needed, isWidened, isBlind], bodies) {
    this.lookout = lookout;
    this.sight = sight;
    this.shape = new SightShape(sight, isWidened, lookout.observer.pitch);
    this.heights = lookout.target.heights.slice(first, end);
    this.needed = Math.min(needed, this.heights.length);
    this.isBlind = isBlind;
    this.bodies = bodies;
    this.onNavmesh = sight.los === "navmesh" && lookout.navmesh.locate(lookout.observer.feet);
    this.volumes = lookout.surroundings.volumes.filter(
      ({ layer }) => !sight.ignores.includes(layer),
    );
  }

  /** The distances at which a bearing enters and leaves it, in turn. @param {number} aside */
  spansAt(aside) {
    if (!this.shape.mayHold(aside)) return [];
    const slice = this.lookout.sliceAt(aside);
    const end = this.#endOf(slice);
    const holds = this.#testOn(slice, aside, end);
    const toTarget = this.lookout.toTarget.out;
    /** @type {number[]} */
    const spans = [];
    for (let before = 0, out = 1; before <= end;) {
      const wasInside = spans.length % 2 === 1;
      if (holds(out) !== wasInside) {
        let [low, high] = [before, out];
        for (let halving = 0; halving < 7 && before > 0; halving++) {
          const middle = (low + high) / 2;
          if (holds(middle) === wasInside) low = middle;
          else high = middle;
        }
        spans.push(wasInside ? high : low);
      }
      before = out;
      out += Math.max(Math.min(250, this.shape.reach / 30), out / 25);
      if (before < toTarget && toTarget < out) out = toTarget;
    }
    return spans;
  }

  /** @param {number} x @param {number} z */
  covers(x, z) {
    const { aside, out } = this.lookout.polarOf(x, z);
    return this.spansAt(aside).filter((edge) => edge <= out).length % 2 === 1;
  }

  /** Nothing is seen further out. @param {Slice} slice */
  #endOf(slice) {
    const { observer, ceiling } = this.lookout;
    const { reach } = this.shape;
    if (this.sight.los !== "collision" || reach < 15000) return reach;
    return slice.horizon(reach, ceiling - observer.eye[1], this.sight.ignores);
  }

  /** @param {Slice} slice @param {number} out @param {number} up Of the feet. */
  #isClearOverNavmesh({ eye, cos, sin }, out, up) {
    const feet = [eye[0] + out * cos, eye[1] + up, eye[2] + out * sin];
    return !!this.onNavmesh && this.lookout.navmesh.isClear(this.onNavmesh, feet);
  }

  /** @param {Slice} slice @param {number} aside @param {number} end */
  #testOn(slice, aside, end) {
    const { lookout, shape, heights, needed } = this;
    const { los, ignores } = this.sight;
    const [forward, right] = [Math.cos(aside), Math.sin(aside)];
    const isConcealed = concealmentIn(slice, this.volumes, this.bodies);
    return (/** @type {number} */ out) => {
      const feet = out > end + 0.5 ? NaN : lookout.feetAt(slice, out);
      if (Number.isNaN(feet)) return false;
      let passed = 0;
      for (const height of heights) {
        const up = feet + height;
        if (los === "collision" && slice.isBlocked(out, up, ignores)) continue;
        if (!shape.holds(out * forward, up, out * right) || isConcealed(out, up)) continue;
        if (++passed === needed)
          return los !== "navmesh" || this.#isClearOverNavmesh(slice, out, feet);
      }
      return false;
    };
  }
}
