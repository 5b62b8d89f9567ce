// The side panel: the chosen pair in words, and the events.
import { byId, element, fill } from "./dom.js";
import {
  countBefore,
  countUpTo,
  nameBeside,
  pairName,
  secondsText,
  stateText,
  valueAt,
  wordsAt,
} from "./recording.js";

/** @param {Point} point @param {Replay["space"]} space */
function positionText([x, y, z], { axes, unit }) {
  const written = [0, 1, 2].map(
    (at) => +((x * axes[0][at] + y * axes[1][at] + z * axes[2][at]) / unit).toFixed(3),
  );
  return `[${written.join(",\u00a0")}]`;
}

/** @param {SightResult} sample @param {Replay["space"]} space */
function sightText([verdict, measures, , lines], space) {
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
    measures,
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
  const facts = wordsAt(playback, actor, tick);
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

export class EventLog {
  /** @type {[tick: number, button: HTMLElement][]} */
  entries = [];
  /** @type {HTMLElement[]} */
  #current = [];

  /**
   * The events of the reference and of games, and where playbacks fail or differ.
   * @param {import("./view.js").View} view
   */
  show({ replay, shownPlaybacks }) {
    /**
     * @param {number} tick
     * @param {string} text
     * @param {string} more
     * @param {number | null} pair
     * @returns {[number, HTMLElement]}
     */
    const entry = (tick, text, more, className = "", pair = null) => {
      const button = element(
        "button",
        `plain ${className}`,
        element("small", "", secondsText(replay, tick)),
        element("span", "", text, element("small", "", more)),
      );
      button.dataset.tick = String(tick);
      if (pair !== null) button.dataset.pair = String(pair);
      // N and P walk the events, so that Tab need not.
      button.tabIndex = -1;
      return [tick, button];
    };
    const differences = shownPlaybacks.flatMap((playback) =>
      playback.differences.map(({ tick, text, pair }) =>
        entry(
          tick ?? replay.last,
          `${replay.reference || playback.kind === "golden" ? "≠" : "✗"} ${playback.name}`,
          text,
          "bad",
          pair,
        ),
      ),
    );
    const told = shownPlaybacks.filter(({ kind }) => kind === "actual" || kind === "game");
    const lines = told.flatMap((playback) => {
      const whose = told.length > 1 ? `${playback.name}: ` : "";
      const failures = playback.unmet.map(([index, tick]) => {
        const { observer, target, text } = replay.expectations[index];
        const pair = replay.pairs.findIndex(
          (actors) => actors[0] === observer && actors[1] === target,
        );
        return entry(tick, `✗ ${whose}expectation not met`, text, "bad", pair < 0 ? null : pair);
      });
      const events = playback.game?.events ?? replay.events;
      return [...failures, ...events.map(([tick, text, more]) => entry(tick, whose + text, more))];
    });
    this.entries = [...differences, ...lines];
    this.entries.sort((a, b) => a[0] - b[0]);
    const items = this.entries.map(([, button]) => element("li", "", button));
    fill(byId("events"), items.length > 0 ? items : [element("li", "empty", "Nothing happens.")]);
  }

  /** Marks the newest events. @param {number} tick */
  mark(tick) {
    const end = countUpTo(this.entries, tick);
    const start = end > 0 ? countBefore(this.entries, this.entries[end - 1][0]) : 0;
    const current = this.entries.slice(start, end).map(([, button]) => button);
    if (current[0] === this.#current[0]) return;
    for (const button of this.#current) button.classList.remove("current");
    for (const button of current) button.classList.add("current");
    this.#current = current;
    byId("events").scrollTop = (current[0]?.offsetTop ?? 0) - 40;
  }

  /**
   * The tick of the nearest event before or after.
   * @param {number} tick
   * @param {-1 | 1} direction
   */
  neighbour(tick, direction) {
    const index =
      direction > 0 ? countUpTo(this.entries, tick) : countBefore(this.entries, tick) - 1;
    return this.entries[index]?.[0] ?? tick;
  }
}
