// Faults that need more NPCs, more targets or a noise.
import { Camera } from "../camera/game.js";
import { distance } from "../engine/vector.js";
import { Sentry } from "../poll/game.js";
import { Watchman } from "../samples/game.js";
import { FAR, jumps, NEAR, visit } from "../scene.js";
import { Grunt } from "../thinker/game.js";
import { Guard } from "../timer/game.js";

/** A static field, but fresh for each job. */
const sharedTimers = new WeakMap();
const crowd = (count) => Array.from({ length: count }, (_, index) => [-200, 0, 10 * index]);

export default {
  "takes-turns": {
    what: "shares one poll among all sentries, in turn",
    scene: { thief: jumps(FAR, [1, NEAR]), allies: crowd(15) },
    Script: class extends Sentry {
      polls = 0;
      poll() {
        const sentries = this.world.actors.filter((actor) => actor.npc);
        if (sentries[this.polls++ % sentries.length] === this.actor) super.poll();
      }
    },
  },
  "static-timer": {
    what: "shares its timer with every other guard",
    scene: { allies: crowd(1) },
    Script: class extends Guard {
      update(frameTime) {
        this.mind.timer = sharedTimers.get(this.world) ?? 0;
        super.update(frameTime);
        sharedTimers.set(this.world, this.mind.timer);
      }
    },
  },
  "last-target-wins": {
    what: "overwrites its answer for each target, so only the last one counts",
    scene: { accomplice: FAR },
    Script: class extends Camera {
      targets() {
        return super.targets().slice(-1);
      }
    },
  },
  "shouts-for-ever": {
    what: "passes on each shout that it hears, so two keep each other awake",
    scene: { thief: visit(0, 2), allies: [[-5, 0, 0, 180]], duration: 60 },
    Script: class extends Grunt {
      think() {
        super.think();
        if (this.enemy && this.mind.think % 20 === 0) this.shout();
      }
    },
  },
  "noise-restarts-reaction": {
    what: "starts its reaction time again at each noise, so a noisy target is never attacked",
    scene: { noises: [0.3, 0.6, 0.9, 1.2, 1.5, 1.8] },
    Script: class extends Grunt {
      hear(source, at, loudness) {
        const heard = super.hear(source, at, loudness);
        if (heard && !this.fighting()) this.mind.since = this.now();
        return heard;
      }
    },
  },
  "ears-at-spawn": {
    what: "hears from where it spawned",
    scene: { guard: jumps([-30, 0, 0], [1, [0, 0, 0]]), thief: [-4, 0, 0], noises: [4] },
    Script: class extends Guard {
      ears = this.actor.feet;
      hear(source, at, loudness) {
        const heard = distance(this.ears, at) < this.hearingRadius * loudness;
        if (heard) this.mind.listenFor = 4;
        return heard;
      }
    },
  },
  "noise-ends-combat": {
    what: "drops its alarm to listen to a noise",
    scene: { noises: [4] },
    Script: class extends Watchman {
      listen(target, cause) {
        if (cause === "noise") Object.assign(this.memory(target), { alarmed: false, suspicion: 0 });
        super.listen(target, cause);
      }
    },
  },
};
