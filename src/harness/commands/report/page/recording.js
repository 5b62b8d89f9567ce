// Reads what the simulator recorded.
import { byId } from "./dom.js";

/** @type {Report | undefined} */
let parsedReport;

/** @returns {Report} */
export function report() {
  return (parsedReport ??= JSON.parse(byId("report").textContent ?? ""));
}

/** @param {ChunkId} id @returns {any} */
export function chunk(id) {
  return report().chunks[id];
}

/**
 * How many entries lie at or before the tick.
 * @param {[number, ...unknown[]][]} entries
 * @param {number} tick
 */
export function countUpTo(entries, tick) {
  let low = 0;
  for (let high = entries.length; low < high;) {
    const middle = (low + high) >> 1;
    if (entries[middle][0] <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Ticks have at most six decimals. @param {[number, ...unknown[]][]} entries @param {number} tick */
export function countBefore(entries, tick) {
  return countUpTo(entries, tick - 5e-7);
}

/** @template Value @param {Track<Value>} track @param {number} tick @returns {Value | undefined} */
export function valueAt(track, tick) {
  return track[countUpTo(track, tick) - 1]?.[1];
}

/**
 * The entries of the last `span` ticks.
 * @template {[number, ...unknown[]]} Entry
 * @param {Entry[]} entries
 * @param {number} tick
 * @param {number} span
 */
export function recent(entries, tick, span) {
  return entries.slice(countUpTo(entries, tick - span), countUpTo(entries, tick));
}

/**
 * A playback with what it lacks filled in from the reference.
 * @param {Replay} replay
 * @param {Playback} playback
 */
export function completed(replay, playback) {
  const reference = replay.playbacks[0];
  return {
    ...playback,
    isTrace: playback.kind === "golden" || playback.kind === "game",
    unmet: playback.game?.unmet ?? (playback.world ?? reference.world)?.unmet ?? [],
    pairs: playback.pairs ?? reference.pairs ?? [],
    behavior: /** @type {BehaviorTracks} */ (playback.behavior ?? reference.behavior),
    world: /** @type {World} */ (playback.world ?? reference.world),
  };
}
/** @typedef {ReturnType<typeof completed>} FullPlayback */

/**
 * An actor on one tick, with its angles in radians.
 * @param {ActorTracks} tracks
 * @param {number} tick
 */
export function actorAt(tracks, tick) {
  const [x, y, z, facing, head = 0, pitch = 0] = valueAt(tracks.pose, tick) ?? [0, 0, 0, 0];
  const [eye, heights, radius] = valueAt(tracks.body, tick) ?? [[0, 0, 0], [0], 0];
  const senses = valueAt(tracks.senses, tick) ?? null;
  return {
    feet: [x, y, z],
    eye: [x + eye[0], y + eye[1], z + eye[2]],
    heights,
    radius,
    facing: (facing * Math.PI) / 180000,
    gaze: ((facing + head) * Math.PI) / 180000,
    pitch: (pitch * Math.PI) / 180000,
    senses: /** @type {Senses} */ (senses === null ? { sights: [], rings: [] } : chunk(senses)),
  };
}

/** A sample that fails an earlier test than all of these tells the least. */
const verdictsByProgress = [
  "range",
  "too_near",
  "angle",
  "off_navmesh",
  "occluded",
  "hidden",
  "smoke",
  "faint",
  "sees",
];

/** Of the sight that sees, or else comes nearest to it. @param {PairTracks} tracks @param {number} tick */
export function decidingSample(tracks, tick) {
  return tracks.sights
    .flatMap(([name, samples]) => {
      const [verdict = "", decider, eye, lines = []] = valueAt(samples, tick) ?? [];
      return decider
        ? [
            {
              name,
              verdict,
              index: decider[0],
              point: decider[1],
              miss: decider[3],
              missesBy: decider[4],
              eye,
              lines,
            },
          ]
        : [];
    })
    .sort(
      (a, b) =>
        verdictsByProgress.indexOf(b.verdict) - verdictsByProgress.indexOf(a.verdict) ||
        a.missesBy - b.missesBy,
    )
    .at(0);
}

/** "0.100 s ago" while a sample is held; else empty. @param {Replay} replay @param {PairTracks} tracks @param {string} sight @param {number} tick */
export function sampleAgeText({ rate }, { quotas }, sight, tick) {
  const [, , , , , , interval = 1, phase = 0] =
    valueAt(new Map(quotas).get(sight) ?? [], tick) ?? [];
  const age = (Math.floor(tick) + interval - phase) % interval;
  return age > 0 ? `${(age / rate).toFixed(3)} s ago` : "";
}

/** In the author's space. @param {number[]} point @param {Replay["space"]} space */
export function positionText([x, y, z], { axes, unit }, gap = "\u00a0") {
  const written = [0, 1, 2].map(
    (at) => +((x * axes[0][at] + y * axes[1][at] + z * axes[2][at]) / unit).toFixed(3),
  );
  return `[${written.join(`,${gap}`)}]`;
}

/** @param {number} length @param {Replay["space"]} space */
export function lengthText(length, { unit, unitName }) {
  return `${+(length / unit).toFixed(3)} ${unitName}`;
}

const laneOrder = [
  "presence",
  "team",
  "stance",
  "archetype",
  "mode",
  "action",
  "role",
  "alert",
  "health",
  "stuck",
];

/** @param {FullPlayback} playback @param {number} actor */
export function lanesOf(playback, actor) {
  return playback.behavior.actors[actor].lanes.toSorted(
    (a, b) => laneOrder.indexOf(a[0]) - laneOrder.indexOf(b[0]),
  );
}

/**
 * The actor's lanes that have a word on this tick.
 * @param {FullPlayback} playback
 * @param {number} actor
 * @param {number} tick
 */
export function wordsAt(playback, actor, tick) {
  return lanesOf(playback, actor)
    .map(([lane, words]) => [lane, valueAt(words, tick) ?? ""])
    .filter(([, word]) => word);
}

/**
 * In rising order, with the signs that stand in for their colours.
 * @type {Record<State, string>}
 */
export const stateSigns = {
  unknown: "",
  forgotten: "×",
  suspicious: "?",
  lost: "…",
  detected: "!",
};

/** @param {State} state @param {string} [own] A game's word for it. */
export function stateText(state, own) {
  return `${stateSigns[state]} ${own || state}`.trim();
}

/** Nothing where it goes without saying. @param {Playback[]} shown @param {Playback} playback */
export function nameBeside(shown, playback) {
  return shown.length > 1 || playback.game ? playback.name : "";
}

/** @param {Replay} replay @param {number} pair */
export function pairName(replay, pair) {
  return replay.pairs[pair].map((actor) => replay.actors[actor].name).join(" → ");
}

/** @param {Replay} replay @param {number} tick */
export function secondsText(replay, tick) {
  return (replay.clock + Math.round((tick * 1000) / replay.rate) / 1000).toFixed(3);
}
