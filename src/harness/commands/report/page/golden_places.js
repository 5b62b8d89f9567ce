// Where a golden's NPCs stood. Only a full trace holds their poses; a lesser one is shown with the
// actual run's for as long as their travels agree.
import { countUpTo, valueAt } from "./recording.js";

/** @typedef {import("./recording.js").FullPlayback} FullPlayback */

/**
 * The last tick up to which the golden bears out an NPC's poses in the actual run.
 * @param {FullPlayback} golden
 * @param {FullPlayback} actual
 * @param {number} actor
 */
function agreedUntil(golden, actual, actor) {
  if (!golden.tellsBehavior) return -1;
  if (!golden.fails) return Infinity;
  const [stored, now] = [golden, actual].map(({ behavior }) => behavior.actors[actor].travel);
  const differs = stored.findIndex((entry, at) => String(entry) !== String(now[at]));
  const [tick, travel] = stored[(differs < 0 ? stored.length : differs) - 1] ?? [-1];
  // One who is on its way may have gone at another pace.
  return travel?.[0] === "started" ? tick : Math.max(tick, firstDifferenceOf(golden) - 1);
}

/** @param {FullPlayback} golden */
export function firstDifferenceOf({ differences }) {
  return Math.min(...differences.map(({ tick }) => tick ?? Infinity));
}

/**
 * The track of poses to draw. Where that is not known, `recorded` is the last place that is.
 * @param {FullPlayback} playback
 * @param {FullPlayback} actual
 * @param {number} actor
 * @param {number} tick
 * @returns {{pose: ActorTracks["pose"], recorded?: {tick: number, at: Point} | null}}
 */
export function posesIn(playback, actual, actor, tick) {
  const { pose, driven } = playback.world.actors[actor];
  if (playback.kind !== "golden" || playback.game || !driven) return { pose };
  const stored = playback.behavior.actors[actor];
  if (valueAt(stored.pose, tick)) return { pose: playback.fails ? stored.pose : pose };
  if (tick <= agreedUntil(playback, actual, actor)) return { pose };
  const last = stored.travel[countUpTo(stored.travel, tick) - 1];
  if (!last) return { pose: [], recorded: null };
  return { pose: [[0, [...last[1][1], 0]]], recorded: { tick: last[0], at: last[1][1] } };
}
