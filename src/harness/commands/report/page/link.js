// The address after the `#`, which holds the run, the tick and what is shown of it.
import { pairName } from "./recording.js";

/** @param {Run} run @param {import("./view.js").View} view */
export function linkTo(run, view) {
  const link = new URLSearchParams({ run: run.title, tick: String(view.tick) });
  if (view.pair !== view.replay.opening.pair) link.set("pair", pairName(view.replay, view.pair));
  if (view.keepsStorey)
    link.set("storey", view.storey ? String(view.storeys.indexOf(view.storey) + 1) : "all");
  if (view.playbacks.some((playback) => playback.fails) || view.shownPlaybacks.length > 1) {
    link.set("show", view.shownPlaybacks.map((playback) => playback.name).join(","));
  }
  return `#${link}`;
}

/**
 * Returns what of the link the replay does not hold.
 * @param {URLSearchParams} link
 * @param {import("./view.js").View} view
 */
export function followLink(link, view) {
  const { replay } = view;
  const notices = [];
  const tick = Number(link.get("tick") ?? view.tick);
  if (tick >= replay.first && tick <= replay.last) view.tick = tick;
  else notices.push(`The link names tick ${link.get("tick")}, which this replay does not hold.`);

  const pair = replay.pairs.findIndex((_, index) => pairName(replay, index) === link.get("pair"));
  if (pair >= 0) view.pair = pair;
  const storey = link.get("storey");
  const named = storey === "all" ? null : view.storeys[Number(storey) - 1];
  view.keepsStorey = named !== undefined;
  view.storey = named === undefined ? view.storeyOfPair() : named;
  const shown = link.get("show")?.split(",");
  if (shown) {
    view.showsGolden = view.golden !== undefined && shown.includes(view.golden.name);
    view.beside = view.others.find((playback) => shown.includes(playback.name));
  }
  return notices;
}
