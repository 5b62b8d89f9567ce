// A top-down game in Godot's axes. A level fan of rays leaves the robot at waist height, and a
// target is seen if a ray reaches its cylinder before any wall.
import { Npc } from "../engine/npc.js";
import { add, dot, float, subtract } from "../engine/vector.js";

export const BODY = { radius: 0.4, height: 1.8 };

export class Robot extends Npc {
  rayCount = 41;
  rayLength = 10;
  spread = 80;
  chaseTime = 3;

  /** @type {Set<Actor>} */
  seen = new Set();
  /** When the chase of each target ends. @type {Map<Actor, number>} */
  chaseUntil = new Map();
  /** @type {{yaw: number, rays: Vector[]}} */
  fan = { yaw: NaN, rays: [] };

  origin() {
    return this.actor.at(1);
  }

  /** @param {number} yaw */
  buildRays(yaw) {
    const step = this.spread / (this.rayCount - 1);
    return Array.from({ length: this.rayCount }, (_, index) =>
      this.actor.direction(yaw - this.spread / 2 + index * step),
    );
  }

  rays() {
    const { yaw } = this.actor;
    if (yaw !== this.fan.yaw) this.fan = { yaw, rays: this.buildRays(yaw) };
    return this.fan.rays;
  }

  /** How far along a ray it meets a circle, or Infinity. @param {Vector} ray @param {Vector} centre */
  reach(ray, centre) {
    const along = dot(centre, ray);
    const inside = float(BODY.radius ** 2 - (dot(centre, centre) - along * along));
    if (inside < 0 || along + Math.sqrt(inside) < 0) return Infinity;
    return Math.max(0, along - Math.sqrt(inside));
  }

  /** @param {Vector} origin @param {Vector} ray @param {number} reach */
  clear(origin, ray, reach) {
    return !this.world.level.blocked(origin, add(origin, ray, reach));
  }

  /** @param {Actor} target */
  struck(target) {
    const origin = this.origin();
    const [x, y, z] = subtract(target.feet, origin);
    if (y > 0 || y < -BODY.height || Math.hypot(x, z) > this.rayLength + BODY.radius) return false;
    const centre = [x, 0, z];
    return this.rays().some((ray) => {
      const reach = this.reach(ray, centre);
      return reach <= this.rayLength && this.clear(origin, ray, reach);
    });
  }

  /** @param {number} _frameTime */
  update(_frameTime) {
    for (const target of this.targets()) {
      const struck = this.struck(target);
      if (struck && !this.seen.has(target)) this.entered(target);
      if (!struck && this.seen.has(target)) this.exited(target);
    }
  }

  /** @param {Actor} target */
  entered(target) {
    this.seen.add(target);
    this.chaseUntil.set(target, Infinity);
  }

  /** @param {Actor} target */
  exited(target) {
    this.seen.delete(target);
    this.chaseUntil.set(target, this.world.time + this.chaseTime);
  }

  /** @param {Actor} target */
  sees(target) {
    return this.seen.has(target);
  }

  /** @param {Actor} target */
  state(target) {
    return this.world.time < (this.chaseUntil.get(target) ?? 0) ? "CHASE" : "IDLE";
  }
}

export default {
  space: "godot",
  reports: ["sight", "state"],
  supports: ["respawn"],
  archetypes: { robot: Robot },
};
