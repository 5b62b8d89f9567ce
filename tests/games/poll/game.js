// A sentry in Unreal's centimetres, who polls every 0.2 s and has no states. His view is a flat
// wedge, which is longer and wider for a target that he already sees.
import { Npc } from "../engine/npc.js";
import { float, RADIANS, subtract, wrap } from "../engine/vector.js";

export class Sentry extends Npc {
  interval = 0.2;
  sight = { radius: 1500, halfAngle: 45 };
  loseSight = { radius: 1800, halfAngle: 60 };
  maxHeight = 250;

  /** @type {Set<Actor>} */
  seen = new Set();
  // Sentries poll on different frames, to spread the cost.
  nextPoll =
    this.world.time + this.interval * this.world.random(this.world.actors.indexOf(this.actor));

  /** @param {number} _frameTime */
  update(_frameTime) {
    if (this.world.time < this.nextPoll) return;
    // From the last due time and not from now, so that the period is the same at every frame rate.
    while (this.nextPoll <= this.world.time) this.nextPoll += this.interval;
    this.poll();
  }

  poll() {
    this.seen = new Set(this.targets().filter((it) => this.inWedge(it) && this.lineOfSight(it)));
  }

  /** @param {Actor} target */
  wedge(target) {
    return this.seen.has(target) ? this.loseSight : this.sight;
  }

  /** @param {Actor} target */
  offset(target) {
    return subtract(target.feet, this.actor.feet);
  }

  /** Degrees off the facing. @param {number} x @param {number} y */
  bearing(x, y) {
    return Math.abs(wrap(float(Math.atan2(y, x) / RADIANS) - this.actor.yaw));
  }

  /** @param {Actor} target */
  inWedge(target) {
    const { radius, halfAngle } = this.wedge(target);
    const [x, y, z] = this.offset(target);
    if (Math.abs(z) > this.maxHeight || float(x * x + y * y) > radius * radius) return false;
    return this.bearing(x, y) <= halfAngle;
  }

  /** To the head, or else to the waist. @param {Actor} target */
  lineOfSight(target) {
    const eye = this.actor.at(152);
    return [165, 90].some((height) => !this.world.level.blocked(eye, target.at(height)));
  }

  /** @param {Actor} target */
  sees(target) {
    return this.seen.has(target);
  }

  save() {
    return { seen: [...this.seen].map((target) => target.name), nextPoll: this.nextPoll };
  }

  /** @param {{seen: string[], nextPoll: number}} saved */
  load({ seen, nextPoll }) {
    this.seen = new Set(this.targets().filter((target) => seen.includes(target.name)));
    this.nextPoll = nextPoll;
  }
}

export default {
  space: "unreal",
  reports: ["sight"],
  supports: ["save_load", "respawn"],
  archetypes: { sentry: Sentry },
};
