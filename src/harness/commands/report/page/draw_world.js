// Draws the actors, and the parts of the level that come and go.
import { footprintOf, sectionOf } from "./backdrop.js";
import { clamp } from "./dom.js";
import { normalOf } from "./level.js";
import { circleAt, diamond, lineThrough, turnedAt } from "./pen.js";
import { recent, secondsText, stateSigns } from "./recording.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** @param {Scene} scene */
export function drawVolumes(scene) {
  const { pen, palette, camera } = scene;
  // A door that muffles is drawn as a door.
  const isDoor = (/** @type {Volume} */ { name }) => scene.doors.some((door) => door.name === name);
  for (const volume of scene.surroundings.volumes.filter(
    (one) => scene.isOnStorey(one) && !isDoor(one),
  )) {
    const { name, kind, factor, density, min, max } = volume;
    const isBright = kind === "light" && (factor ?? 0) > 0.5;
    const colour = {
      light: isBright ? palette.suspicious : palette.wall,
      smoke: palette.soft,
      hiding: palette.navmesh,
      muffle: palette.door,
    }[kind];
    pen.fill(
      footprintOf(volume, camera),
      colour,
      kind === "smoke" && density === null ? 0.35 : 0.14,
    );
    pen.stroke(footprintOf(volume, camera), colour, { dash: [8, 3], alpha: 0.8 });
    if (!scene.hasRoomForNames) continue;
    const top = camera.pixel([(min[0] + max[0]) / 2, 0, min[2]]);
    // Of one that runs off the top of the map, the name stays in sight.
    if (camera.top(max[2]) > 30) top[1] = Math.max(top[1], 10);
    scene.labels.push([
      `${name}: ${kind} ${density === null ? (factor ?? "") : `${density}/m`}`.trim(),
      [top[0], top[1] - 9],
      palette.soft,
    ]);
  }
}

/** What a solid covers from above. @param {import("./level.js").Solid} solid @param {Scene["camera"]} camera */
function shadowOf({ triangles }, camera) {
  const path = new Path2D();
  for (let at = 0; at < triangles.length; at += 9) {
    const corners = [0, 3, 6].map((corner) =>
      camera.pixel(triangles.subarray(at + corner, at + corner + 3)),
    );
    if (normalOf(triangles, at)[1] > 0) path.addPath(lineThrough(...corners, corners[0]));
  }
  return path;
}

/** @param {Scene} scene */
export function drawDoors(scene) {
  const { pen, camera, palette } = scene;
  for (const door of scene.doors) {
    const { min, max, isPresent } = door;
    const middle = min.map((low, axis) => (low + max[axis]) / 2);
    const cut = scene.view.storey?.cutAt(middle[0], middle[2]) ?? Infinity;
    const section = sectionOf(door, () => clamp(cut, min[1], max[1] - 1), camera);
    const alpha = scene.isOnStorey(door) ? 1 : 0.25;
    // One that is low, such as a lift, is a floor; and so it must not hide what stands on it.
    if (isPresent)
      pen.fill(shadowOf(door, camera), palette.door, alpha * (max[1] > cut ? 0.8 : 0.3));
    pen.stroke(section, palette.door, isPresent ? { width: 2.5, alpha } : { dash: [3, 4], alpha });
    if (alpha === 1 && scene.hasRoomForNames)
      scene.labels.push([
        isPresent ? door.name : `${door.name} · ${door.goneWord}`,
        camera.pixel(middle),
        palette.door,
      ]);
  }
}

/** Off-mesh links, as arcs with an arrowhead at each end that may be walked to. @param {Scene} scene */
export function drawLinks({ pen, camera, palette, view, labels, hasRoomForNames }) {
  for (const { name, from, to, oneWay } of view.level.navmesh.links) {
    const alpha = view.storeysUp(from[1]) && view.storeysUp(to[1]) ? 0.25 : 1;
    const [a, b] = [camera.pixel(from), camera.pixel(to)];
    /** @type {import("./pen.js").Pixel} */
    const bend = [(a[0] + b[0]) / 2 + (b[1] - a[1]) / 4, (a[1] + b[1]) / 2 - (b[0] - a[0]) / 4];
    const arc = lineThrough(a);
    arc.quadraticCurveTo(...bend, ...b);
    pen.stroke(arc, palette.navmesh, { width: 2, alpha });
    for (const end of oneWay ? [b] : [a, b]) {
      const heading = Math.atan2(end[1] - bend[1], end[0] - bend[0]);
      pen.fill(turnedAt(end, heading, [2, 0, -8, 5, -8, -5]), palette.navmesh, alpha);
    }
    if (name && alpha === 1 && hasRoomForNames) labels.push([name, bend, palette.navmesh]);
  }
}

/** Where an NPC is going, or could not get to. @param {Scene} scene @param {Scene["actors"][number]} actor */
function drawGoal(
  { pen, camera, palette, labels, actors, chosen },
  { travel, at, index, name, stuck },
) {
  if (!travel) return;
  const [status, , goal] = travel;
  const fails = status === "blocked" || stuck;
  if (!fails && (status !== "started" || (actors.length > 4 && index !== chosen))) return;
  const colour = fails ? palette.detected : palette.accent;
  pen.stroke(lineThrough(at, camera.pixel(goal)), colour, { dash: [1, 4], width: 1.5 });
  pen.stroke(circleAt(camera.pixel(goal), 4), colour, { width: 2 });
  if (stuck) pen.cross(camera.pixel(stuck[0]), 7);
  if (fails) labels.push([`${name} ${stuck ? "is stuck" : "finds no way"}`, at, colour]);
}

/** @param {Scene} scene */
export function drawPaths(scene) {
  for (const actor of scene.actors) {
    const { tracks, storeysUp, recorded } = actor;
    if (recorded === null) continue;
    drawGoal(scene, actor);
    const poses = recent(tracks.pose, scene.view.tick, 8 * scene.view.replay.rate);
    const path = new Path2D();
    for (const [, pose] of poses) path.lineTo(...scene.camera.pixel(pose));
    scene.pen.stroke(path, scene.palette.ink, { width: 3, alpha: storeysUp ? 0.07 : 0.16 });
  }
}

/** @param {Scene} scene @param {Scene["actors"][number]} actor */
export function drawActor(scene, actor) {
  const { at, facing, gaze, kind, state, storeysUp, words, presence, recorded } = actor;
  const { pen, palette } = scene;
  const alpha = storeysUp ? 0.5 : 1;
  const colour = kind === "observer" ? palette[state] : palette.ink;
  const size = scene.camera.scale > 0.012 || scene.actors.length <= 4 ? 1 : 0.75;
  const body =
    kind === "observer"
      ? circleAt(at, 9 * size)
      : turnedAt(at, kind === "object" ? Math.PI / 4 : 0, diamond, 10 * size);
  pen.reserve(at, 20);
  if (presence || recorded) {
    pen.fill(body, palette.card, alpha);
    pen.stroke(body, palette.soft, {
      width: 1.5,
      dash: presence === "absent" || recorded ? [2, 3] : [],
      alpha,
    });
    return;
  }
  const eye = scene.camera.pixel(actor.eye);
  if (kind === "observer" && Math.hypot(eye[0] - at[0], eye[1] - at[1]) > 1) {
    pen.stroke(lineThrough(at, eye), colour, { width: 3, alpha });
    pen.fill(circleAt(eye, 4), colour, alpha);
  }
  pen.stroke(body, palette.card, { width: 4, alpha });
  if (kind !== "object")
    pen.fill(turnedAt(at, facing, [16, 0, 10.5, 4, 10.5, -4], size), colour, alpha);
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

/** The lanes whose words stand beside an actor's name. */
const spokenLanes = ["presence", "stance", "mode", "action"];

/** @param {Scene} scene @param {Scene["actors"][number]} actor @param {boolean} isBrief */
export function drawName(
  { pen, palette, view },
  { name, at, storeysUp, words, recorded },
  isBrief,
) {
  const mark = ["▼ ", "", "▲ "][Math.sign(storeysUp) + 1];
  const doing = words
    .filter(([lane]) => !isBrief && spokenLanes.includes(lane))
    .map(([, word]) => word);
  const when = recorded ? `, at ${secondsText(view.replay, recorded.tick)} s` : "";
  const colour = storeysUp || recorded ? palette.soft : palette.ink;
  pen.label([mark + name + when, ...doing].join(" · "), at, colour, "600 12px");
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
    const { at, isPlaced } = scene.actors[victim];
    if (!isPlaced) continue;
    if (attacker !== null && scene.actors[attacker].isPlaced)
      pen.stroke(lineThrough(scene.actors[attacker].at, at), palette.detected, {
        width: 6,
        alpha: 0.35,
      });
    pen.stroke(turnedAt(at, 0, star), palette.detected, { width: 2 });
    scene.labels.push([label, at, palette.detected]);
  }
}
