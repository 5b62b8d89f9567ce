// A shooter's monster, with Z up. It thinks ten times a second and holds one enemy. It senses all
// round when close, or once it has attacked; it hears, and it wakes the monsters near it.
import { Npc } from "../engine/npc.js";
import { angle, distance, subtract } from "../engine/vector.js";

export class Grunt extends Npc {
  range = 25;
  fov = 140;
  nearRange = 2.5;
  hearingRange = 15;
  shoutRange = 10;
  // Timers are counted in thinks.
  reaction = 5;
  attackFor = 10;
  huntFor = 200;
  investigateFor = 80;

  /** @type {Actor | null} */
  enemy = null;
  mind = { think: -1, mode: "stand", cause: "sight", visible: false, since: 0 };

  now() {
    return Math.floor(this.world.time * 10 + 1e-6);
  }

  /** @param {number} _frameTime */
  update(_frameTime) {
    if (this.now() === this.mind.think) return;
    this.mind.think = this.now();
    this.think();
  }

  fighting() {
    return this.mind.mode === "attack" || this.mind.mode === "hunt";
  }

  /** @param {Actor} target */
  visible(target) {
    return !this.world.level.blocked(this.actor.at(1.45), target.at(1.45));
  }

  /** @param {Actor} target */
  inFront(target) {
    return angle(this.actor.forward, subtract(target.feet, this.actor.feet)) <= this.fov / 2;
  }

  /** @param {Actor} target */
  notices(target) {
    const range = distance(target.feet, this.actor.feet);
    const allRound = range <= this.nearRange || (target === this.enemy && this.fighting());
    return range <= this.range && (allRound || this.inFront(target)) && this.visible(target);
  }

  findEnemy() {
    return this.targets().find((target) => this.notices(target));
  }

  think() {
    const { mind } = this;
    if (this.enemy && !this.enemy.alive) this.standDown();
    let visible = this.enemy !== null && this.notices(this.enemy);
    const found = visible || this.fighting() ? undefined : this.findEnemy();
    if (found) {
      this.alarm(found, "sight");
      visible = true;
    }
    if (visible !== mind.visible) Object.assign(mind, { visible, since: mind.think });
    if (visible) this.thinkSeen(mind.think - mind.since);
    else if (this.enemy) this.thinkUnseen(mind.think - mind.since);
  }

  /** @param {number} thinks How long the enemy has been in view. */
  thinkSeen(thinks) {
    const fighting = this.fighting();
    if (!fighting && thinks < this.reaction) return;
    Object.assign(this.mind, { mode: "attack", cause: "sight" });
    if (!fighting) this.shout();
  }

  /** @param {number} thinks How long it has been out of view. */
  thinkUnseen(thinks) {
    const patience = this.fighting() ? this.attackFor + this.huntFor : this.investigateFor;
    if (thinks >= patience) this.standDown();
    else if (this.fighting() && thinks >= this.attackFor) this.mind.mode = "hunt";
  }

  standDown() {
    this.enemy = null;
    Object.assign(this.mind, { mode: "stand", visible: false });
  }

  /** @param {Actor} enemy @param {string} cause */
  alarm(enemy, cause) {
    if (this.fighting() || (this.mind.visible && cause !== "sight")) return;
    this.enemy = enemy;
    Object.assign(this.mind, { mode: "investigate", cause, visible: false, since: this.now() });
  }

  /** @param {Actor} ally */
  inEarshot(ally) {
    return distance(ally.feet, this.actor.feet) <= this.shoutRange;
  }

  shout() {
    for (const ally of this.allies())
      if (this.enemy && ally.npc instanceof Grunt && this.inEarshot(ally))
        ally.npc.alarm(this.enemy, "told");
  }

  /** @param {Actor} source @param {Vector} at @param {number} loudness */
  hear(source, at, loudness) {
    const heard = distance(at, this.actor.feet) <= this.hearingRange * loudness;
    if (heard) this.alarm(source, "noise");
    return heard;
  }

  /** @param {Actor} source */
  hurt(source) {
    this.alarm(source, "damage");
  }

  /** @param {Actor} target */
  state(target) {
    return target === this.enemy ? this.mind.mode : "stand";
  }

  cause() {
    return this.mind.cause;
  }

  save() {
    return { mind: this.mind, enemy: this.enemy?.name };
  }

  /** @param {{mind: Grunt["mind"], enemy: string}} saved */
  load({ mind, enemy }) {
    this.mind = mind;
    this.enemy = this.world.find(enemy);
  }
}

export default {
  space: "blender",
  reports: ["state"],
  supports: ["save_load", "respawn"],
  archetypes: { grunt: Grunt },
};
