// Draws what observers sense and know.
import { circleAt, diamond, lineThrough, turnedAt } from "./pen.js";
import { decidingSample, recent, sampleAgeText, valueAt } from "./recording.js";

/** @typedef {import("./pen.js").Pixel} Pixel */
/** @typedef {import("./scene.js").Scene} Scene */

/** @param {Scene} scene @param {Scene["actors"][number]} actor */
export function drawRings(scene, { at, senses, storeysUp, index }) {
  if (scene.actors.length > 4 && index !== scene.chosen) return;
  const { pen, camera, palette } = scene;
  const alpha = index === scene.chosen && !storeysUp ? 0.7 : 0.25;
  for (const [radius, kinds] of senses.rings) {
    pen.stroke(circleAt(at, radius * camera.scale), palette.sound, {
      width: 1.5,
      dash: [1.5, 5],
      alpha,
    });
    if (kinds)
      scene.labels.push([kinds, [at[0], at[1] - radius * camera.scale - 9], palette.sound]);
  }
}

/** @param {Scene} scene @param {Scene["actors"][number]} actor @param {number[][]} shapes */
function pathOf({ camera }, { eye, gaze }, shapes) {
  const path = new Path2D();
  for (const shape of shapes)
    path.addPath(turnedAt(camera.pixel(eye), gaze, shape, camera.scale, false));
  return path;
}

/** @param {Scene} scene */
export function drawCones(scene) {
  const { pen, palette, playback } = scene;
  // A game has its own verdicts, which the reference's cones must not seem to give.
  const isFilled = (/** @type {Scene["cones"][number]} */ { isLoseBand, cone }) =>
    !isLoseBand && !cone.isBlind && playback.kind !== "game";
  for (const actor of new Set(scene.cones.map(({ actor }) => actor))) {
    const cones = scene.cones.filter((one) => one.actor === actor);
    const colour = palette[actor.state];
    const isChosen = actor.index === scene.chosen;
    // Among many, all the sights of one who is not chosen make one pale area.
    if (!isChosen && scene.actors.length > 4) {
      pen.fill(
        pathOf(
          scene,
          actor,
          cones.filter(isFilled).flatMap(({ outline }) => outline.areas),
        ),
        colour,
        0.08,
      );
      continue;
    }
    for (const one of cones) {
      const alpha = (isChosen ? 0.18 : 0.11) * (one.cone.shape.half > 2.5 ? 0.5 : 1);
      if (isFilled(one)) pen.fill(pathOf(scene, actor, one.outline.areas), colour, alpha);
      const edge = { dash: isFilled(one) ? [] : [5, 4], alpha: isChosen ? 0.75 : 0.35 };
      pen.stroke(pathOf(scene, actor, one.outline.lines), colour, edge);
    }
  }
}

/** @param {Scene} scene */
export function drawNoises(scene) {
  const { pen, camera, playback, view } = scene;
  const lingers = Math.ceil(view.replay.rate * 0.6);
  for (const [tick, point, label] of recent(playback.world.noises, view.tick, lingers)) {
    const age = (view.tick - tick) / lingers;
    const at = camera.pixel(point);
    for (const radius of [11, 17, 23]) {
      pen.stroke(circleAt(at, radius + age * 14), scene.palette.sound, {
        width: 1.5,
        alpha: (1 - age) * (1.3 - radius / 30),
      });
    }
    scene.labels.push([label, at, scene.palette.sound]);
  }
  for (const [, listener, point] of playback.isTrace
    ? []
    : recent(playback.world.heard, view.tick, lingers)) {
    pen.stroke(lineThrough(camera.pixel(point), scene.actors[listener].at), scene.palette.sound, {
      width: 1.5,
      dash: [8, 3, 2, 3],
    });
    pen.fill(circleAt(camera.pixel(point), 3), scene.palette.sound);
  }
}

/** @param {Scene} scene @param {Point} hit @param {string} label @param {number} alpha */
function drawBlocker({ pen, camera, palette, labels }, hit, label, alpha) {
  const at = camera.pixel(hit);
  pen.cross(at, 7, alpha);
  pen.reserve(at);
  if (label) labels.push([label, at, palette.ink]);
}

/** @param {Scene} scene @param {Scene["pairs"][number]} pair */
export function drawLines(scene, { observer, target, tracks, state, isChosen }) {
  const { pen, camera, view } = scene;
  if (!observer.isPlaced || !target.isPlaced) return;
  const alpha = observer.storeysUp && target.storeysUp ? 0.3 : 1;
  const seen = { width: isChosen ? 2.5 : 1.5, alpha };
  if (scene.playback.isTrace && valueAt(tracks.seen, view.tick)) {
    pen.stroke(lineThrough(observer.at, target.at), scene.palette[state], seen);
    const isOpening = tracks === scene.playback.pairs[view.replay.opening.pair];
    const cover = isOpening && valueAt(view.replay.cover, view.tick);
    if (cover) drawBlocker(scene, cover[1], `seen through ${cover[0]}`, alpha);
  }
  const deciding = isChosen && decidingSample(tracks, view.tick);
  if (deciding && !deciding.eye)
    pen.stroke(
      lineThrough(camera.pixel(observer.eye), camera.pixel(deciding.point)),
      scene.palette.soft,
      { dash: [2, 4], alpha: 0.7 },
    );
  // An actor who blocks has its name already.
  const named = new Set(scene.actors.map(({ name }) => name));
  for (const [, samples] of tracks.sights) {
    const [verdict, , eye, lines = []] = valueAt(samples, view.tick) ?? [];
    // Among many, blocked lines would hide the level.
    if (!eye || (verdict !== "sees" && !isChosen && scene.pairs.length > 3)) continue;
    const from = camera.pixel(eye);
    for (const [point, passes, cover, hit] of lines) {
      const line = lineThrough(from, camera.pixel(point));
      if (passes && verdict === "sees") pen.stroke(line, scene.palette[state], seen);
      else pen.stroke(line, scene.palette.soft, { dash: [2, 4], alpha });
      if (cover === null || !hit || verdict === "sees") continue;
      pen.stroke(lineThrough(from, camera.pixel(hit)), scene.palette.ink, { alpha: 0.5 * alpha });
      drawBlocker(scene, hit, isChosen && !named.has(cover) ? cover : "", alpha);
      named.add(cover);
    }
  }
}

/** The body point that decides, where it was sampled. @param {Scene} scene @param {Scene["pairs"][number]} pair */
export function drawDecider(
  { pen, camera, palette, view, labels, cones },
  { observer, target, tracks, state },
) {
  const deciding = decidingSample(tracks, view.tick);
  if (!deciding) return;
  const { name, verdict, point, miss, lines } = deciding;
  const at = camera.pixel(point);
  pen.bodyPoint(at, verdict === "sees", palette[state]);
  const cover = lines.find(([, , by, hit]) => by !== null && !hit)?.[2];
  const why = miss || [verdict.replace("_", " "), cover].filter(Boolean).join(", ");
  // A cone is of this tick, and may have moved on since the sample.
  const age = sampleAgeText(view.replay, tracks, name, view.tick);
  const own = cones.find(
    ({ actor, cone }) => actor.index === observer.index && cone.sight.name === name,
  );
  if (age && own && own.cone.covers(target.feet[0], target.feet[2]) !== (verdict === "sees"))
    labels.push([
      `${verdict === "sees" ? "seen" : "not seen"} when sampled, ${age}`,
      at,
      palette.ink,
    ]);
  // The cross on a blocked line tells enough.
  else if (verdict !== "sees" && (verdict !== "occluded" || cover))
    labels.push([`not seen: ${why}`, at, palette.ink]);
}

/** @param {Scene} scene @param {Scene["pairs"][number]} pair */
export function drawGhost(scene, { observer, target, tracks, state, isChosen }) {
  const known = valueAt(tracks.known, scene.view.tick);
  // A trace tells the last known position only as the state changes.
  if (!known || (scene.playback.isTrace && state === "detected")) return;
  const at = scene.camera.pixel(known[0]);
  const colour = scene.palette[state];
  const ghost = turnedAt(at, 0, diamond, 11);
  scene.pen.fill(ghost, scene.palette.card, 0.6);
  scene.pen.stroke(ghost, colour, { width: 1.5, dash: [4, 2] });
  scene.pen.reserve(at);
  if (valueAt(tracks.seen, scene.view.tick)) return;
  if (observer.isPlaced && (isChosen || scene.pairs.length <= 3))
    scene.pen.stroke(lineThrough(observer.at, at), colour, { dash: [4, 4], alpha: 0.5 });
  if (isChosen) scene.labels.push([`${target.name}, last known`, at, colour]);
}

/** @param {Scene} scene */
export function drawAlerts(scene) {
  const { tick, replay } = scene.view;
  const lingers = Math.ceil(replay.rate * 0.3);
  for (const [sent, arrives, sender, receiver] of scene.playback.world.alerts) {
    if (tick < sent || tick > arrives + lingers) continue;
    const [from, to] = [scene.actors[sender].at, scene.actors[receiver].at];
    const share = 0.1 + 0.8 * Math.min(1, (tick - sent) / (arrives - sent));
    /** @type {Pixel} */
    const at = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
    const alpha = tick > arrives ? 0.35 : 1;
    scene.pen.stroke(lineThrough(from, to), scene.palette.suspicious, {
      width: 1.5,
      dash: [10, 4],
      alpha,
    });
    const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
    scene.pen.fill(
      turnedAt(at, heading, [9, 0, -7, 7, -3, 0, -7, -7]),
      scene.palette.suspicious,
      alpha,
    );
    if (tick <= arrives) scene.labels.push(["alert", at, scene.palette.suspicious]);
  }
}
