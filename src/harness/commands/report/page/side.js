// The side panel: the chosen pair in words.
import { byId, element, fill } from "./dom.js";
import { nameBeside, pairName, positionText, stateText, valueAt, wordsAt } from "./recording.js";

/** @param {SightResult} sample @param {Replay["space"]} space */
function sightText([verdict, decider, , lines], space) {
  const [, , measures = "", miss = ""] = decider ?? [];
  const covers = new Set(
    lines.flatMap(([, , cover, hit]) =>
      cover === null
        ? []
        : [hit && lines.length === 1 ? `${cover} at ${positionText(hit, space)}` : cover],
    ),
  );
  const clear = lines.filter(([, passes]) => passes).length;
  return [
    verdict === "sees" ? "sees" : `no: ${verdict.replace("_", " ")}`,
    miss || measures,
    clear > 0 && lines.length > 1 ? `${clear} of its points in view` : "",
    covers.size > 0 ? `${clear > 0 ? "others " : ""}blocked by ${[...covers].join(", ")}` : "",
  ]
    .filter(Boolean)
    .join("\n");
}

/**
 * @param {import("./view.js").View} view
 * @param {import("./recording.js").FullPlayback} playback
 * @returns {string[][]}
 */
function factsOf({ replay, pair, tick }, playback) {
  const tracks = playback.pairs[pair];
  const known = valueAt(tracks.known, tick);
  const lastKnown = [
    "last known",
    known ? `${positionText(known[0], replay.space)}${known[1] && ` by ${known[1]}`}` : "none",
  ];
  if (playback.isTrace) {
    const seen = valueAt(tracks.seen, tick);
    const isStale = valueAt(tracks.state, tick) === "detected";
    const cause = valueAt(tracks.cause ?? [], tick);
    const cover = playback.game && pair === replay.opening.pair && valueAt(replay.cover, tick);
    return [
      ...(seen === undefined ? [] : [["seen", seen ? "yes" : "no"]]),
      ...(cause ? [["cause", cause]] : []),
      ...(cover ? [["hidden by", `${cover[0]} at ${positionText(cover[1], replay.space)}`]] : []),
      ...(known && !isStale ? [lastKnown] : []),
    ];
  }
  const observer = playback.world.actors[replay.pairs[pair][0]];
  return [
    ["meter", ((valueAt(tracks.meter, tick) ?? 0) / 1000).toFixed(3)],
    ...tracks.sights.flatMap(([sight, samples]) => {
      const sample = valueAt(samples, tick);
      return sample ? [[`sight ${sight}`, sightText(sample, replay.space)]] : [];
    }),
    lastKnown,
    ["primary", valueAt(observer.primary, tick) ?? "none"],
  ];
}

/**
 * What an actor is doing, and why its action won.
 * @param {import("./recording.js").FullPlayback} playback
 * @param {number} actor
 * @param {number} tick
 */
function behaviorOf(playback, actor, tick) {
  const stuck = !playback.isTrace && valueAt(playback.world.actors[actor].stuck, tick);
  const facts = wordsAt(playback, actor, tick).map(([lane, word]) => [
    lane,
    lane === "stuck" && stuck ? stuck[1] : word,
  ]);
  const choice = valueAt(playback.behavior.actors[actor].choice, tick);
  if (!choice) return facts;
  const [by, factors] = choice;
  const parts = factors.map(([name, value]) => `${name}\u00a0${Number(value.toPrecision(4))}`);
  return [...facts, [`by ${by}`, `${parts.at(-1)} = ${parts.slice(0, -1).join(" × ")}`]];
}

/** @param {import("./view.js").View} view */
export function showNow(view) {
  const { replay, pair, tick, shownPlaybacks } = view;
  /**
   * @param {Playback} playback
   * @param {string} title
   * @param {string[][]} facts
   * @param {HTMLElement[]} badge
   */
  const section = (playback, title, facts, ...badge) => [
    element(
      "h3",
      "",
      element("span", "", title, " ", element("small", "", nameBeside(shownPlaybacks, playback))),
      ...badge,
    ),
    element(
      "dl",
      "",
      ...facts.flatMap(([term, value]) => [element("dt", "", term), element("dd", "", value)]),
    ),
  ];
  const sections = [];
  for (const playback of replay.pairs[pair] ? shownPlaybacks : []) {
    const state = valueAt(playback.pairs[pair].state, tick);
    const badge = element(
      "span",
      `badge ${state ?? "unknown"}`,
      state
        ? stateText(state, valueAt(playback.pairs[pair].words ?? [], tick)?.[1])
        : "not reported",
    );
    sections.push(...section(playback, pairName(replay, pair), factsOf(view, playback), badge));
  }
  for (const actor of replay.pairs[pair] ?? replay.actors.keys()) {
    for (const playback of shownPlaybacks) {
      const facts = behaviorOf(playback, actor, tick);
      if (facts.length > 0) sections.push(...section(playback, replay.actors[actor].name, facts));
    }
  }
  fill(
    byId("now"),
    sections.length > 0 ? sections : [element("small", "", "Nobody is anybody's target.")],
  );
}
