// Faults in what hides a target.
import { Camera } from "../camera/game.js";
import { add, distance, subtract } from "../engine/vector.js";
import { Robot } from "../fan/game.js";
import { Sentry } from "../poll/game.js";
import { Watchman } from "../samples/game.js";
import { wall } from "../scene.js";
import { Grunt } from "../thinker/game.js";
import { Guard } from "../timer/game.js";

const door = (...doors) => ({ walls: [{ ...wall(3), doors }] });
const floor = { corners: [-9, 9].flatMap((z) => [z, -z].map((x) => [x, 3, z])) };
/** The point this far from one towards another. */
const towards = (from, to, metres) => add(from, subtract(to, from), metres / distance(from, to));

export default {
  "close-skips-ray": {
    what: "senses a close target without casting a ray",
    scene: { thief: [2, 0, 0], walls: [wall(1)] },
    Script: class extends Grunt {
      visible(target) {
        return distance(target.feet, this.actor.feet) <= this.nearRange || super.visible(target);
      }
    },
  },
  "one-sided-walls": {
    what: "casts through the back of a face",
    scene: { walls: [wall(3)] },
    Script: class extends Guard {
      clear(from, to) {
        return !this.world.level.hits(from, to).some((hit) => hit.front);
      }
    },
  },
  "ray-past-target": {
    what: "casts to the end of its range, so a wall behind the target hides it",
    scene: { walls: [wall(8)] },
    Script: class extends Robot {
      clear(origin, ray) {
        return super.clear(origin, ray, this.rayLength);
      }
    },
  },
  "doors-at-start": {
    what: "collects the colliders once, as the level starts",
    scene: door([0, false], [1, true]),
    Script: class extends Sentry {
      colliders = null;
      lineOfSight(target) {
        return !this.world.level.hits(this.actor.at(152), target.at(165), this.colliders).length;
      }
      update(frameTime) {
        this.colliders ??= this.world.level.objects.filter((object) => object.present);
        super.update(frameTime);
      }
    },
  },
  "no-ray-once-seen": {
    what: "checks only the wedge for a target that it already sees",
    scene: door([0, false], [2, true]),
    Script: class extends Sentry {
      lineOfSight(target) {
        return this.seen.has(target) || super.lineOfSight(target);
      }
    },
  },
  "ray-starts-ahead": {
    what: "starts its ray 0.7 m out to clear its own body, which can be beyond a wall",
    scene: { walls: [wall(0.5)] },
    Script: class extends Guard {
      clear(from, to) {
        return super.clear(towards(from, to, 0.7), to);
      }
    },
  },
  "short-ray": {
    what: "casts a ray of 10 m, though its range has grown to 25 m",
    scene: { thief: [20, 0, 0], walls: [wall(15)] },
    Script: class extends Grunt {
      visible(target) {
        const [from, to] = [this.actor.at(1.45), target.at(1.45)];
        const end = distance(from, to) > 10 ? towards(from, to, 10) : to;
        return !this.world.level.blocked(from, end);
      }
    },
  },
  "cached-until-moved": {
    what: "reuses its last answer until one of the two moves",
    scene: door([0, true], [2, false]),
    Script: class extends Camera {
      films(target) {
        const key = `${target.feet} ${this.actor.feet} ${this.actor.forward}`;
        if (key !== this.cache?.key) this.cache = { key, films: super.films(target) };
        return this.cache.films;
      }
    },
  },
  "level-ray": {
    what: "casts at its own height, and so sees through a ceiling",
    scene: { thief: [6, 3.2, 0], walls: [floor] },
    Script: class extends Grunt {
      visible(target) {
        const eye = this.actor.at(1.45);
        return !this.world.level.blocked(eye, [target.feet[0], target.feet[1], eye[2]]);
      }
    },
  },
  "samples-above-head": {
    what: "takes the feet for the body's centre, and samples the air above the head",
    scene: { walls: [wall(5, { top: 2 })] },
    Script: class extends Watchman {
      samplePoint(target, index) {
        return add(super.samplePoint(target, index), target.up, 0.9);
      }
    },
  },
};
