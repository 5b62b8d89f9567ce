// Faults in where an NPC looks.
import { Camera } from "../camera/game.js";
import { add, angle, dot, float, length, RADIANS, subtract } from "../engine/vector.js";
import { Robot } from "../fan/game.js";
import { Sentry } from "../poll/game.js";
import { Watchman } from "../samples/game.js";
import { bearing, jumps } from "../scene.js";
import { Grunt } from "../thinker/game.js";
import { Guard } from "../timer/game.js";

export default {
  "facing-at-spawn": {
    what: "keeps the facing that it spawned with",
    scene: { guard: jumps([0, 0, 0, 180], [1, [0, 0, 0]]) },
    Script: class extends Guard {
      forward = this.actor.forward;
      inCone(offset) {
        return angle(this.forward, offset) < this.viewAngle / 2;
      }
    },
  },
  "yaw-seam": {
    what: "subtracts angles without wrapping them",
    scene: { guard: [0, 0, 0, 170], thief: bearing(6, 190) },
    Script: class extends Sentry {
      bearing(x, y) {
        return Math.abs(Math.atan2(y, x) / RADIANS - this.actor.yaw);
      }
    },
  },
  "turns-twice": {
    what: "applies its yaw to rays that are already turned",
    scene: { guard: [0, 0, 0, 0] },
    Script: class extends Robot {
      buildRays(yaw) {
        return super.buildRays(2 * yaw);
      }
    },
  },
  "position-as-direction": {
    what: "takes the angle to the target's position, not to its offset",
    scene: { guard: [-30, 0, 0], thief: [-24, 0, 0] },
    Script: class extends Grunt {
      inFront(target) {
        return angle(this.actor.forward, target.feet) <= this.fov / 2;
      }
    },
  },
  "signed-angle": {
    what: "compares a signed angle, so one side has no edge",
    scene: { thief: bearing(6, -120) },
    Script: class extends Sentry {
      bearing(x, y) {
        const turn = Math.atan2(y, x) - this.actor.yaw * RADIANS;
        return Math.atan2(Math.sin(turn), Math.cos(turn)) / RADIANS;
      }
    },
  },
  "mirror-cone": {
    what: "tests the sine of the angle, and so has a second cone behind",
    scene: { thief: [-6, 0, 0] },
    Script: class extends Guard {
      inCone(offset) {
        const sine = Math.sin(angle(this.actor.forward, offset) * RADIANS);
        return sine < Math.sin((this.viewAngle / 2) * RADIANS);
      }
    },
  },
  "box-range": {
    what: "finds targets in a box on the world's axes, and never checks the distance",
    scene: { guard: [0, 0, 0, 45], thief: bearing(15, 45) },
    Script: class extends Guard {
      inRange(offset) {
        return offset.every((part) => Math.abs(part) < this.viewDistance);
      }
    },
  },
  "lens-at-world-height": {
    what: "sets its lens 3 m above the world's floor, not its own",
    scene: { guard: [0, 12, 0], thief: [6, 12, 0] },
    Script: class extends Camera {
      lens() {
        return [this.actor.feet[0], 3, this.actor.feet[2]];
      }
    },
  },
  "origin-at-spawn": {
    what: "casts from where it spawned",
    scene: { guard: jumps([-20, 0, 0], [1, [0, 0, 0]]) },
    Script: class extends Robot {
      start = this.actor.at(1);
      origin() {
        return this.start;
      }
    },
  },
  "gaps-between-rays": {
    what: "has so few rays that a far target fits between two",
    scene: { thief: bearing(9, 5) },
    Script: class extends Robot {
      rayCount = 9;
    },
  },
  "own-cell-only": {
    what: "looks for targets in its own cell of a 64 m grid, and not the next",
    scene: { guard: [29, 0, 0], thief: [35, 0, 0] },
    Script: class extends Grunt {
      targets() {
        const cell = ({ feet }) => `${Math.round(feet[0] / 64)} ${Math.round(feet[1] / 64)}`;
        return super.targets().filter((target) => cell(target) === cell(this.actor));
      }
    },
  },
  "pitch-inverted": {
    what: "looks down when its head tilts up",
    scene: { guard: [0, 0, 0, 0, 40], thief: [6, 6, 0] },
    Script: class extends Watchman {
      inView(offset, wary) {
        this.actor.pitch *= -1;
        const inView = super.inView(offset, wary);
        this.actor.pitch *= -1;
        return inView;
      }
    },
  },
  "dot-not-normalised": {
    what: "compares a dot product of the whole offset with a cosine, so the cone is far too wide",
    scene: { thief: bearing(8, 60) },
    Script: class extends Camera {
      films(target) {
        const [lens, centre] = [this.lens(), target.at(1)];
        const offset = subtract(centre, lens);
        if (length(offset) > this.range || dot(offset, this.axis()) < this.cosHalfAngle)
          return false;
        return !this.world.level.blocked(lens, centre);
      }
    },
  },
  "range-not-squared": {
    what: "compares the squared distance with the plain range",
    scene: {},
    Script: class extends Guard {
      inRange(offset) {
        return dot(offset, offset) < this.viewDistance;
      }
    },
  },
  "acos-of-over-one": {
    what: "takes acos of a cosine that rounds to over 1, and misses a target dead ahead",
    scene: { guard: [0, 0, 0, 25], thief: bearing(6, 25) },
    Script: class extends Grunt {
      inFront(target) {
        const offset = subtract(target.feet, this.actor.feet);
        const direction = add([0, 0, 0], offset, float(1 / length(offset)));
        return Math.acos(dot(direction, this.actor.forward)) / RADIANS <= this.fov / 2;
      }
    },
  },
};
