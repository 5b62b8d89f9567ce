// A stealth game's watchman. Eight times a second he casts at random points of a target's body.
// His suspicion fills faster for a near target, and he stays wary, with a wider view, for long.
import { Npc } from "../engine/npc.js";
import { add, distance, dot, length, RADIANS, subtract } from "../engine/vector.js";

const blank = () => ({
  hit: false,
  seenUntil: -1,
  suspicion: 0,
  alarmed: false,
  heardUntil: -1,
  cause: "sight",
});
/** @typedef {ReturnType<typeof blank>} Memory */

export class Watchman extends Npc {
  range = 20;
  fov = { calm: 110, wary: 160, up: 30, down: 50 };
  // Sight outlasts the last hit, so that unlucky samples of a half-hidden target do not flicker.
  hold = 0.5;
  combatTime = 4;
  waryTime = 40;
  hearingRange = 12;
  radioRange = 30;

  /** By name, so that a respawned target is the same target. @type {Record<string, Memory>} */
  memories = {};
  last = { look: -1, time: this.world.time };

  /** @param {Actor} target */
  memory(target) {
    return (this.memories[target.name] ??= blank());
  }

  /** @param {number} _frameTime */
  update(_frameTime) {
    const { time } = this.world;
    const look = Math.floor(time * 8);
    if (look === this.last.look) return;
    const elapsed = time - this.last.time;
    this.last = { look, time };
    for (const target of this.targets()) this.look(target, elapsed);
  }

  /** Drawn from the number of the look, so that every frame rate draws the same points.
   * @param {Actor} target @param {number} index */
  samplePoint(target, index) {
    const [a, b, c] = [0, 1, 2].map((axis) => this.world.random(this.last.look, index, axis));
    return add(target.at(0.3 + 1.4 * a), target.direction(360 * b), 0.2 * Math.sqrt(c));
  }

  /** @param {Vector} offset @param {boolean} wary */
  inView(offset, wary) {
    const { yaw, pitch } = this.actor;
    const ahead = dot(offset, this.actor.direction(yaw));
    const aside = dot(offset, this.actor.direction(yaw + 90));
    const rise = Math.atan2(offset[1], Math.hypot(ahead, aside)) / RADIANS - pitch;
    if (length(offset) > this.range || rise > this.fov.up || rise < -this.fov.down) return false;
    return Math.abs(Math.atan2(aside, ahead)) / RADIANS <= this.fov[wary ? "wary" : "calm"] / 2;
  }

  /** @param {Actor} target */
  sample(target, count = 8) {
    const eye = this.actor.at(1.75);
    if (distance(eye, target.feet) > this.range + 2) return false;
    for (let index = 0; index < count; index++) {
      const point = this.samplePoint(target, index);
      const inView = this.inView(subtract(point, eye), this.memory(target).alarmed);
      if (inView && !this.world.level.blocked(eye, point)) return true;
    }
    return false;
  }

  /** 1 s at arm's length, and 3 s at the end of the range. @param {Actor} target */
  timeToDetect(target) {
    return 1 + (2 * distance(target.feet, this.actor.feet)) / this.range;
  }

  /** @param {Actor} target @param {number} elapsed */
  look(target, elapsed) {
    const [memory, { time }] = [this.memory(target), this.world];
    const hit = this.sample(target);
    // Only the time between two looks that agree is known.
    if (hit && memory.hit) memory.suspicion += elapsed / this.timeToDetect(target);
    if (!hit && !memory.hit) memory.suspicion -= elapsed / 5;
    memory.suspicion = Math.max(0, Math.min(1, memory.suspicion));
    if (hit) Object.assign(memory, { seenUntil: Infinity, cause: "sight" });
    else if (memory.hit) memory.seenUntil = time + this.hold;
    memory.hit = hit;
    if (hit && memory.suspicion === 1 && !memory.alarmed) this.raiseAlarm(target);
    if (time >= memory.seenUntil + this.combatTime + this.waryTime) this.calmDown(memory);
  }

  /** @param {Actor} target */
  raiseAlarm(target) {
    this.memory(target).alarmed = true;
    for (const { npc, feet } of this.allies())
      if (npc instanceof Watchman && distance(feet, this.actor.feet) <= this.radioRange)
        npc.listen(target, "told");
  }

  /** @param {Memory} memory */
  calmDown(memory) {
    memory.alarmed = false;
  }

  /** @param {Actor} target @param {string} cause */
  listen(target, cause) {
    const memory = this.memory(target);
    memory.heardUntil = this.world.time + 10;
    if (!memory.hit && !memory.alarmed) memory.cause = cause;
  }

  /** A wall halves the range. @param {Actor} source @param {Vector} at @param {number} loudness */
  hear(source, at, loudness) {
    const muffled = this.world.level.blocked(this.actor.at(1.75), add(at, source.up, 1));
    const heard =
      distance(at, this.actor.feet) <= this.hearingRange * loudness * (muffled ? 0.5 : 1);
    if (heard) this.listen(source, "noise");
    return heard;
  }

  /** @param {Actor} target */
  sees(target) {
    return this.world.time < this.memory(target).seenUntil;
  }

  /** @param {Actor} target */
  state(target) {
    const [{ alarmed, seenUntil, suspicion, heardUntil }, { time }] = [
      this.memory(target),
      this.world,
    ];
    if (alarmed) return time < seenUntil + this.combatTime ? "Combat" : "Wary";
    if (this.sees(target) || suspicion > 0) return "Suspicious";
    return time < heardUntil ? "Listening" : "Relaxed";
  }

  /** @param {Actor} target */
  cause(target) {
    return this.memory(target).cause;
  }

  save() {
    return { memories: this.memories, last: this.last };
  }

  /** @param {{memories: Record<string, Memory>, last: Watchman["last"]}} saved */
  load({ memories, last }) {
    // JSON writes Infinity as null.
    for (const memory of Object.values(memories)) memory.seenUntil ??= Infinity;
    this.memories = memories;
    this.last = last;
  }
}

export default {
  space: "sightline",
  reports: ["sight", "state", "heard"],
  supports: ["save_load", "respawn"],
  archetypes: { watchman: Watchman },
};
