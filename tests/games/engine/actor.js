import { add, float, RADIANS } from "./vector.js";

/** The direction of a yaw and a pitch in each engine's axes, from the yaw's sine and cosine and
 * the pitch's.
 * @type {Record<string, (sin: number, cos: number, rise: number, run: number) => Vector>} */
const FORWARD = {
  sightline: (sin, cos, rise, run) => [cos * run, rise, sin * run],
  unreal: (sin, cos, rise, run) => [cos * run, sin * run, rise],
  unity: (sin, cos, rise, run) => [sin * run, -rise, cos * run],
  godot: (sin, cos, rise, run) => [-sin * run, rise, -cos * run],
  blender: (sin, cos, rise, run) => [-sin * run, cos * run, rise],
};

/** An object in the scene. A respawn or a load makes a new one, and the old one is not `alive`. */
export class Actor {
  alive = true;
  feet = [0, 0, 0];
  yaw = 0;
  pitch = 0;
  forward = [0, 0, 0];
  /** @type {Npc | null} */
  npc = null;

  /** @param {string} space @param {Job["actors"][number]} entry */
  constructor(space, { name, archetype, team }) {
    this.space = space;
    this.name = name;
    this.archetype = archetype;
    this.team = team;
    this.up = space === "unreal" || space === "blender" ? [0, 0, 1] : [0, 1, 0];
  }

  /** @param {number[]} pose */
  place([x, y, z, yaw, pitch]) {
    this.feet = [float(x), float(y), float(z)];
    this.yaw = float(yaw);
    this.pitch = float(pitch);
    this.forward = this.direction(this.yaw, this.pitch);
  }

  /** @param {number} yaw */
  direction(yaw, pitch = 0) {
    const [turn, tilt] = [yaw * RADIANS, pitch * RADIANS];
    const axes = FORWARD[this.space];
    return axes(Math.sin(turn), Math.cos(turn), Math.sin(tilt), Math.cos(tilt)).map(float);
  }

  /** The point at this height above the feet. @param {number} height */
  at(height) {
    return add(this.feet, this.up, height);
  }
}
