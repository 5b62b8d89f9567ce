// Draws one tick of one take over the level.
import { footprintOf, sectionOf } from "./backdrop.js";
import { roundStep } from "./dom.js";
import { cutHeight } from "./level.js";
import { circleAt, diamond, lineThrough, turnedAt } from "./pen.js";
import { actorAt, piece, recent, stateSigns, valueAt, wordsAt } from "./recording.js";

/** @typedef {import("./pen.js").Pixel} Pixel */

/** The lanes whose words stand beside an actor's name. */
const spokenLanes = ["presence", "stance", "mode", "action"];

export class Scene {
  /** Drawn over all else. Where there is no room for them all, the later ones win. @type {Parameters<import("./pen.js").Pen["label"]>[]} */
  labels = [];

  /** @param {import("./pen.js").Pen} pen @param {import("./view.js").View} view @param {import("./recording.js").FullTake} take */
  constructor(pen, view, take) {
    this.pen = pen;
    this.palette = pen.palette;
    this.view = view;
    this.camera = view.camera;
    this.take = take;
    this.actors = view.replay.actors.map((actor, index) => {
      const tracks = take.world.actors[index];
      const now = actorAt(tracks, view.tick);
      return {
        ...actor,
        ...now,
        index,
        tracks,
        words: wordsAt(take, index, view.tick),
        // Like its pose, this is the actual run's where a trace is shown.
        presence: Object.fromEntries(wordsAt(take.isTrace ? view.actual : take, index, view.tick)).presence,
        goal: valueAt(take.conduct.actors[index].goal, view.tick),
        at: this.camera.pixel(now.feet),
        storeysUp: view.storeysUp(now.feet[1]),
        state: /** @type {State} */ ("unknown"),
      };
    });
    const order = Object.keys(stateSigns);
    this.pairs = view.replay.pairs.map(([observer, target], index) => {
      const tracks = take.pairs[index];
      const state = valueAt(tracks.state, view.tick) ?? "unknown";
      const actor = this.actors[observer];
      if (order.indexOf(state) > order.indexOf(actor.state)) actor.state = state;
      return { observer: actor, target: this.actors[target], tracks, state, isChosen: index === view.pair };
    });
  }

  draw() {
    const { layers } = this.view;
    const bodies = this.actors.filter(({ kind }) => kind !== "sound");
    if (layers.volumes) this.drawVolumes();
    this.drawDoors();
    for (const actor of bodies) this.drawSenses(actor);
    if (layers.paths) this.drawPaths();
    if (layers.hearing) this.drawNoises();
    if (layers.lines) for (const pair of this.pairs) this.drawLines(pair);
    if (layers.ghosts) for (const pair of this.pairs) this.drawGhost(pair);
    if (layers.alerts && !this.take.isTrace) this.drawAlerts();
    for (const actor of bodies) this.drawActor(actor);
    this.drawHits();
    const chosen = this.view.replay.pairs[this.view.pair]?.[0];
    for (const { name, index, at, storeysUp, words } of bodies) {
      const mark = ["▼ ", "", "▲ "][Math.sign(storeysUp) + 1];
      const doing = bodies.length > 4 && index !== chosen ? [] : words.filter(([lane]) => spokenLanes.includes(lane)).map(([, word]) => word);
      this.pen.label([mark + name, ...doing].join(" · "), at, storeysUp ? this.palette.soft : this.palette.ink, "600 12px");
    }
    this.labels.reverse();
    for (const label of this.labels) this.pen.label(...label);
    this.drawScale();
  }

  /** Whether a box reaches into the storey that is shown. @param {{min: number[], max: number[]}} box */
  isOnStorey({ min, max }) {
    const { storey } = this.view;
    return storey === null || (min[1] <= storey + cutHeight && max[1] >= storey);
  }

  drawVolumes() {
    const { pen, palette, camera } = this;
    /** @type {Volume[]} */
    const volumes = piece(valueAt(this.take.world.volumes, this.view.tick) ?? 0);
    for (const volume of volumes.filter((one) => this.isOnStorey(one))) {
      const { name, kind, factor, min, max } = volume;
      const isBright = kind === "light" && (factor ?? 0) > 0.5;
      const colour = { light: isBright ? palette.suspicious : palette.wall, smoke: palette.soft, hiding: palette.navmesh, muffle: palette.door }[kind];
      pen.fill(footprintOf(volume, camera), colour, 0.16);
      pen.stroke(footprintOf(volume, camera), colour, { dash: [8, 3], alpha: 0.8 });
      const top = camera.pixel([(min[0] + max[0]) / 2, 0, min[2]]);
      this.labels.push([`${name}: ${kind} ${factor ?? ""}`.trim(), [top[0], top[1] - 9], palette.soft]);
    }
  }

  drawDoors() {
    const { level, storey, tick } = this.view;
    level.doors.forEach((door, index) => {
      const height = Math.max(door.min[1], Math.min(door.max[1] - 1, (storey ?? Infinity) + cutHeight));
      const path = door.isBox ? footprintOf(door, this.camera) : sectionOf(door, height, this.camera);
      const alpha = this.isOnStorey(door) ? 1 : 0.25;
      const isPresent = valueAt(this.take.world.doors[index], tick);
      if (isPresent) this.pen.fill(path, this.palette.door, alpha);
      this.pen.stroke(path, this.palette.door, isPresent ? { width: 3, alpha } : { dash: [3, 4], alpha });
      const middle = this.camera.pixel(door.min.map((low, axis) => (low + door.max[axis]) / 2));
      if (!isPresent && alpha === 1) this.labels.push([`${door.name} · absent`, middle, this.palette.door]);
    });
  }

  /** @param {Scene["actors"][number]} actor */
  drawSenses({ at, gaze, senses, state, storeysUp }) {
    const { pen, camera, view } = this;
    const strength = (storeysUp ? 0.3 : 1) * (this.actors.length > 12 ? 0.5 : 1);
    for (const [radius, kinds] of view.layers.hearing ? senses.rings : []) {
      pen.stroke(circleAt(at, radius * camera.scale), this.palette.sound, { width: 1.5, dash: [1.5, 5], alpha: 0.7 * strength });
      if (kinds) this.labels.push([kinds, [at[0], at[1] - radius * camera.scale - 9], this.palette.sound]);
    }
    const colour = this.palette[state];
    for (const { outline, lose } of view.layers.cones ? senses.sights : []) {
      const cone = turnedAt(at, gaze, outline, camera.scale);
      pen.fill(cone, colour, 0.12 * strength);
      pen.stroke(cone, colour, { alpha: 0.7 * strength });
      const band = turnedAt(at, gaze, lose, camera.scale);
      pen.fill(band, colour, 0.035 * strength);
      pen.stroke(band, colour, { dash: [6, 4], alpha: 0.55 * strength });
    }
  }

  drawPaths() {
    for (const { tracks, storeysUp, at, goal } of this.actors) {
      if (goal) {
        this.pen.stroke(lineThrough(at, this.camera.pixel(goal)), this.palette.accent, { dash: [1, 4], width: 1.5 });
        this.pen.stroke(circleAt(this.camera.pixel(goal), 4), this.palette.accent, { width: 2 });
      }
      const poses = recent(tracks.pose, this.view.tick, 8 * this.view.replay.rate);
      const path = new Path2D();
      for (const [, pose] of poses) path.lineTo(...this.camera.pixel(pose));
      this.pen.stroke(path, this.palette.ink, { width: 3, alpha: storeysUp ? 0.07 : 0.16 });
    }
  }

  drawNoises() {
    const { pen, camera, take, view } = this;
    const lingers = Math.ceil(view.replay.rate * 0.6);
    for (const [tick, point, label] of recent(take.world.noises, view.tick, lingers)) {
      const age = (view.tick - tick) / lingers;
      const at = camera.pixel(point);
      for (const radius of [11, 17, 23]) {
        pen.stroke(circleAt(at, radius + age * 14), this.palette.sound, { width: 1.5, alpha: (1 - age) * (1.3 - radius / 30) });
      }
      this.labels.push([label, at, this.palette.sound]);
    }
    for (const [, listener, point] of take.isTrace ? [] : recent(take.world.heard, view.tick, lingers)) {
      pen.stroke(lineThrough(camera.pixel(point), this.actors[listener].at), this.palette.sound, { width: 1.5, dash: [8, 3, 2, 3] });
      pen.fill(circleAt(camera.pixel(point), 3), this.palette.sound);
    }
  }

  /** @param {Scene["pairs"][number]} pair */
  drawLines({ observer, target, tracks, state, isChosen }) {
    const { pen, camera, view } = this;
    const alpha = observer.storeysUp && target.storeysUp ? 0.3 : 1;
    const seen = { width: isChosen ? 2.5 : 1.5, alpha };
    if (this.take.isTrace && valueAt(tracks.seen, view.tick)) {
      pen.stroke(lineThrough(observer.at, target.at), this.palette[state], seen);
    }
    const named = new Set();
    for (const [, samples] of tracks.looks) {
      const [verdict, , eye, lines = []] = valueAt(samples, view.tick) ?? [];
      if (!eye) continue;
      const from = camera.pixel(eye);
      for (const [point, passes, cover, hit] of lines) {
        const line = lineThrough(from, camera.pixel(point));
        if (passes && verdict === "sees") pen.stroke(line, this.palette[state], seen);
        else pen.stroke(line, this.palette.soft, { dash: [2, 4], alpha });
        if (cover === null || !hit || verdict === "sees") continue;
        const at = camera.pixel(hit);
        pen.stroke(lineThrough(from, at), this.palette.ink, { alpha: 0.5 * alpha });
        const cross = turnedAt(at, Math.PI / 4, [7, 0, -7, 0, 0, 0, 0, 7, 0, -7, 0, 0]);
        pen.stroke(cross, this.palette.card, { width: 5, alpha });
        pen.stroke(cross, this.palette.ink, { width: 2, alpha });
        pen.reserve(at);
        if (isChosen && !named.has(cover)) this.labels.push([cover, at, this.palette.ink]);
        named.add(cover);
      }
    }
  }

  /** @param {Scene["pairs"][number]} pair */
  drawGhost({ observer, target, tracks, state, isChosen }) {
    const known = valueAt(tracks.known, this.view.tick);
    // A trace tells the last known position only as the state changes.
    if (!known || (this.take.isTrace && state === "detected")) return;
    const at = this.camera.pixel(known[0]);
    const colour = this.palette[state];
    const ghost = turnedAt(at, 0, diamond, 11);
    this.pen.fill(ghost, this.palette.card, 0.6);
    this.pen.stroke(ghost, colour, { width: 1.5, dash: [4, 2] });
    this.pen.reserve(at);
    if (valueAt(tracks.seen, this.view.tick)) return;
    this.pen.stroke(lineThrough(observer.at, at), colour, { dash: [4, 4], alpha: 0.5 });
    if (isChosen) this.labels.push([`${target.name}, last known`, at, colour]);
  }

  drawAlerts() {
    const { tick, replay } = this.view;
    const lingers = Math.ceil(replay.rate * 0.3);
    for (const [sent, arrives, sender, receiver] of this.take.world.alerts) {
      if (tick < sent || tick > arrives + lingers) continue;
      const [from, to] = [this.actors[sender].at, this.actors[receiver].at];
      const share = 0.1 + 0.8 * Math.min(1, (tick - sent) / (arrives - sent));
      /** @type {Pixel} */
      const at = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
      const alpha = tick > arrives ? 0.35 : 1;
      this.pen.stroke(lineThrough(from, to), this.palette.suspicious, { width: 1.5, dash: [10, 4], alpha });
      const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
      this.pen.fill(turnedAt(at, heading, [9, 0, -7, 7, -3, 0, -7, -7]), this.palette.suspicious, alpha);
      if (tick <= arrives) this.labels.push(["alert", at, this.palette.suspicious]);
    }
  }

  /** @param {Scene["actors"][number]} actor */
  drawActor({ at, facing, gaze, kind, state, storeysUp, words, presence }) {
    const { pen, palette } = this;
    const alpha = storeysUp ? 0.5 : 1;
    const colour = kind === "observer" ? palette[state] : palette.ink;
    const body = kind === "observer" ? circleAt(at, 9) : turnedAt(at, kind === "object" ? Math.PI / 4 : 0, diamond, 8);
    pen.reserve(at, 20);
    if (presence) {
      pen.fill(body, palette.card, alpha);
      pen.stroke(body, palette.soft, { width: 1.5, dash: presence === "absent" ? [2, 3] : [], alpha });
      return;
    }
    pen.stroke(body, palette.card, { width: 4, alpha });
    if (kind !== "object") pen.fill(turnedAt(at, facing, [16, 0, 10.5, 4, 10.5, -4]), colour, alpha);
    if (gaze !== facing) pen.stroke(turnedAt(at, gaze, [9, 0, 20, 0]), colour, { width: 2, alpha });
    if (words.some(([lane]) => lane === "alert")) pen.stroke(circleAt(at, 14), palette.suspicious, { width: 2.5, dash: [5, 3], alpha });
    pen.fill(body, colour, alpha);
    pen.text(stateSigns[state], [at[0], at[1] + (state === "lost" ? -3 : 1)], palette.card, "700 13px");
  }

  drawHits() {
    const { pen, palette, view } = this;
    const star = [...Array(16).keys()].flatMap((point) => {
      const [radius, angle] = [point % 2 === 0 ? 19 : 12, (point * Math.PI) / 8];
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
    for (const [, attacker, victim, label] of recent(this.take.conduct.hits, view.tick, Math.ceil(view.replay.rate * 0.4))) {
      const { at } = this.actors[victim];
      if (attacker !== null) pen.stroke(lineThrough(this.actors[attacker].at, at), palette.detected, { width: 6, alpha: 0.35 });
      pen.stroke(turnedAt(at, 0, star), palette.detected, { width: 2 });
      this.labels.push([label, at, palette.detected]);
    }
  }

  drawScale() {
    const { pen, camera } = this;
    const length = roundStep(28 / camera.scale);
    const [left, right, top] = [14, 14 + length * camera.scale, camera.height - 14];
    pen.stroke(lineThrough([left, top - 4], [left, top], [right, top], [right, top - 4]), this.palette.ink);
    pen.text(`${length / 1000} m`, [(left + right) / 2, top - 11], this.palette.ink, "11px");
  }
}
