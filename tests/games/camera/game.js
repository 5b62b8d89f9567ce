// A security camera on a 3 m pole, tilted down, and so blind at its foot. It counts the steps of a
// fixed 50 Hz loop, and its alarm rings for a set time.
import { Npc } from "../engine/npc.js";
import { dot, float, length, RADIANS, subtract } from "../engine/vector.js";

export class Camera extends Npc {
  range = 16;
  cosHalfAngle = float(Math.cos(30 * RADIANS));
  tilt = 15;
  stepsToAlarm = 40;
  stepsToReset = 600;

  step = this.stepsDue();
  inView = false;
  /** How many steps `inView` has had its value. */
  steps = 0;
  ringing = false;
  /** @type {Actor | undefined} */
  intruder = undefined;

  stepsDue() {
    return Math.floor(this.world.time * 50 + 1e-6);
  }

  lens() {
    return this.actor.at(3);
  }

  axis() {
    return this.actor.direction(this.actor.yaw, this.actor.pitch + this.tilt);
  }

  /** @param {Actor} target */
  films(target) {
    const [lens, centre] = [this.lens(), target.at(1)];
    const offset = subtract(centre, lens);
    const range = length(offset);
    if (range > this.range || dot(offset, this.axis()) < range * this.cosHalfAngle) return false;
    return !this.world.level.blocked(lens, centre);
  }

  /** @param {number} _frameTime */
  update(_frameTime) {
    const due = this.stepsDue() - this.step;
    this.step += due;
    if (due > 0) this.advance(due);
  }

  /** The steps of one frame all read the same poses, so one look serves them. @param {number} due */
  advance(due) {
    const filmed = this.targets().filter((target) => this.films(target));
    const inView = filmed.length > 0;
    if (inView && !filmed.some((target) => target === this.intruder)) this.intruder = filmed[0];
    this.steps = inView === this.inView ? this.steps + due : 0;
    this.inView = inView;
    if (this.steps >= (inView ? this.stepsToAlarm : this.stepsToReset)) this.ringing = inView;
  }

  /** @param {Actor} target */
  state(target) {
    if (target !== this.intruder) return "Green";
    if (this.ringing) return "Red";
    return this.inView ? "Amber" : "Green";
  }
}

export default {
  space: "unity",
  reports: ["state"],
  supports: [],
  archetypes: { camera: Camera },
};
