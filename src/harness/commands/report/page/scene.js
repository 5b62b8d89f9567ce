// Draws one tick of one playback over the level.
import { roundStep } from "./dom.js";
import { drawAlerts, drawGhost, drawLines, drawNoises, drawSenses } from "./draw_senses.js";
import { drawActor, drawDoors, drawHits, drawPaths, drawVolumes } from "./draw_world.js";
import { cutHeight } from "./level.js";
import { lineThrough } from "./pen.js";
import { actorAt, stateSigns, valueAt, wordsAt } from "./recording.js";

/** The lanes whose words stand beside an actor's name. */
const spokenLanes = ["presence", "stance", "mode", "action"];

export class Scene {
  /**
   * Drawn over all else. Where there is no room for them all, the later ones win.
   * @type {Parameters<import("./pen.js").Pen["label"]>[]}
   */
  labels = [];

  /**
   * @param {import("./pen.js").Pen} pen
   * @param {import("./view.js").View} view
   * @param {import("./recording.js").FullPlayback} playback
   */
  constructor(pen, view, playback) {
    this.pen = pen;
    this.palette = pen.palette;
    this.view = view;
    this.camera = view.camera;
    this.playback = playback;
    this.chosen = view.replay.pairs[view.pair]?.[0];
    this.actors = view.replay.actors.map((actor, index) => {
      const tracks = playback.world.actors[index];
      const now = actorAt(tracks, view.tick);
      return {
        ...actor,
        ...now,
        index,
        tracks,
        words: wordsAt(playback, index, view.tick),
        // Like its pose, this is the actual run's where a trace is shown.
        presence: Object.fromEntries(
          wordsAt(playback.isTrace ? view.actual : playback, index, view.tick),
        ).presence,
        goal: valueAt(playback.behavior.actors[index].goal, view.tick),
        at: this.camera.pixel(now.feet),
        storeysUp: view.storeysUp(now.feet[1]),
        state: (playback.isTrace ? undefined : valueAt(tracks.alertness, view.tick)) ?? "unknown",
      };
    });
    const order = Object.keys(stateSigns);
    this.pairs = view.replay.pairs.map(([observer, target], index) => {
      const tracks = playback.pairs[index];
      const state = valueAt(tracks.state, view.tick) ?? "unknown";
      const actor = this.actors[observer];
      if (order.indexOf(state) > order.indexOf(actor.state)) actor.state = state;
      return {
        observer: actor,
        target: this.actors[target],
        tracks,
        state,
        isChosen: index === view.pair,
      };
    });
  }

  draw() {
    const { layers } = this.view;
    const bodies = this.actors.filter(({ kind }) => kind !== "sound");
    if (layers.volumes) drawVolumes(this);
    drawDoors(this);
    for (const actor of bodies) drawSenses(this, actor);
    if (layers.paths) drawPaths(this);
    if (layers.hearing) drawNoises(this);
    if (layers.lines) for (const pair of this.pairs) drawLines(this, pair);
    if (layers.ghosts) for (const pair of this.pairs) drawGhost(this, pair);
    if (layers.alerts && !this.playback.isTrace) drawAlerts(this);
    // The chosen pair is drawn on top, and has the first pick of places for its names.
    const rank = (/** @type {{index: number}} */ { index }) =>
      Number(this.view.replay.pairs[this.view.pair]?.includes(index) ?? 0);
    bodies.sort((a, b) => rank(a) - rank(b));
    for (const actor of bodies) drawActor(this, actor);
    drawHits(this);
    for (const { name, index, at, storeysUp, words } of bodies.reverse()) {
      const mark = ["▼ ", "", "▲ "][Math.sign(storeysUp) + 1];
      const doing =
        bodies.length > 4 && index !== this.chosen
          ? []
          : words.filter(([lane]) => spokenLanes.includes(lane)).map(([, word]) => word);
      this.pen.label(
        [mark + name, ...doing].join(" · "),
        at,
        storeysUp ? this.palette.soft : this.palette.ink,
        "600 12px",
      );
    }
    this.labels.reverse();
    for (const label of this.labels) this.pen.label(...label);
    this.drawScale();
  }

  /**
   * Whether a box reaches into the storey that is shown.
   * @param {{min: number[], max: number[]}} box
   */
  isOnStorey({ min, max }) {
    const { storey } = this.view;
    return storey === null || (min[1] <= storey + cutHeight && max[1] >= storey);
  }

  drawScale() {
    const { pen, camera } = this;
    const length = roundStep(28 / camera.scale);
    const [left, right, top] = [14, 14 + length * camera.scale, camera.height - 14];
    pen.stroke(
      lineThrough([left, top - 4], [left, top], [right, top], [right, top - 4]),
      this.palette.ink,
    );
    pen.text(`${length / 1000} m`, [(left + right) / 2, top - 11], this.palette.ink, "11px");
  }
}
