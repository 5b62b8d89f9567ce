// Faults in how an NPC keeps time.
import { Camera } from "../camera/game.js";
import { Robot } from "../fan/game.js";
import { Sentry } from "../poll/game.js";
import { Watchman } from "../samples/game.js";
import { FAR, jumps, NEAR, visit } from "../scene.js";
import { Grunt } from "../thinker/game.js";
import { Guard } from "../timer/game.js";

export default {
  "fills-by-frame": {
    what: "adds a sixtieth of a second each frame",
    scene: { fps: 30 },
    Script: class extends Guard {
      fill() {
        super.fill(1 / 60);
      }
    },
  },
  "stall-counts-as-seen": {
    what: "credits a whole stall to a target that came at its end",
    scene: { thief: jumps(FAR, [2.9, NEAR]), stalls: [[1, 2]] },
    Script: class extends Watchman {
      look(target, elapsed) {
        const memory = this.memory(target);
        if (this.sample(target)) memory.hit = true;
        super.look(target, elapsed);
      }
    },
  },
  "polls-by-frame": {
    what: "polls every twelfth frame",
    scene: { fps: 15, thief: jumps(FAR, [0.85, NEAR]) },
    Script: class extends Sentry {
      frames = 0;
      update() {
        if (this.frames++ % 12 === 0) this.poll();
      }
    },
  },
  "whole-milliseconds": {
    what: "cuts each frame's time to whole milliseconds",
    scene: { fps: 144, thief: visit(1, 4), duration: 14 },
    Script: class extends Guard {
      update(frameTime) {
        super.update(Math.trunc(frameTime * 1000) / 1000);
      }
    },
  },
  "one-step-a-frame": {
    what: "runs at most one fixed step in a frame",
    scene: { fps: 30 },
    Script: class extends Camera {
      advance() {
        super.advance(1);
      }
    },
  },
  "next-think-from-now": {
    what: "sets its next think from the frame's time, so thinks come late at slow rates",
    scene: { fps: 24, thief: visit(1, 3), duration: 30 },
    Script: class extends Grunt {
      nextThink = 0;
      now() {
        return this.mind.think;
      }
      update() {
        if (this.world.time < this.nextThink) return;
        this.nextThink = this.world.time + 0.1;
        this.mind.think++;
        this.think();
      }
    },
  },
  "clock-wraps": {
    what: "keeps its clock in 16 bits of tenths, and stops polling after 55 minutes",
    scene: { fps: 5, thief: jumps(FAR, [3300, NEAR]), duration: 3305 },
    Script: class extends Sentry {
      update(frameTime) {
        const tenths = (Math.ceil(this.world.time * 10) << 16) >> 16;
        if (tenths >= 0) super.update(frameTime);
      }
    },
  },
  "meter-below-zero": {
    what: "lets its meter drain below zero while nothing is in view",
    scene: { thief: jumps(FAR, [20, NEAR]), duration: 30 },
    Script: class extends Guard {
      drain(elapsed) {
        const { timer } = this.mind;
        super.drain(elapsed);
        if (timer <= 0) this.mind.timer = timer - elapsed / 10;
      }
    },
  },
  "chance-each-frame": {
    what: "has a 2% chance to notice in each frame",
    scene: { fps: 15 },
    Script: class extends Robot {
      entered(target) {
        if (this.world.random(Math.round(this.world.time * 1000)) < 0.02) super.entered(target);
      }
    },
  },
  "noise-lasts-a-frame": {
    what: "clears noises each frame, but listens only when it thinks",
    scene: { thief: [-6, 0, 0], noises: [1.03] },
    Script: class extends Grunt {
      hear(source, at, loudness) {
        this.noise = () => super.hear(source, at, loudness);
        return false;
      }
      update(frameTime) {
        if (this.noise && this.now() !== this.mind.think) this.noise();
        this.noise = null;
        super.update(frameTime);
      }
    },
  },
};
