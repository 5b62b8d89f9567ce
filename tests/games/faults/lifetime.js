// Faults at a load or a respawn.
import { Robot } from "../fan/game.js";
import { Sentry } from "../poll/game.js";
import { Watchman } from "../samples/game.js";
import { FAR, jumps, NEAR } from "../scene.js";
import { Grunt } from "../thinker/game.js";
import { Guard } from "../timer/game.js";

const later = jumps(FAR, [3, NEAR]);

export default {
  "old-player": {
    what: "finds the player once, and watches the dead one after a respawn",
    scene: { thief: later, changes: [[1, "respawn", 1]] },
    Script: class extends Guard {
      findPlayer() {
        return this.player ?? super.findPlayer();
      }
    },
  },
  "enemy-not-saved": {
    what: "forgets its enemy at a load",
    scene: { thief: jumps(NEAR, [2, FAR]), changes: [[4, "save_load"]] },
    Script: class extends Grunt {
      load() {}
    },
  },
  "poll-not-restarted": {
    what: "does not start its poll again after a load",
    scene: { thief: later, changes: [[1, "save_load"]] },
    Script: class extends Sentry {
      load(saved) {
        super.load({ ...saved, nextPoll: Infinity });
      }
    },
  },
  "meter-not-saved": {
    what: "saves its alarm, but not a meter that is part full",
    scene: { changes: [[1.2, "save_load"]] },
    Script: class extends Watchman {
      load(saved) {
        super.load(saved);
        for (const memory of Object.values(this.memories)) memory.suspicion = 0;
      }
    },
  },
  "not-registered": {
    what: "is given senses only if it was there when the level began",
    scene: { thief: later, changes: [[1, "respawn", 0]] },
    Script: class extends Robot {
      registered = this.world.time === 0;
      update(frameTime) {
        if (this.registered) super.update(frameTime);
      }
    },
  },
};
