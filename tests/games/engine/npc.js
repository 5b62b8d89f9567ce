/** What the engine calls on an NPC's script, and what the adapter asks it after each frame. */
export class Npc {
  /** @param {World} world @param {Actor} actor */
  constructor(world, actor) {
    this.world = world;
    this.actor = actor;
  }

  targets() {
    return this.world.actors.filter((other) => other.team !== this.actor.team);
  }

  allies() {
    return this.world.actors.filter(
      (other) => other.npc && other !== this.actor && other.team === this.actor.team,
    );
  }

  /** @param {number} _frameTime */
  update(_frameTime) {}

  /** A noise that an enemy made. Returns whether it was heard.
   * @param {Actor} _source @param {Vector} _at @param {number} _loudness */
  hear(_source, _at, _loudness) {
    return false;
  }

  /** @param {Actor} _source */
  hurt(_source) {}

  /** @param {Actor} _target */
  sees(_target) {
    return false;
  }

  /** The game's own word for what it thinks of the target.
   * @param {Actor} _target */
  state(_target) {
    return "unknown";
  }

  /** @param {Actor} _target */
  cause(_target) {
    return "sight";
  }

  /** What goes into a saved game, as JSON.
   * @returns {any} */
  save() {
    return null;
  }

  /** @param {any} _saved */
  load(_saved) {}
}
