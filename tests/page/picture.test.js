// What the map draws, held against the simulator's verdicts.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  colourAt,
  labels,
  open,
  page,
  screenAt,
  sightline,
  texts,
  toldAt,
  write,
} from "./reader.js";

/** A floor, a wall, low cover, a pane, a beam, smoke, a locker, and a gate that shuts. */
const yard = `
level:
  navmesh: {}
  boxes:
    floor: {min: [-12, -0.2, -12], max: [12, 0, 12]}
    wall: {min: [3, 0, 1], max: [3.3, 3, 4]}
    crate: {min: [3, 0, -3], max: [4, 1.2, -1.5]}
    pane: {min: [-2, 0, 3], max: [1, 3, 3.1], layer: glass}
    beam: {min: [-1, 1.6, -3.3], max: [2, 3, -3]}
    gate: {min: [-3.2, 0, -1], max: [-3, 3, 1], present: [[2s, never]]}
  volumes:
    fog: {kind: smoke, min: [-4, 0, -4], max: [-3, 1.4, -2], reveal: 5}
    locker: {kind: hiding, min: [5.5, 0, -0.7], max: [7.5, 2, 0.7]}
`;

/** The thief circles the guard, and ever wider. @param {string} sights */
const spiral = (sights, level = yard, more = "") => `
policy:
  archetypes:
    guard: {sight: ${sights}}
duration: 4s
golden: none
${level}
actors:
  guard: {archetype: guard, at: [0.1, 0.05], pitch: -10, facing: 7}
  thief:
    body: {points: [1.7, 1, 0.3], stances: {crouch: {eye: 0.9, points: [0.9, 0.3]}}}
    at: [1.4, 0]
    path:
${Array.from({ length: 80 }, (_, step) => {
  const [angle, radius] = [(step + 1) * 0.47, 1.4 + (step + 1) / 11];
  const at = [Math.cos(angle), Math.sin(angle)].map((share) => (share * radius).toFixed(2));
  return `      - {t: ${((step + 1) / 20).toFixed(2)}s, at: [${at}]}`;
}).join("\n")}
${more}
script: [{t: 2.5s, actor: thief, stance: crouch}]
expect: [{observer: guard, target: thief, t: 0s, visible: true}]
`;

const shapes = `{
      round: {range: 7, fov: 130, min_range: 1},
      flat: {range: 20, fov: 250, vertical_fov: 24, ignores: [glass]},
      all: {range: 20, fov: 360},
      most: {range: 20, fov: 360, min_points: 2},
      apex: {range: 8, fov: 70, apex_behind: 3, range_from: apex, los: none},
      narrowing: {range: 9, fov: 300, fov_by_distance: [{distance: 3, factor: 1}, {distance: 7, factor: 0.2}]},
      nose: {range: 8, fov: 360, los: navmesh}}`;

/** @param {string} sight @param {string} thief */
const duel = (sight, thief, level = "") => `
policy: {archetypes: {guard: {sight: {main: {${sight}}}}}}
duration: 1s
golden: none
${level}
actors: {guard: {archetype: guard, at: [0, 0]}, thief: {${thief}}}
expect: [{t: 1s, visible: false}]
`;

/** @param {number} x @param {number} y @param {number} width */
const slab = (x, y, width) =>
  `v ${x} ${y} 0\nv ${x} ${y} 6\nv ${x + width} ${y} 6\nv ${x + width} ${y} 0\nf -4 -3 -2 -1\n`;

/** A door swings, a turned box stands, leaves thin out, a friend is in the way, and the guard leans. */
const lively = spiral(
  "{main: {range: 20, fov: 360, blocked_by: [friendly]}}",
  `level:
  boxes:
    door: {min: [2, 0, -1.5], max: [2.1, 3, 1.5], hinge: [2, -1.5], path: [{t: 4s, turn: -120}]}
    slant: {min: [-4, 0, 2], max: [-1, 3, 2.2], turn: 35}
  volumes:
    hedge: {kind: smoke, min: [-9, 0, -9], max: [-1.5, 3, -0.5], density: 0.4}
    thicket: {kind: smoke, min: [-0.6, 0, -0.6], max: [0.9, 3, 0.9], see_out: true}`,
  "  friend: {team: npc, body: {eye: 2, radius: 0.7}, at: [1, 2.2]}",
).replace("facing: 7", "facing: 7, stance: lean, body: {stances: {lean: {eye: [0, 1.6, 0.45]}}}");

/** A noise behind a wall draws a guard. @param {string} level */
const lured = (level, expected = "{stuck: false}") => `
policy:
  archetypes:
    guard: {hearing: {range: 30}, memory: {suspicious: 9s}, behavior: {graph: listen, movement: {speed: 2}}}
  behavior: {graphs: {listen: {start: go, modes: {go: {tasks: {do: investigate}}}}}}
duration: 4s
golden: none
behavior: {}
level: ${level}
actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [7, 0]}}
noises: [{t: 0s, source: thief}]
expect: [${expected}]
`;

const scenarios = {
  "lively.yaml": lively,
  "stuck.yaml": lured("{boxes: {fence: {min: [3, 0, -4], max: [3.2, 3, 4]}}}", "{stuck: true}"),
  "opens.yaml": lured(`
  navmesh: {}
  boxes:
    floor: {min: [-2, -1, -2], max: [9, 0, 2]}
    ledge: {min: [-2, -1, 4], max: [9, 0, 8]}
    door: {min: [3, 0, -2], max: [3.2, 3, 2], npcs_open: {shuts_after: 5s}}
  links: {leap: {from: [0, 0, 1], to: [0, 0, 5]}}`),
  "fallen.yaml": `
policy: {archetypes: {guard: {sight: {main: {range: 10, fov: 90}}, notices_disabled: [friendly]}}}
duration: 2s
golden: none
actors: {guard: {archetype: guard, at: [0, 0]}, mate: {team: npc, at: [5, 0], disabled: [[1s, never]]}}
expect: [{t: 2s, visible: true}]`,
  "shapes.yaml": spiral(shapes),
  "wall.yaml": duel(
    "range: 10, fov: 90",
    "at: [6, 0]",
    "level: {boxes: {wall: {min: [3, 0, -1], max: [3.2, 3, 1]}}}",
  ),
  "low.yaml": duel(
    "range: 10, fov: 90, vertical_fov: 40",
    "at: [6, 0], body: {points: [0.2]}, path: [{t: 0.5s, at: [1.5, 0], jump: true}]",
  ),
  "held.yaml": duel(
    "range: 10, fov: 90, interval: 0.5s",
    "at: [6, 0]",
    "level: {boxes: {gate: {min: [3, 0, -1], max: [3.2, 3, 1], present: [[0.1s, never]]}}}",
  ),
  "nearest.yaml": duel("range: 10, fov: 20}, wide: {range: 10, fov: 80", "at: [5, 5]"),
  "still.yaml": duel("range: 10, fov: 90, min_speed: 1", "at: [6, 0]"),
};
write({ ...scenarios, "islands.obj": slab(0, 1.25, 8) + slab(10, 1.25, 5) });
sightline(0, "report", ...Object.keys(scenarios), "--fps", "30", "-o", "report.html");
sightline(0, "report", "islands.obj", "-o", "mesh.html");

/**
 * On each tick, the sights that see the thief, and those whose cones the pointer finds him in.
 * @param {string} run
 */
async function verdictsAndCones(run) {
  await open(run);
  await page.keyboard.press("9");
  const [origin, far] = [await screenAt(0, 0), await screenAt(1, 0)];
  return page.evaluate(
    ([title, left, top, metre]) => {
      /** @type {Report} */
      const { runs } = JSON.parse(document.getElementById("report")?.textContent ?? "");
      const { playbacks, actors, pairs, last } = /** @type {Replay} */ (
        runs.filter((one) => one.title === title)[0].replay
      );
      const thief = actors.findIndex(({ name }) => name === "thief");
      const pair = playbacks[0].pairs?.[pairs.findIndex(([, target]) => target === thief)];
      const scrubber = /** @type {HTMLInputElement} */ (document.getElementById("scrubber"));
      /** @template Value @param {Track<Value> | undefined} track @param {number} tick */
      const at = (track, tick) => track?.findLast(([from]) => from <= tick)?.[1];
      return Array.from({ length: last + 1 }, (_, tick) => {
        scrubber.value = String(tick);
        scrubber.dispatchEvent(new Event("input"));
        const [x = 0, , z = 0] = at(playbacks[0].world?.actors[thief].pose, tick) ?? [];
        const [clientX, clientY] = [left + (x / 1000) * metre, top + (z / 1000) * metre];
        document
          .querySelector("#maps canvas")
          ?.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, bubbles: true }));
        const told = document.getElementById("pointer")?.textContent ?? "";
        return (pair?.sights ?? []).map(([sight, samples]) => ({
          tick,
          sight,
          verdict: at(samples, tick)?.[0],
          isInCone: told.includes(`guard (${sight})`),
        }));
      }).flat();
    },
    /** @type {[string, number, number, number]} */ ([run, origin.x, origin.y, far.x - origin.x]),
  );
}

/** @param {string} run @param {string[]} verdicts That must each come up. */
async function assertConesAgree(run, verdicts) {
  const samples = await verdictsAndCones(run);
  assert.deepEqual([...new Set(samples.map(({ verdict }) => verdict))].sort(), verdicts);
  assert.deepEqual(
    samples.filter(({ verdict, isInCone }) => (verdict === "sees") !== isInCone),
    [],
  );
}

test("a target stands in a cone just when that sight sees it", async () => {
  await assertConesAgree("shapes.yaml", ["angle", "hidden", "occluded", "range", "sees", "smoke"]);
});

test("so it does among things that move, thin smoke and bodies, and from an eye that leans", async () => {
  await assertConesAgree("lively.yaml", ["occluded", "sees", "smoke"]);
  await page.keyboard.press("0");
  assert.ok((await labels())[0].includes("hedge: smoke 0.4/m"));
});

test("a stuck NPC, a door that an NPC opens, a link and a fallen ally are told", async () => {
  const told = async (/** @type {string} */ run, /** @type {number} */ tick) => {
    await open(run, `&tick=${tick}`);
    return (await labels())[0].join("\n");
  };
  assert.match(await told("stuck.yaml", 70), /^guard is stuck$/m);
  assert.match(await page.innerText("#now"), /stuck\s.*'fence'/);
  assert.match(await told("opens.yaml", 0), /^(?=[^]*^leap$)[^]*^door$/m);
  assert.match(await told("opens.yaml", 70), /^door · open$/m);
  assert.match(await told("fallen.yaml", 30), /^mate · disabled$/m);
  assert.match(await page.innerText("#now"), /guard → mate[^]*sight main\s+sees/);
});

test("a cone is filled up to a wall, and not in its shadow", async () => {
  await open("wall.yaml");
  const outside = await colourAt(1.3, 2.3);
  assert.notDeepEqual(await colourAt(2.3, 0.6), outside);
  assert.notDeepEqual(await colourAt(7.3, -3.3), outside);
  assert.deepEqual(await colourAt(7.3, -1.3), outside);
});

test("a miss shows the angle that failed, and the point that decides", async () => {
  // 1.5 m ahead, and 1.5 m below the eye.
  await open("low.yaml", "&tick=10");
  const miss = "45.000° down, limit 20.000°";
  assert.ok((await page.innerText("#now")).includes(miss));
  assert.ok((await labels())[0].includes(`not seen: ${miss}`));
  assert.ok((await texts("#events small")).includes(`why: angle, distance 2.121 m, ${miss}`));
  assert.equal(await page.isVisible("#profile"), true);
  assert.doesNotMatch(await toldAt(4, 0), /in view/);
  assert.match(await toldAt(4.3, 0), /in view of guard/);
});

test("of sights that miss, the map tells the nearest", async () => {
  await open("nearest.yaml");
  assert.ok((await labels())[0].includes("not seen: 45.000°, limit 40.000°"));
});

test("a verdict that is held after its cone has gone tells its age", async () => {
  await open("held.yaml", "&tick=6");
  assert.ok((await labels())[0].includes("seen when sampled, 0.300 s ago"));
});

test("a sight that cannot see a still target has no filled cone", async () => {
  await open("still.yaml");
  assert.deepEqual(await colourAt(4.3, 1.3), await colourAt(1.3, 2.3));
  assert.ok((await labels())[0].includes("not seen: still"));
});

test("a bare mesh shows its islands, and a click copies the floor's coordinates", async () => {
  await open("", "", "mesh.html");
  assert.equal(await page.isVisible("#timeline"), false);
  assert.notDeepEqual(await colourAt(3.3, 3.3), await colourAt(12.3, 3.3));
  assert.match(await toldAt(12, 3), /island 2/);
  assert.match(await toldAt(9, 3), /no floor/);
  const { x, y } = await screenAt(4, 2);
  await page.mouse.click(x, y);
  await page.locator("#pointer", { hasText: /island 1\s*copied/ }).waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, await page.innerText("#pointer code"));
  assert.deepEqual(
    JSON.parse(copied).map((/** @type {number} */ length) => Math.round(length * 4) / 4),
    [4, 1.25, 2],
  );
});
