// Faults in what one encounter leaves behind.
import { Camera } from "../camera/game.js";
import { Robot } from "../fan/game.js";
import { Sentry } from "../poll/game.js";
import { Watchman } from "../samples/game.js";
import { bearing, FAR, jumps, NEAR, visit } from "../scene.js";
import { Grunt } from "../thinker/game.js";
import { Guard } from "../timer/game.js";

export default {
  "never-again": {
    what: "skips its last enemy when it looks for one",
    scene: { thief: visit(0, 2, 30), duration: 35 },
    Script: class extends Grunt {
      standDown() {
        this.oldEnemy = this.enemy;
        super.standDown();
      }
      targets() {
        return super.targets().filter((target) => target !== this.oldEnemy);
      }
    },
  },
  "meter-stays-full": {
    what: "keeps its count after the alarm, so the next one rings at once",
    scene: { thief: visit(0, 2, 20), duration: 25 },
    Script: class extends Camera {
      advance(due) {
        super.advance(due);
        if (this.ringing) this.stepsToAlarm = 0;
      }
    },
  },
  "old-timer-fires": {
    what: "does not cancel the timer that ends a chase when the target comes back",
    scene: { thief: visit(0, 2, 3) },
    Script: class extends Robot {
      entered(target) {
        const until = this.chaseUntil.get(target);
        super.entered(target);
        if (until > this.world.time) this.chaseUntil.set(target, until);
      }
    },
  },
  "wide-cone-stays": {
    what: "widens its view at an alarm, and never narrows it",
    scene: { thief: jumps(NEAR, [3, FAR], [55, bearing(6, 70)]), duration: 60 },
    Script: class extends Watchman {
      raiseAlarm(target) {
        this.fov.calm = this.fov.wary;
        super.raiseAlarm(target);
      }
    },
  },
  "lose-range-too-short": {
    what: "loses at a shorter range than it sees, and flickers between the two",
    scene: { thief: [14, 0, 0] },
    Script: class extends Sentry {
      loseSight = { radius: 1200, halfAngle: 60 };
    },
  },
  "cover-adds-up": {
    what: "does not restart its time to lose when it sees the target again",
    scene: { thief: visit(0, 2, 3.5, 5, 6.5) },
    Script: class extends Guard {
      fill(elapsed) {
        const { unseenFor } = this.mind;
        super.fill(elapsed);
        if (unseenFor < this.timeToLose) this.mind.unseenFor = unseenFor;
      }
    },
  },
  "never-calms": {
    what: "has no way out of its hunt",
    scene: { thief: visit(0, 2), duration: 60 },
    Script: class extends Grunt {
      huntFor = Infinity;
    },
  },
  "there-from-the-start": {
    what: "listens for targets that enter, and misses one that was there when it spawned",
    scene: {},
    Script: class extends Robot {
      seen = new Set(this.targets().filter((target) => this.struck(target)));
    },
  },
  "falls-asleep": {
    what: "sleeps after 45 s with nothing in view, and only a noise wakes it",
    scene: { thief: jumps(FAR, [50, NEAR]), duration: 55 },
    Script: class extends Watchman {
      busyAt = this.world.time;
      look(target, elapsed) {
        if (this.state(target) !== "Relaxed") this.busyAt = this.world.time;
        if (this.world.time < this.busyAt + 45) super.look(target, elapsed);
      }
    },
  },
};
