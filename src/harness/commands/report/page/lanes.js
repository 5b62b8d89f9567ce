// The ruler, and a lane for each pair: its state, when it sees, its meter and its expectations.
import { byId, clamp, element, fill, roundStep } from "./dom.js";
import { lanesOf, nameBeside, pairName, secondsText, stateText } from "./recording.js";

/** @typedef {import("./recording.js").FullPlayback} FullPlayback */

/** How far along a lane a tick lies, in per cent. @param {Replay} replay @param {number} tick */
export function percentAt({ first, last }, tick) {
  return (100 * (Math.min(last, Math.max(first, tick)) - first)) / Math.max(1, last - first);
}

/**
 * @param {Replay} replay
 * @param {number} first
 * @param {number} end Not included.
 * @param {string} className
 * @param {string} text
 */
function spanOver(replay, first, end, className, text, title = text) {
  const span = element("span", className, text);
  const left = percentAt(replay, first);
  span.style.left = `${left}%`;
  span.style.width = `${percentAt(replay, end) - left}%`;
  span.title = `${title} (${secondsText(replay, first)} to ${secondsText(replay, Math.min(end, replay.last))} s)`;
  return span;
}

/**
 * @template Value
 * @param {Replay} replay @param {string} className @param {Track<Value>} track
 * @param {(value: Value) => [className: string, text: string, title?: string] | null} look Null leaves a gap.
 */
function bandOf(replay, className, track, look) {
  const band = element("div", `band ${className}`);
  track.forEach(([tick, value], index) => {
    const shown = look(value);
    if (shown)
      band.append(spanOver(replay, tick, track[index + 1]?.[0] ?? replay.last + 1, ...shown));
  });
  return band;
}

/** @param {Replay} replay @param {Track<number>} meter */
function meterOf(replay, meter) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("class", "meter");
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.setAttribute("preserveAspectRatio", "none");
  const steps = meter.map(([tick, value]) => `H${percentAt(replay, tick)}V${100 - value / 1000}`);
  const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
  path.setAttribute("d", `M0 100${steps.join("")}H100V100`);
  return svg;
}

/**
 * In as few rows as keep them apart. A game cannot be held to every one, so it gets no ✓.
 * @param {Replay} replay
 * @param {FullPlayback} playback
 * @param {number} observer
 * @param {number | null} target
 */
function expectationRows(replay, playback, observer, target) {
  const mine = [...replay.expectations.entries()]
    .filter(([, wanted]) => wanted.observer === observer && wanted.target === target)
    .sort((a, b) => a[1].first - b[1].first);
  /** @type {{band: HTMLDivElement, end: number}[]} */
  const rows = [];
  for (const [index, { first, last, text }] of mine) {
    const isUnmet = playback.unmet.some(([unmet]) => unmet === index);
    if (playback.game && !isUnmet && replay.reference) continue;
    const [sign, className] = isUnmet
      ? ["✗", "bad"]
      : playback.game
        ? ["·", "unknown"]
        : ["✓", "good"];
    const words = `${sign} ${text}`;
    const left = percentAt(replay, first);
    // The words run on past a short span, until the next ones cover them.
    const caption = element("span", className, words);
    const runsBack = isUnmet && left > 85;
    if (!runsBack) caption.style.left = `min(${left}%, 100% - 14px)`;
    let row = rows.find(({ end }) => end <= left);
    if (!row) rows.push((row = { band: element("div", "band expected"), end: 0 }));
    row.band.append(caption, spanOver(replay, first, last + 1, `extent ${className}`, "", words));
    row.end = Math.max(left + 2, percentAt(replay, last + 1));
  }
  return rows.map(({ band }) => band);
}

/** @param {Replay} replay @param {HTMLElement} strip @param {Playback["differences"]} differences */
function markDifferences(replay, strip, differences) {
  for (const { tick, text } of differences) {
    const mark = strip.appendChild(element("span", "differs", "▼"));
    mark.style.left = `${percentAt(replay, tick ?? 0)}%`;
    mark.title = text;
  }
}

/** @param {Replay} replay */
function coverBand(replay) {
  /** @type {Track<string>} */
  const names = replay.cover.map(([tick, by]) => [tick, by?.[0] ?? ""]);
  const changes = names.filter(([, name], index) => name !== names[index - 1]?.[1]);
  return bandOf(replay, "words", changes, (name) => (name ? ["", `hidden by ${name}`] : null));
}

/** @param {Replay} replay @param {FullPlayback} playback @param {number} pair */
function pairStrip(replay, playback, pair) {
  const { state, seen, meter, words } = playback.pairs[pair];
  const strip = element(
    "div",
    "strip",
    words
      ? bandOf(replay, "states", words, ([value, own]) => [
          own ? `${value} own` : value,
          stateText(value, own),
        ])
      : bandOf(replay, "states", state, (value) => [value, stateText(value)]),
    bandOf(replay, "seen", seen, (value) => (value ? ["", "seen"] : null)),
  );
  if (meter.some(([, value]) => value > 0)) strip.append(meterOf(replay, meter));
  if (playback.kind === "game" && pair === replay.opening.pair && replay.cover.some(([, by]) => by))
    strip.append(coverBand(replay));
  if (playback.kind !== "golden")
    strip.append(...expectationRows(replay, playback, ...replay.pairs[pair]));
  markDifferences(
    replay,
    strip,
    playback.differences.filter((one) => one.pair === pair),
  );
  return strip;
}

/**
 * The lanes of what concerns an observer and no pair.
 * @param {import("./view.js").View} view
 * @param {number} actor
 */
function actorLanes({ replay, shownPlaybacks }, actor) {
  return shownPlaybacks.flatMap((playback) => {
    const lanes = lanesOf(playback, actor);
    const rows = lanes.map(([name, words]) =>
      bandOf(replay, "words", words, (word) => (word ? ["", word, `${name}: ${word}`] : null)),
    );
    if (!playback.isTrace) rows.push(...expectationRows(replay, playback, actor, null));
    if (rows.length === 0) return [];
    const strip = element("div", "strip", ...rows);
    markDifferences(
      replay,
      strip,
      playback.differences.filter((one) => one.actor === actor && one.pair === null),
    );
    const names = element("small", "names", lanes.map(([name]) => name).join("\n"));
    const label = element(
      "div",
      "actor",
      element(
        "span",
        "",
        replay.actors[actor].name,
        " ",
        element("small", "", nameBeside(shownPlaybacks, playback)),
      ),
      names,
    );
    const lane = element("div", "lane", label, strip);
    lane.dataset.actor = String(actor);
    return [lane];
  });
}

/** @param {import("./view.js").View} view */
export function showLanes(view) {
  const { replay, shownPlaybacks } = view;
  const pairLanes = replay.pairs.map((_, pair) =>
    shownPlaybacks.map((playback, row) => {
      const label = element(
        row === 0 ? "button" : "div",
        "plain",
        element("span", "", row === 0 ? pairName(replay, pair) : ""),
        element("small", "", nameBeside(shownPlaybacks, playback)),
      );
      const lane = element(
        "div",
        row === 0 ? "lane" : "lane continued",
        label,
        pairStrip(replay, playback, pair),
      );
      lane.dataset.pair = String(pair);
      return lane;
    }),
  );
  fill(
    byId("lane-list"),
    replay.actors.flatMap((_, actor) => [
      ...pairLanes.filter((_, pair) => replay.pairs[pair][0] === actor).flat(),
      ...actorLanes(view, actor),
    ]),
  );

  byId("lanes").classList.toggle("many", byId("lane-list").childElementCount > 4);

  const [start, end] = [replay.first, replay.last].map((tick) => replay.clock + tick / replay.rate);
  const step = roundStep(
    Math.max(0.01, (end - start) / Math.max(2, byId("marks").clientWidth / 70)),
  );
  const marks = [];
  for (let count = Math.ceil(start / step); count * step <= end + 1e-9; count++) {
    const mark = element("span", "", `${Number((count * step).toFixed(3))} s`);
    mark.style.left = `${percentAt(replay, (count * step - replay.clock) * replay.rate)}%`;
    marks.push(mark);
  }
  fill(byId("marks"), marks);
}

/**
 * Marks the lanes of the chosen pair and its actors, and brings them into sight. Among many, the
 * others shrink.
 * @param {import("./view.js").View} view
 */
export function markLane({ replay, pair }) {
  const lanes = /** @type {HTMLElement[]} */ ([...byId("lane-list").children]);
  for (const lane of lanes) {
    const isChosen = lane.dataset.pair === String(pair);
    const actor = Number(lane.dataset.actor);
    const isAside =
      replay.pairs.some((one) => one.includes(actor)) && !replay.pairs[pair].includes(actor);
    lane.classList.toggle("aside", lane.dataset.pair ? !isChosen : isAside);
    lane.querySelector("button")?.setAttribute("aria-pressed", String(isChosen));
  }
  const chosen = lanes.filter((lane) => lane.dataset.pair === String(pair));
  const list = byId("lanes");
  for (const { offsetTop, offsetHeight } of chosen.reverse())
    list.scrollTop = clamp(list.scrollTop, offsetTop + offsetHeight - list.clientHeight, offsetTop);
}
