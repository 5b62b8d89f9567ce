// What is being looked at: one replay, a tick of it, and the choices of the reader.
import { Camera } from "./camera.js";
import { Bounds, Level } from "./level.js";
import { actorAt, completed, looksBack, valueAt } from "./recording.js";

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

/**
 * The heights at which actors stand, those of the most ticks first.
 * @param {ActorTracks[]} actors
 * @param {number} last
 */
function troddenHeights(actors, last) {
  /** @type {Map<number, number>} */
  const ticks = new Map();
  for (const { pose: track } of actors) {
    track.forEach(([tick, pose], index) => {
      const height = Math.round(pose[1] / 100) * 100;
      ticks.set(height, (ticks.get(height) ?? 0) + (track[index + 1]?.[0] ?? last + 1) - tick);
    });
  }
  return [...ticks].sort((a, b) => b[1] - a[1]).map(([height]) => height);
}

export class View {
  camera = new Camera();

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
    this.level = new Level(replay);
    this.storeys = this.level.storeys(troddenHeights(this.#bodies(), replay.last));
    /** The height of its floor; null for the whole level from above. @type {number | null} */
    this.storey = this.storeyOfPair();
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
    const distance = (/** @type {number} */ floor) => Math.abs(floor - height);
    return this.storeys.reduce(
      (best, floor) => (distance(floor) < distance(best) ? floor : best),
      this.storeys[0] ?? 0,
    );
  }

  /** That on which the chosen pair's observer stands. */
  storeyOfPair() {
    const observer = this.actual.world.actors[this.replay.pairs[this.pair]?.[0] ?? 0];
    return this.storeyAt(valueAt(observer?.pose ?? [], this.tick)?.[1] ?? 0);
  }

  /** Above 0 for a height on a higher storey than the one shown. @param {number} height */
  storeysUp(height) {
    return this.storey === null ? 0 : Math.sign(this.storeyAt(height) - this.storey);
  }

  /** Where actors go and noises sound, and some of what is faced. Of a crowd, the chosen pair. */
  actionBounds() {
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
    if (isSmallLevel) bounds.add([...min, ...max]);
    if (actors.length > 4 || (isSmallLevel && this.level.solids.some((solid) => !solid.isBox)))
      return bounds;
    for (const tracks of actors) {
      const { feet, gaze, senses } = actorAt(tracks, this.tick);
      for (const { outline } of senses.sights) {
        if (looksBack(outline)) continue;
        for (let at = 0; at < outline.length; at += 2) {
          const angle = gaze + Math.atan2(outline[at + 1], outline[at]);
          const reach = Math.min(1.25 * extent, Math.hypot(outline[at], outline[at + 1]));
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
