// A guard as a Unity script has him: he looks every frame, and one float fills while he sees.
import { Npc } from "../engine/npc.js";
import { angle, distance, float, length, subtract } from "../engine/vector.js";

export class Guard extends Npc {
  viewDistance = 12;
  viewAngle = 100;
  timeToSpot = 1.5;
  timeToLose = 2;
  searchTime = 6;
  hearingRadius = 8;

  player = this.findPlayer();
  mind = { visible: false, timer: 0, unseenFor: 0, alerted: false, listenFor: 0 };

  /** @returns {Actor | undefined} */
  findPlayer() {
    return this.targets()[0];
  }

  eye() {
    return this.actor.at(1.6);
  }

  /** @param {Actor} player */
  chest(player) {
    return player.at(1.3);
  }

  /** @param {Vector} offset */
  inRange(offset) {
    return length(offset) < this.viewDistance;
  }

  /** @param {Vector} offset */
  inCone(offset) {
    return angle(this.actor.forward, offset) < this.viewAngle / 2;
  }

  /** @param {Vector} from @param {Vector} to */
  clear(from, to) {
    return !this.world.level.blocked(from, to);
  }

  /** @param {Actor} player */
  canSee(player) {
    const [eye, chest] = [this.eye(), this.chest(player)];
    const offset = subtract(chest, eye);
    return this.inRange(offset) && this.inCone(offset) && this.clear(eye, chest);
  }

  /** @param {number} frameTime */
  update(frameTime) {
    if (!this.player?.alive) this.player = this.findPlayer();
    const visible = this.player !== undefined && this.canSee(this.player);
    // Nobody knows when in a frame the view changed, so such a frame counts for neither side.
    const elapsed = visible === this.mind.visible ? frameTime : 0;
    this.mind.visible = visible;
    this.mind.listenFor = Math.max(0, float(this.mind.listenFor - frameTime));
    if (visible) this.fill(elapsed);
    else this.drain(elapsed);
  }

  /** @param {number} elapsed */
  fill(elapsed) {
    const { mind } = this;
    mind.unseenFor = 0;
    mind.timer = Math.min(this.timeToSpot, float(mind.timer + elapsed));
    if (mind.timer >= this.timeToSpot) mind.alerted = true;
  }

  /** @param {number} elapsed */
  drain(elapsed) {
    const { mind } = this;
    mind.timer = Math.max(0, float(mind.timer - elapsed));
    if (mind.alerted) mind.unseenFor = float(mind.unseenFor + elapsed);
    if (mind.unseenFor >= this.timeToLose + this.searchTime) this.calmDown();
  }

  calmDown() {
    this.mind.alerted = false;
    this.mind.unseenFor = 0;
  }

  /** @param {Actor} source @param {Vector} at @param {number} loudness */
  hear(source, at, loudness) {
    if (source !== this.player) return false;
    const heard = distance(this.actor.feet, at) < this.hearingRadius * loudness;
    if (heard) this.mind.listenFor = 4;
    return heard;
  }

  /** @param {Actor} target */
  sees(target) {
    return target === this.player && this.mind.visible;
  }

  /** @param {Actor} target */
  state(target) {
    const { visible, timer, unseenFor, alerted, listenFor } = this.mind;
    if (target !== this.player) return "Patrol";
    if (alerted) return unseenFor < this.timeToLose ? "Alert" : "Search";
    return visible || timer > 0 || listenFor > 0 ? "Curious" : "Patrol";
  }

  cause() {
    return this.mind.listenFor > 0 && !this.mind.visible && !this.mind.alerted ? "noise" : "sight";
  }

  save() {
    return this.mind;
  }

  /** @param {Guard["mind"]} saved */
  load(saved) {
    this.mind = saved;
  }
}

export default {
  space: "unity",
  reports: ["sight", "state"],
  supports: ["save_load", "respawn"],
  archetypes: { guard: Guard },
};
