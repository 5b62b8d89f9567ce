// Each fault is a subclass of a healthy game's NPC, and a scene in which the two differ.
import camera from "../camera/game.js";
import fan from "../fan/game.js";
import poll from "../poll/game.js";
import samples from "../samples/game.js";
import thinker from "../thinker/game.js";
import timer from "../timer/game.js";
import company from "./company.js";
import cover from "./cover.js";
import designs from "./designs.js";
import lifetime from "./lifetime.js";
import memory from "./memory.js";
import time from "./time.js";
import view from "./view.js";

const GAMES = Object.entries({ camera, fan, poll, samples, thinker, timer });

function plant(kind, name, { what, scene, Script }) {
  const [folder, healthy] = GAMES.find(([, { archetypes }]) =>
    Object.values(archetypes).includes(Object.getPrototypeOf(Script)),
  );
  const [archetype] = Object.keys(healthy.archetypes);
  const game = { ...healthy, archetypes: { [archetype]: Script } };
  return { name, kind, what, scene, folder, healthy, game };
}

export const FAULTS = Object.entries({ view, cover, time, memory, lifetime, company }).flatMap(
  ([kind, faults]) => Object.entries(faults).map(([name, entry]) => plant(kind, name, entry)),
);

export const DESIGNS = Object.entries(designs).map(([name, entry]) => plant("design", name, entry));
