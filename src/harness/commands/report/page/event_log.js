// The list of events, and of where playbacks fail or differ.
import { byId, element, fill } from "./dom.js";
import { countBefore, countUpTo, secondsText } from "./recording.js";

/** @typedef {[tick: number, button: HTMLElement, actor: number | null, target: number | null]} LogEntry */

/** @param {Replay} replay @param {EventLine} line @returns {LogEntry} */
function entryOf(replay, [tick, text, more, actor, target], className = "") {
  const button = element(
    "button",
    `plain ${className}`,
    element("small", "", secondsText(replay, tick)),
    element("span", "", text, element("small", "", more)),
  );
  // N and P walk the events, so that Tab need not.
  button.tabIndex = -1;
  return [tick, button, actor, target];
}

export class EventLog {
  /** @type {LogEntry[]} */
  entries = [];
  /** @type {HTMLElement[]} */
  #current = [];

  /** @param {import("./view.js").View} view */
  show({ replay, shownPlaybacks }) {
    const differences = shownPlaybacks.flatMap(({ differences, kind, name }) =>
      differences.map(({ tick, text, actor, pair }) => {
        const headline = `${replay.reference || kind === "golden" ? "≠" : "✗"} ${name}`;
        const target = replay.pairs[pair ?? -1]?.[1] ?? null;
        return entryOf(replay, [tick ?? replay.last, headline, text, actor, target], "bad");
      }),
    );
    const told = shownPlaybacks.filter(({ kind }) => kind === "actual" || kind === "game");
    const lines = told.flatMap((playback) => {
      const whose = told.length > 1 ? `${playback.name}: ` : "";
      const failures = playback.unmet.map(([index, tick]) => {
        const { observer, target, text } = replay.expectations[index];
        return entryOf(
          replay,
          [tick, `✗ ${whose}expectation not met`, text, observer, target],
          "bad",
        );
      });
      const events = (playback.game?.events ?? replay.events).map(([tick, text, ...rest]) =>
        entryOf(replay, [tick, whose + text, ...rest]),
      );
      return [...failures, ...events];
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
   * An event of the nearest tick before or after that has one: the chosen observer's, if any is.
   * @param {import("./view.js").View} view
   * @param {-1 | 1} direction
   */
  neighbour({ tick, replay, pair }, direction) {
    const { entries } = this;
    const nearest =
      entries[direction > 0 ? countUpTo(entries, tick) : countBefore(entries, tick) - 1];
    const isChosen = (/** @type {LogEntry} */ [at, , actor]) =>
      at === nearest[0] && actor === replay.pairs[pair]?.[0];
    return nearest && (entries.find(isChosen) ?? nearest);
  }
}
