// Draws one tick of one playback over the level.
import { conesOf } from "./cones.js";
import { roundStep } from "./dom.js";
import {
  drawAlerts,
  drawCones,
  drawDecider,
  drawGhost,
  drawLines,
  drawNoises,
  drawRings,
} from "./draw_senses.js";
import {
  drawActor,
  drawDoors,
  drawHits,
  drawLinks,
  drawName,
  drawPaths,
  drawVolumes,
} from "./draw_world.js";
import { firstDifferenceOf, posesIn } from "./golden_places.js";
import { placed } from "./level.js";
import { lineThrough } from "./pen.js";
import { actorAt, chunk, lengthText, stateSigns, valueAt, wordsAt } from "./recording.js";
import { cutHeight } from "./storey.js";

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
   * @param {Scene} [before] The last one in this place. Its cones may still hold.
   */
  constructor(pen, view, playback, before) {
    this.pen = pen;
    this.palette = pen.palette;
    this.view = view;
    this.camera = view.camera;
    this.playback = playback;
    this.chosen = view.replay.pairs[view.pair]?.[0];
    this.actors = view.replay.actors.map((actor, index) => {
      const { pose, recorded } = posesIn(playback, view.actual, index, view.tick);
      const tracks = { ...playback.world.actors[index], pose };
      const travel = valueAt(playback.behavior.actors[index].travel, view.tick);
      const now = actorAt(tracks, view.tick);
      return {
        ...actor,
        ...now,
        index,
        tracks,
        recorded,
        isPlaced: recorded === undefined,
        words: wordsAt(playback, index, view.tick),
        // Like its pose, this is the actual run's where a trace is shown.
        presence: Object.fromEntries(
          wordsAt(playback.isTrace ? view.actual : playback, index, view.tick),
        ).presence,
        travel,
        stuck: playback.isTrace ? null : valueAt(tracks.stuck, view.tick),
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
    const { world } = playback;
    this.doors = view.level.doors.map((door, index) => ({
      ...placed(door, valueAt(world.moves[index], view.tick)),
      goneWord: view.replay.doors[index][1] ? "open" : "absent",
      isPresent: valueAt(world.doors[index], view.tick),
    }));
    /** @type {import("./slice.js").Surroundings} */
    this.surroundings = {
      grid: view.level.grid,
      doors: this.doors.filter(({ isPresent }) => isPresent),
      volumes: chunk(valueAt(world.volumes, view.tick) ?? 0),
    };
    /** A golden that differs may be of other senses, and of other noises from then on. */
    this.isOfOtherRun = playback.kind === "golden" && playback.fails;
    this.moment = String([
      view.tick,
      view.pair,
      view.storey?.from,
      view.layers.cones,
      view.isDraft,
    ]);
    /** @type {import("./cones.js").DrawnCone[]} */
    this.cones = before?.moment === this.moment ? before.cones : conesOf(this);
  }

  /** From far off, the names of doors and volumes would cover the level. */
  get hasRoomForNames() {
    return this.camera.scale > 0.012 || this.doors.length + this.surroundings.volumes.length < 3;
  }

  draw() {
    const { layers, tick } = this.view;
    const bodies = this.actors.filter(
      ({ kind, recorded }) => kind !== "sound" && recorded !== null,
    );
    if (layers.volumes) drawVolumes(this);
    drawCones(this);
    drawDoors(this);
    if (layers.navmesh) drawLinks(this);
    if (layers.hearing && !this.isOfOtherRun) for (const actor of bodies) drawRings(this, actor);
    if (layers.paths) drawPaths(this);
    if (layers.hearing && !(this.isOfOtherRun && tick >= firstDifferenceOf(this.playback)))
      drawNoises(this);
    if (layers.lines) for (const pair of this.pairs) drawLines(this, pair);
    if (layers.ghosts) for (const pair of this.pairs) drawGhost(this, pair);
    if (layers.alerts && !this.playback.isTrace) drawAlerts(this);
    // The chosen pair is drawn on top, and has the first pick of places for its names.
    const rank = (/** @type {{index: number}} */ { index }) =>
      Number(this.view.replay.pairs[this.view.pair]?.includes(index) ?? 0);
    bodies.sort((a, b) => rank(a) - rank(b));
    for (const actor of bodies) drawActor(this, actor);
    drawHits(this);
    if (layers.lines && this.pairs[this.view.pair]) drawDecider(this, this.pairs[this.view.pair]);
    for (const actor of bodies.reverse()) drawName(this, actor, bodies.length > 4 && !rank(actor));
    this.labels.reverse();
    // A door that blocks a line is named at the cross.
    const blockers = this.labels
      .filter(([, , colour]) => colour === this.palette.ink)
      .map(([text]) => text);
    for (const [text, at, colour] of this.labels) {
      if (colour !== this.palette.door || !blockers.includes(text))
        this.pen.label(text, at, colour);
    }
    this.drawScale();
  }

  /**
   * Whether a box reaches into the storey that is shown.
   * @param {{min: number[], max: number[]}} box
   */
  isOnStorey({ min, max }) {
    const floor = this.view.storey?.floorAt((min[0] + max[0]) / 2, (min[2] + max[2]) / 2);
    // A navmesh floats a little above the floor.
    return floor === undefined || (min[1] <= floor + cutHeight && max[1] >= floor - 500);
  }

  drawScale() {
    const { pen, camera } = this;
    const { space } = this.view.replay;
    const length = roundStep(28 / camera.scale / space.unit) * space.unit;
    const [left, right, top] = [14, 14 + length * camera.scale, camera.height - 14];
    const plate = new Path2D();
    plate.roundRect(left - 8, top - 21, right - left + 16, 27, 5);
    pen.fill(plate, this.palette.card, 0.82);
    pen.stroke(
      lineThrough([left, top - 4], [left, top], [right, top], [right, top - 4]),
      this.palette.ink,
    );
    pen.text(lengthText(length, space), [(left + right) / 2, top - 11], this.palette.ink, "11px");
  }
}
