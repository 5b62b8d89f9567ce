// Plays Sightline's jobs in a game, and writes its traces.
import { readFileSync, writeFileSync } from "node:fs";
import { float } from "./vector.js";
import { World } from "./world.js";

const UNSUPPORTED = "navmesh head stances volumes clues presence forgetting sides".split(" ");

/** Returns a function that gives the entries whose time has come, once each.
 * @template {{t: number}} T @param {T[]} entries */
function schedule(entries) {
  let next = 0;
  return (/** @type {number} */ t) => {
    const first = next;
    while (next < entries.length && entries[next].t <= t) next++;
    return entries.slice(first, next);
  };
}

/** Returns a function that writes how each NPC's view of each target has changed.
 * @param {World} world @param {(event: {event: string} & Record<string, unknown>) => unknown} write */
function watch(world, write) {
  const pairs = world.actors.flatMap(({ npc, team }, observer) =>
    world.actors.flatMap((other, target) =>
      npc && other.team !== team
        ? [{ observer, target, visible: false, state: npc.state(other) }]
        : [],
    ),
  );
  return () => {
    for (const pair of pairs) {
      const [{ npc, name }, target] = [world.actors[pair.observer], world.actors[pair.target]];
      if (!npc) continue;
      const [visible, to] = [npc.sees(target), npc.state(target)];
      if (visible === pair.visible && to === pair.state) continue;
      const who = { observer: name, target: target.name };
      if (visible !== pair.visible) write({ event: "sight", ...who, visible });
      if (to !== pair.state) write({ event: "state", ...who, to, cause: npc.cause(target) });
      Object.assign(pair, { visible, state: to });
    }
  };
}

/** @param {Game} game @param {Job} job */
export function trace(game, job) {
  if ((job.space ?? "sightline") !== game.space)
    throw new Error(`this game needs "space: ${game.space}"; start it from its own folder`);
  const { reports, supports } = game;
  const world = new World(game, job);
  /** @type {Record<string, any>[]} */
  const lines = [
    { format: "sightline-game-trace", version: 1, reports, supports, unsupported: UNSUPPORTED },
  ];
  /** @type {Parameters<typeof watch>[1]} */
  const write = (line) => reports.includes(line.event) && lines.push({ t: world.time, ...line });
  const report = watch(world, write);
  const [doors, changes] = [schedule(job.doors), schedule(job.changes)];
  const [noises, damage] = [schedule(job.noises), schedule(job.damage)];
  for (const { t, poses } of job.frames) {
    const frameTime = float(t - world.time);
    world.time = t;
    world.move(poses);
    for (const { object, present } of doors(t)) world.level.objects[object].present = present;
    for (const { change, actor } of changes(t)) {
      if (change === "save_load") world.saveAndLoad();
      if (change === "respawn") world.respawn(actor);
    }
    for (const { npc } of world.actors) npc?.update(frameTime);
    // After the update, so that the frame before a noise is not taken off the timer that it starts.
    for (const noise of noises(t)) {
      if (noise.source === null) continue;
      const source = world.actors[noise.source];
      const at = noise.at ?? source.feet;
      for (const { npc, name, team } of world.actors)
        if (team !== source.team && npc?.hear(source, at, noise.loudness))
          write({ event: "heard", observer: name, target: source.name, at });
    }
    for (const { source, victim } of damage(t))
      if (source !== null && world.actors[source].team !== world.actors[victim].team)
        world.actors[victim].npc?.hurt(world.actors[source]);
    report();
  }
  lines.push({ event: "end", t: world.time });
  return lines;
}

/** @param {Game} game @param {string[]} files Either {jobs}, or {job} and {trace}. */
export function play(game, files) {
  const entries =
    files.length === 2
      ? [{ job: files[0], trace: files[1] }]
      : readFileSync(files[0], "utf8")
          .split("\n")
          .filter((line) => line.trim())
          .map((line) => JSON.parse(line));
  for (const entry of entries) {
    const lines = trace(game, JSON.parse(readFileSync(entry.job, "utf8")));
    writeFileSync(entry.trace, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  }
}
