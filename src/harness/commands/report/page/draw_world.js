// Draws the actors, and the parts of the level that come and go.
import { footprintOf, sectionOf } from "./backdrop.js";
import { cutHeight } from "./level.js";
import { circleAt, diamond, lineThrough, turnedAt } from "./pen.js";
import { chunk, recent, stateSigns, valueAt } from "./recording.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** @param {Scene} scene */
export function drawVolumes(scene) {
  const { pen, palette, camera } = scene;
  /** @type {Volume[]} */
  const volumes = chunk(valueAt(scene.playback.world.volumes, scene.view.tick) ?? 0);
  for (const volume of volumes.filter((one) => scene.isOnStorey(one))) {
    const { name, kind, factor, min, max } = volume;
    const isBright = kind === "light" && (factor ?? 0) > 0.5;
    const colour = {
      light: isBright ? palette.suspicious : palette.wall,
      smoke: palette.soft,
      hiding: palette.navmesh,
      muffle: palette.door,
    }[kind];
    pen.fill(footprintOf(volume, camera), colour, 0.16);
    pen.stroke(footprintOf(volume, camera), colour, { dash: [8, 3], alpha: 0.8 });
    const top = camera.pixel([(min[0] + max[0]) / 2, 0, min[2]]);
    scene.labels.push([
      `${name}: ${kind} ${factor ?? ""}`.trim(),
      [top[0], top[1] - 9],
      palette.soft,
    ]);
  }
}

/** @param {Scene} scene */
export function drawDoors(scene) {
  const { level, storey, tick } = scene.view;
  level.doors.forEach((door, index) => {
    const height = Math.max(
      door.min[1],
      Math.min(door.max[1] - 1, (storey ?? Infinity) + cutHeight),
    );
    const path = door.isBox
      ? footprintOf(door, scene.camera)
      : sectionOf(door, height, scene.camera);
    const alpha = scene.isOnStorey(door) ? 1 : 0.25;
    const isPresent = valueAt(scene.playback.world.doors[index], tick);
    if (isPresent) scene.pen.fill(path, scene.palette.door, alpha);
    scene.pen.stroke(
      path,
      scene.palette.door,
      isPresent ? { width: 3, alpha } : { dash: [3, 4], alpha },
    );
    const middle = scene.camera.pixel(door.min.map((low, axis) => (low + door.max[axis]) / 2));
    if (!isPresent && alpha === 1)
      scene.labels.push([`${door.name} · absent`, middle, scene.palette.door]);
  });
}

/** @param {Scene} scene */
export function drawPaths(scene) {
  for (const { tracks, storeysUp, at, goal } of scene.actors) {
    if (goal) {
      scene.pen.stroke(lineThrough(at, scene.camera.pixel(goal)), scene.palette.accent, {
        dash: [1, 4],
        width: 1.5,
      });
      scene.pen.stroke(circleAt(scene.camera.pixel(goal), 4), scene.palette.accent, { width: 2 });
    }
    const poses = recent(tracks.pose, scene.view.tick, 8 * scene.view.replay.rate);
    const path = new Path2D();
    for (const [, pose] of poses) path.lineTo(...scene.camera.pixel(pose));
    scene.pen.stroke(path, scene.palette.ink, { width: 3, alpha: storeysUp ? 0.07 : 0.16 });
  }
}

/** @param {Scene} scene @param {Scene["actors"][number]} actor */
export function drawActor(scene, { at, facing, gaze, kind, state, storeysUp, words, presence }) {
  const { pen, palette } = scene;
  const alpha = storeysUp ? 0.5 : 1;
  const colour = kind === "observer" ? palette[state] : palette.ink;
  const body =
    kind === "observer"
      ? circleAt(at, 9)
      : turnedAt(at, kind === "object" ? Math.PI / 4 : 0, diamond, 8);
  pen.reserve(at, 20);
  if (presence) {
    pen.fill(body, palette.card, alpha);
    pen.stroke(body, palette.soft, {
      width: 1.5,
      dash: presence === "absent" ? [2, 3] : [],
      alpha,
    });
    return;
  }
  pen.stroke(body, palette.card, { width: 4, alpha });
  if (kind !== "object") pen.fill(turnedAt(at, facing, [16, 0, 10.5, 4, 10.5, -4]), colour, alpha);
  if (gaze !== facing) pen.stroke(turnedAt(at, gaze, [9, 0, 20, 0]), colour, { width: 2, alpha });
  if (words.some(([lane]) => lane === "alert"))
    pen.stroke(circleAt(at, 14), palette.suspicious, { width: 2.5, dash: [5, 3], alpha });
  pen.fill(body, colour, alpha);
  pen.text(
    stateSigns[state],
    [at[0], at[1] + (state === "lost" ? -3 : 1)],
    palette.card,
    "700 13px",
  );
}

/** @param {Scene} scene */
export function drawHits(scene) {
  const { pen, palette, view } = scene;
  const star = [...Array(16).keys()].flatMap((point) => {
    const [radius, angle] = [point % 2 === 0 ? 19 : 12, (point * Math.PI) / 8];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  for (const [, attacker, victim, label] of recent(
    scene.playback.behavior.hits,
    view.tick,
    Math.ceil(view.replay.rate * 0.4),
  )) {
    const { at } = scene.actors[victim];
    if (attacker !== null)
      pen.stroke(lineThrough(scene.actors[attacker].at, at), palette.detected, {
        width: 6,
        alpha: 0.35,
      });
    pen.stroke(turnedAt(at, 0, star), palette.detected, { width: 2 });
    scene.labels.push([label, at, palette.detected]);
  }
}
