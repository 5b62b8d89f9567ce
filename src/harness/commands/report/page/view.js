// What is being looked at: one replay, a tick of it, and the choices of the reader.
import { Camera } from "./camera.js";
import { Bounds, Level } from "./level.js";
import { actorAt, completed, valueAt } from "./recording.js";
import { StoreyPlan } from "./storey.js";

export const layerNames = {
  navmesh: "Navmesh",
  cones: "Cones",
  hearing: "Hearing",
  lines: "Sight lines",
  ghosts: "Last known",
  alerts: "Alerts",
  volumes: "Volumes",
  paths: "Paths",
};
/** @typedef {Record<keyof layerNames, boolean>} Layers */

export class View {
  camera = new Camera();
  /** Cones are coarser while the ticks of a large level go by. */
  isDraft = false;

  /** @param {Replay} replay @param {Layers} layers */
  constructor(replay, layers) {
    this.replay = replay;
    this.layers = layers;
    this.isCrowd = replay.actors.length > 12 && replay.pairs.length > 0;
    this.playbacks = replay.playbacks.map((playback) => completed(replay, playback));
    this.actual = this.playbacks[0];
    this.golden = this.playbacks.find((playback) => playback.kind === "golden");
    const game = this.playbacks.find((playback) => playback.kind === "game");
    /** The one that is always shown. Without a reference, the first game stands in for it. */
    this.main = replay.reference ? this.actual : (game ?? this.actual);
    this.others = this.playbacks.filter(
      (playback) =>
        playback !== this.main && (playback.kind === "rate" || playback.kind === "game"),
    );
    this.showsGolden = this.golden?.fails ?? false;
    this.beside = this.others.find(
      ({ fails, differences }) => fails && (!this.main.fails || differences.length > 0),
    );
    this.tick = replay.opening.tick;
    this.pair = replay.opening.pair;
    this.level = new Level(
      replay,
      this.#bodies().map((tracks) => actorAt(tracks, replay.first).feet),
    );
    this.storeys = replay.storeys.map(
      (storey, index) =>
        new StoreyPlan(storey, replay.storeys[index + 1]?.from ?? Infinity, this.level),
    );
    /** Null for the whole level from above. @type {StoreyPlan | null} */
    this.storey = this.storeyOfPair();
    /** Until the reader chooses one, the storey follows the pair. */
    this.keepsStorey = false;
  }

  /** The actors that stand somewhere, which a mere sound does not. */
  #bodies() {
    return this.actual.world.actors.filter(
      (_, index) => this.replay.actors[index].kind !== "sound",
    );
  }

  /** From left to right. */
  get shownPlaybacks() {
    return [this.showsGolden ? this.golden : undefined, this.main, this.beside].filter(
      (playback) => playback !== undefined,
    );
  }

  /** The earliest among these playbacks that the replay holds. */
  firstDifference(playbacks = this.shownPlaybacks) {
    const { first, last } = this.replay;
    return playbacks
      .flatMap((playback) => [
        ...playback.differences,
        ...(playback.game?.unmet ?? []).map(([, tick]) => ({ tick, pair: null })),
      ])
      .flatMap(({ tick, pair }) =>
        tick === null || tick < first || tick > last ? [] : [{ tick, pair }],
      )
      .sort((a, b) => a.tick - b.tick)
      .at(0);
  }

  /** @param {number} height */
  storeyAt(height) {
    return this.storeys.find((storey) => storey.holds(height)) ?? this.storeys[0];
  }

  /** @param {number} actor */
  feetOf(actor) {
    return actorAt(this.actual.world.actors[actor], this.tick).feet;
  }

  /** The observer's, unless it sees the target higher up: a plan shows only what lies below. */
  storeyOfPair() {
    if (this.replay.actors.length === 0) return this.storeys[0];
    const [observer, target] = this.replay.pairs[this.pair] ?? [0, 0];
    const isSeen = valueAt(this.main.pairs[this.pair]?.seen ?? [], this.tick);
    return this.storeyAt(
      Math.max(this.feetOf(observer)[1], isSeen ? this.feetOf(target)[1] : -Infinity),
    );
  }

  /** Above 0 for a height on a higher storey than the one shown. @param {number} height */
  storeysUp(height) {
    if (this.storey === null || this.storey.holds(height)) return 0;
    return height < this.storey.from ? -1 : 1;
  }

  /**
   * The pair itself; or else the observer's, that with the chosen target first.
   * @param {number | null} observer
   * @param {number | null} target
   */
  pairOf(observer, target) {
    const { pairs } = this.replay;
    const wanted = target ?? pairs[this.pair]?.[1];
    return [
      pairs.findIndex((pair) => pair[0] === observer && pair[1] === wanted),
      pairs.findIndex((pair) => pair[0] === observer),
      pairs[this.pair]?.[1] === observer
        ? this.pair
        : pairs.findIndex((pair) => pair[1] === observer),
    ].find((pair) => pair >= 0);
  }

  /** The chosen pair and what is round it. */
  pairBounds() {
    const feet = (this.replay.pairs[this.pair] ?? []).flatMap((actor) => this.feetOf(actor));
    return new Bounds().add(feet, 8000);
  }

  /** Among many actors, a failure is too small to make out unless the map closes in on it. */
  openingBounds() {
    const fails = this.playbacks.some(({ fails, unmet }) => fails || unmet.length > 0);
    return fails && this.#bodies().length > 4 && this.replay.pairs.length > 0
      ? this.pairBounds()
      : this.actionBounds();
  }

  /** Where actors go and noises sound, and some of what is faced. Of a crowd, the chosen pair. */
  actionBounds() {
    if (this.replay.actors.length === 0) return this.level.bounds;
    const { noises } = this.actual.world;
    const { isCrowd } = this;
    const actors = this.#bodies().filter(
      (tracks) =>
        !isCrowd ||
        this.replay.pairs[this.pair].some((actor) => this.actual.world.actors[actor] === tracks),
    );
    const bounds = new Bounds();
    for (const [, at] of isCrowd ? [] : noises) bounds.add(at, 1000);
    for (const { pose } of actors) for (const [, at] of pose) bounds.add(at.slice(0, 3), 1500);
    const extent = Math.max(8000, bounds.max[0] - bounds.min[0], bounds.max[2] - bounds.min[2]);
    const { min, max, isEmpty } = this.level.bounds;
    const isSmallLevel = !isEmpty && Math.max(max[0] - min[0], max[2] - min[2]) < 2.5 * extent;
    if (isSmallLevel && actors.length <= 4) bounds.add([...min, ...max]);
    if (actors.length > 4 || (isSmallLevel && this.level.solids.some((solid) => !solid.isBox)))
      return bounds;
    for (const tracks of actors) {
      const { feet, gaze, senses } = actorAt(tracks, this.tick);
      for (const { cone } of senses.sights.filter(({ cone }) => cone.fov < 240000)) {
        const reach = Math.min(1.25 * extent, cone.range);
        for (let step = -4; step <= 4; step++) {
          const angle = gaze + (step / 8) * ((cone.fov * Math.PI) / 180000);
          bounds.add([
            feet[0] + reach * Math.cos(angle),
            feet[1],
            feet[2] + reach * Math.sin(angle),
          ]);
        }
      }
    }
    return bounds;
  }
}
