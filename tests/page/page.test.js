// The page's list, keys, links and panels.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  colourAt,
  complaints,
  labels,
  open,
  page,
  press,
  sightline,
  texts,
  tick,
  write,
} from "./reader.js";

const markup = '</script><!--<img src=x onerror="alert(1)"> & <b>';

/** The thief is in view from 1 s until `leaves`. @param {string} leaves */
const glimpse = (leaves, thief = "thief") => `
policy: {archetypes: {guard: {sight: {main: {range: 10, fov: 90}}}}}
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0]}
  ${thief}:
    at: [-5, 0]
    path: [{t: 1s, at: [5, 0], jump: true}, {t: ${leaves}, at: [-5, 0], jump: true}]
`;

/** The guard walks 6 m, and back. */
const patrol = (speed = 1, detail = "events") => `
policy:
  archetypes:
    guard: {sight: {main: {range: 10, fov: 90}}, behavior: {graph: round, movement: {speed: ${speed}}}}
  behavior: {graphs: {round: {start: walk, modes: {walk: {tasks: {do: patrol, pause: 1s}}}}}}
duration: 8s
golden: ${detail}
behavior: {}
actors:
  guard: {archetype: guard, at: [0, 0], behavior: {patrol: [[6, 0], [0, 0]]}}
  thief: {at: [3, 30]}
`;

/** Nine guards on two storeys, each of whom sees the thief pass. */
const mission = `space: unreal
policy: {archetypes: {guard: {sight: {main: {range: 300, fov: 90}}}}}
duration: 10s
golden: none
level:
  boxes:
    ground: {min: [-200, -200, -20], max: [600, 3700, 0]}
    deck: {min: [-200, 3000, 380], max: [600, 3700, 400]}
actors:
${[0, 1, 2, 3, 4, 5, 6, 7].map((at) => `  g${at}: {archetype: guard, at: [0, ${at * 400}]}`).join("\n")}
  lookout: {archetype: guard, at: [0, 3200, 400]}
  thief: {at: [200, -400], path: [{t: 8s, at: [200, 2800]}, {t: 9s, at: [200, 3200, 400], jump: true}]}
expect: [{observer: g5, never: detected}, {observer: g2, never: detected}]
`;

const files = {
  "a.yaml": `${glimpse("2s")}expect: [{during: [1s, 1.5s], state: detected}]`,
  "drifts.yaml": `${glimpse("1.96s")}loop: {poses: frame, fps: [10]}`,
  "markup&.yaml": `${glimpse("2s", `'${markup}'`)}description: '${markup}'`,
  "moved.yaml": glimpse("2s"),
  "storeys.yaml": `${glimpse("2s")}level: {mesh: upper.obj, boxes: {wall: {min: [2, 0, -1], max: [3, 3, 1]}}}`,
  "upper.obj":
    "v -9 4 -9\nv -9 4 9\nv 9 4 9\nv 9 4 -9\nf 1 2 3 4\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 5 6 7 8\n",
};
write(files);
write({
  "events.yaml": patrol(),
  "full.yaml": patrol(1, "full"),
  "states.yaml": patrol(1, "states"),
});
sightline(0, "test", ".", "--update", "--fps", "30");
write({
  "moved.yaml": `${glimpse("2.5s")}expect: [{t: 2.2s, state: lost}]`,
  "unread.yaml": "duration: [",
  "events.yaml": patrol(2),
  "full.yaml": patrol(2, "full"),
  "states.yaml": patrol(2, "states"),
  "mission.yaml": mission,
});
sightline(2, "report", ...Object.keys(files).slice(0, -1), "unread.yaml", "-o", "report.html");
sightline(
  1,
  "report",
  "events.yaml",
  "full.yaml",
  "states.yaml",
  "mission.yaml",
  "--fps",
  "30",
  "-o",
  "more.html",
);

// The game sees the thief 0.02 s late, which is less than a tick.
const sighting = { event: "sight", observer: "guard", target: "thief" };
const played = [
  { format: "sightline-game-trace", version: 1, reports: ["sight"] },
  { t: 1.02, ...sighting, visible: true },
  { t: 2, ...sighting, visible: false },
  { event: "end", t: 3 },
];
write({
  "played.jsonl": played.map((line) => `${JSON.stringify(line)}\n`).join(""),
  "late.yaml": `${glimpse("2s")}golden: none\nexpect: [{t: 1s, visible: true}]`,
  "game.sh": 'cp played.jsonl "$2"',
});
sightline(
  1,
  "report",
  "late.yaml",
  "--fps",
  "50",
  "--game",
  "sh game.sh {job} {trace}",
  "-o",
  "game.html",
);

test("the worst runs come first, and one that cannot be read says why", async () => {
  await open();
  assert.deepEqual(await texts("#runs a"), [
    "✗unread ",
    "✗moved ",
    "✓a ",
    "✓drifts ",
    "✓markup& ",
    "✓storeys ",
  ]);
  assert.match(await page.innerText("#problems"), /unread.yaml:1/);
  assert.equal(await page.isVisible("#replay"), false);
  await page.fill("#filter", "STOR");
  assert.deepEqual(await texts("#runs a:visible"), ["✓storeys "]);
});

test("a failure opens beside its golden, at the first difference", async () => {
  await open("moved.yaml");
  assert.equal(await tick(), 40);
  assert.deepEqual(
    (await texts("figcaption")).map((caption) => caption.split(" ")[0]),
    ["golden", "actual"],
  );
  assert.deepEqual(await texts("#now .badge"), ["… lost", "! detected"]);
  assert.deepEqual(await texts(".expected .bad:not(.extent)"), ["✗ state: lost"]);
  assert.match((await page.textContent("#problems .whole")) ?? "", /inside the range/);
});

test("a game that is late by less than a tick differs from the reference", async () => {
  await open("", "", "game.html");
  assert.deepEqual(
    (await texts("figcaption")).map((caption) => caption.split(" ")[0]),
    ["reference", "game"],
  );
  assert.match(await page.innerText("#now"), /seen\s+no/);
  assert.deepEqual(await texts(".lane.continued .expected .bad:not(.extent)"), ["✗ visible: true"]);
  assert.deepEqual(await texts(".lane:not(.continued) .expected .bad"), []);
  await press("n");
  assert.match(await page.innerText("#clock"), /1\.020 s/);
  assert.match(await page.innerText("#now"), /seen\s+yes/);
  await press("ArrowRight");
  assert.equal(await tick(), 21);
});

test("choosing a rate goes to where it differs", async () => {
  await open("drifts.yaml");
  await page.selectOption("#beside", "fps 10");
  // The frame at 1 s runs tick 19 too.
  assert.equal(await tick(), 19);
  assert.deepEqual(await texts("#now .badge"), ["unknown", "! detected"]);
});

test("the keyboard steps, plays and changes run", async () => {
  await open("a.yaml");
  assert.deepEqual(await texts(".states span"), ["unknown", "! detected", "… lost"]);
  await press("Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  assert.equal(await tick(), 21);
  await press("n");
  assert.equal(await tick(), 40);
  assert.match(await page.innerText("#now"), /last known\s+\[5,\s0,\s0\] by sight/);
  await press("End", "ArrowLeft", "ArrowLeft");
  await page.waitForURL(/tick=58/);
  await press("Space");
  await page.waitForURL(/tick=60/);
  assert.equal(await page.innerText("#play"), "Play");
  await press("?");
  assert.equal(await page.isVisible("#help"), true);
  await press("Enter");
  await page.locator("#help").waitFor({ state: "hidden" });
  await press("j");
  await page.locator("#title", { hasText: "drifts.yaml" }).waitFor();
});

test("a link holds the run, the tick and the playbacks", async () => {
  await open("drifts.yaml", "&tick=30");
  await page.check("#golden");
  await press("ArrowRight");
  await page.waitForURL(/tick=31/);
  await page.reload();
  assert.deepEqual(
    [await page.innerText("#title"), await tick(), await page.locator("#maps canvas").count()],
    ["drifts.yaml", 31, 2],
  );
  await open("a.yaml", "&tick=61");
  assert.match(await page.innerText("#notices"), /tick 61, which this replay does not hold/);
});

test("names and descriptions stay text, and the policy lets nothing else run", async () => {
  await open("markup&.yaml", "&tick=20");
  assert.equal(await page.textContent("#description"), markup);
  assert.deepEqual(await texts(".lane button"), [`guard → ${markup}`]);
  assert.equal(await page.locator("img, main b").count(), 0);
  await assert.rejects(page.addScriptTag({ content: "document.title = 'ran'" }));
  assert.notEqual(await page.title(), "ran");
  complaints.length = 0;
});

test("positions are told in the author's space", async () => {
  const scene = `space: unreal
policy: {archetypes: {guard: {sight: {main: {range: 1000, fov: 90}}}}}
duration: 1s
actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [500, -125, 30]}}
golden: none
expect: [{state: detected}]`;
  write({ "unreal.yaml": scene });
  sightline(0, "report", "unreal.yaml", "-o", "unreal.html");
  await open("", "", "unreal.html");
  await page.locator("#title", { hasText: "unreal.yaml" }).waitFor();
  assert.match(await page.innerText("#now"), /\[500,\s-125,\s30\] by sight/);
  assert.match(await page.innerText("#now"), /516\.3 cm/);
  assert.match(await page.innerText("#events"), /last known \[500\.0, -125\.0, 30\.0\]/);
});

test("the map follows the tick, the storey and the theme, and ticks reuse the level", async () => {
  await open("storeys.yaml", "&tick=20");
  assert.match(await page.innerText("#now"), /blocked by wall at \[2,\s1.7,\s0\]/);
  assert.deepEqual(await texts("#storey option"), ["All", "2 · 4 m", "1 · 0 m"]);
  const picture = () =>
    page.$eval("#maps canvas", (/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
  const levelsDrawn = () => page.evaluate(() => performance.getEntriesByName("level").length);
  await press("9");
  const [before, drawn] = [await picture(), await levelsDrawn()];
  await press("ArrowLeft");
  assert.notEqual(await picture(), before);
  await press("ArrowRight");
  assert.equal(await picture(), before);
  assert.equal(await levelsDrawn(), drawn);

  const onWall = () => colourAt(2.7, -0.8);
  await page.click("#drawn summary");
  await page.uncheck("text=Cones");
  await page.uncheck("text=Sight lines");
  assert.deepEqual(await onWall(), [0x4a, 0x55, 0x68]);
  await press("t");
  assert.deepEqual(await onWall(), [0x8d, 0x99, 0xad]);
  await page.selectOption("#storey", "2");
  assert.deepEqual(await onWall(), [0x25, 0x2c, 0x38]);
});

test("a golden shows its NPC only where it is known to have stood", async () => {
  // The golden's guard set out at once at 1 m/s, and the actual one goes twice as fast.
  const guards = async (/** @type {string} */ run) => {
    await open(run, "&tick=40&show=golden,actual", "more.html");
    return (await labels()).map((map) => map.filter((label) => label.startsWith("guard")));
  };
  assert.deepEqual(await guards("events.yaml"), [["guard, at 0.000 s · walk"], ["guard · walk"]]);
  assert.deepEqual(await guards("states.yaml"), [[], ["guard · walk"]]);
  assert.deepEqual(await guards("full.yaml"), [["guard · walk"], ["guard · walk"]]);
  const blue = [0x3f, 0x72, 0xb8];
  assert.deepEqual([await colourAt(2, 0, 0), await colourAt(4, 0, 1)], [blue, blue]);
  assert.notDeepEqual(await colourAt(4, 0, 0), blue);
});

test("an event, a lane or a key chooses its pair and storey", async () => {
  await open("mission.yaml", "", "more.html");
  const chosen = async () =>
    [await page.innerText("#now h3 span"), await page.inputValue("#storey")].map((text) =>
      text.trim(),
    );
  assert.deepEqual(await chosen(), ["g2 → thief", "1"]);
  await page.click("#events >> text=lookout detects thief");
  assert.deepEqual([...(await chosen()), await tick()], ["lookout → thief", "2", 180]);
  await page.click('.lane[data-pair="3"] .strip');
  assert.deepEqual(await chosen(), ["g3 → thief", "1"]);
  await press("ArrowDown");
  assert.deepEqual(await chosen(), ["g4 → thief", "1"]);
  await press("End", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp");
  assert.deepEqual(await chosen(), ["lookout → thief", "2"]);
  await press("Home", "n");
  assert.deepEqual(await chosen(), ["g0 → thief", "1"]);
});

test("the earliest failure and its cause come first, and leave the lanes in view", async () => {
  await open("mission.yaml", "", "more.html");
  assert.match(
    await page.innerText("#problems"),
    /^expectation not met: g2.*\n+Details, and 1 more.*\n+g2 .*thief/,
  );
  const lanes = (await page.locator("#lanes").boundingBox()) ?? assert.fail();
  const last = (await page.locator(".lane").last().boundingBox()) ?? assert.fail();
  assert.ok(last.y + last.height <= lanes.y + lanes.height + 1 && lanes.y + lanes.height <= 720);
  assert.ok(((await page.locator("#maps").boundingBox())?.height ?? 0) >= 300);
  await press("m");
  assert.ok(((await page.locator("#maps").boundingBox())?.height ?? 0) >= 470);
});

test("Space plays wherever the focus is, and the address follows", async () => {
  await open("mission.yaml", "&tick=0", "more.html");
  await page.selectOption("#speed", "0.25");
  for (const focused of ["#zoom-in", "#storey", "#problems summary", ".lane button"]) {
    await page.locator(focused).first().focus();
    await press("Space");
    assert.equal(await page.innerText("#play"), "Pause", focused);
    await press("Space");
    assert.equal(await page.innerText("#play"), "Play", focused);
  }
  assert.equal(await page.locator("#problems [open]").count(), 0);
  const start = await tick();
  await press("Space");
  await page.waitForURL((url) => Number(new URLSearchParams(url.hash).get("tick")) > start);
  assert.equal(await page.innerText("#play"), "Pause");
});

test("a phone needs no sideways scrolling", async () => {
  await page.setViewportSize({ width: 375, height: 700 });
  await open("moved.yaml");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});
