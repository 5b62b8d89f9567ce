import { Actor } from "./actor.js";
import { Level } from "./level.js";

/** The running game: its clock, its level and its actors. */
export class World {
  time = 0;

  /** @param {Game} game @param {Job} job */
  constructor(game, job) {
    this.game = game;
    this.seed = job.seed;
    this.level = new Level(job);
    this.actors = job.actors.map((entry) => new Actor(game.space, entry));
    this.move(job.frames[0].poses);
    for (const actor of this.actors) this.attachScript(actor);
  }

  /** @param {number[][]} poses */
  move(poses) {
    for (const [index, ...pose] of poses) this.actors[index].place(pose);
  }

  /** @param {string} name */
  find(name) {
    return this.actors.find((actor) => actor.name === name) ?? null;
  }

  /** @param {Actor} actor */
  attachScript(actor) {
    if (actor.archetype === null) return;
    const { archetypes } = this.game;
    // "npc" is every game's own kind, so that the games can share scenarios.
    const Script =
      archetypes[actor.archetype] ?? (actor.archetype === "npc" && Object.values(archetypes)[0]);
    if (!Script) throw new Error(`this game has no NPC of the kind "${actor.archetype}"`);
    actor.npc = new Script(this, actor);
  }

  /** Destroys an actor, and returns a new one in its place. @param {number} index */
  replace(index) {
    const old = this.actors[index];
    old.alive = false;
    this.actors[index] = new Actor(old.space, old);
    this.actors[index].place([...old.feet, old.yaw, old.pitch]);
    return this.actors[index];
  }

  /** @param {number} index */
  respawn(index) {
    this.attachScript(this.replace(index));
  }

  saveAndLoad() {
    const saved = JSON.parse(JSON.stringify(this.actors.map((actor) => actor.npc?.save())));
    this.actors.forEach((_, index) => this.replace(index));
    for (const actor of this.actors) this.attachScript(actor);
    this.actors.forEach((actor, index) => actor.npc?.load(saved[index]));
  }

  /** A number from 0 up to 1 that depends only on the job's seed and these integers.
   * @param {number[]} keys */
  random(...keys) {
    let hash = this.seed;
    for (const key of keys) {
      hash = Math.imul((hash + 0x9e3779b9) ^ key, 0x85ebca6b);
      hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
      hash ^= hash >>> 16;
    }
    return (hash >>> 0) / 2 ** 32;
  }
}
