// Unusual choices that are no fault. Like the healthy games, these must get no finding.
import { Camera } from "../camera/game.js";
import { distance } from "../engine/vector.js";
import { Robot } from "../fan/game.js";
import { Sentry } from "../poll/game.js";
import { Watchman } from "../samples/game.js";
import { FAR, jumps, NEAR } from "../scene.js";
import { Grunt } from "../thinker/game.js";
import { Guard } from "../timer/game.js";

export default {
  "slow-to-spot": {
    what: "takes 9 s to be sure",
    scene: {},
    Script: class extends Guard {
      timeToSpot = 9;
    },
  },
  sniper: {
    what: "sees 80 m in a cone of 12 degrees",
    scene: { thief: [70, 0, 0] },
    Script: class extends Guard {
      viewDistance = 80;
      viewAngle = 12;
    },
  },
  "short-sighted": {
    what: "sees 2.5 m",
    scene: {},
    Script: class extends Robot {
      rayLength = 2.1;
    },
  },
  "lazy-turret": {
    what: "looks all round, once a second",
    scene: { thief: [-6, 0, 0] },
    Script: class extends Sentry {
      interval = 1;
      sight = { radius: 1500, halfAngle: 180 };
      loseSight = this.sight;
    },
  },
  "side-vision": {
    what: "has a long, narrow view and a short, wide one",
    scene: { thief: [10, 0, 8] },
    Script: class extends Sentry {
      wedge(target) {
        const near = distance(target.feet, this.actor.feet) < 700;
        return { radius: 2000, halfAngle: near ? 100 : 25 };
      }
    },
  },
  "random-reaction": {
    what: "draws each reaction time, of 1 to 1.9 s, from the job's seed",
    scene: { thief: jumps(FAR, [1, NEAR], [2, FAR], [30, NEAR]), duration: 35 },
    Script: class extends Grunt {
      draws = 0;
      alarm(enemy, cause) {
        if (!this.enemy) this.reaction = 10 + Math.floor(10 * this.world.random(this.draws++));
        super.alarm(enemy, cause);
      }
    },
  },
  "long-memory": {
    what: "stays wary for two minutes",
    scene: { thief: jumps(NEAR, [3, FAR]), duration: 60 },
    Script: class extends Watchman {
      waryTime = 120;
    },
  },
  "steep-camera": {
    what: "is tilted so far down that it sees only from 1 to 5 m",
    scene: {},
    Script: class extends Camera {
      tilt = 42;
      cosHalfAngle = Math.cos(0.35);
    },
  },
};
