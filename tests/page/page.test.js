// Opens a report in Chromium, as a reader would. SIGHTLINE names the program.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./browser.js";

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

const folder = mkdtempSync(join(tmpdir(), "sightline-"));
/** @param {number} status @param {string[]} words */
function sightline(status, ...words) {
  const done = spawnSync(resolve(process.env.SIGHTLINE ?? ""), words, {
    cwd: folder,
    encoding: "utf8",
  });
  assert.equal(done.status, status, done.stdout + done.stderr);
}
const files = {
  "a.yaml": `${glimpse("2s")}expect: [{during: [1s, 1.5s], state: detected}]`,
  "drifts.yaml": `${glimpse("1.96s")}loop: {poses: frame, fps: [10]}`,
  "markup&.yaml": `${glimpse("2s", `'${markup}'`)}description: '${markup}'`,
  "moved.yaml": glimpse("2s"),
  "storeys.yaml": `${glimpse("2s")}level: {mesh: upper.obj, boxes: {wall: {min: [2, 0, -1], max: [3, 3, 1]}}}`,
  "upper.obj": "v -9 4 -9\nv -9 4 9\nv 9 4 9\nv 9 4 -9\nf 1 2 3 4\n",
};
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
sightline(0, "test", ".", "--update");
writeFileSync(join(folder, "moved.yaml"), `${glimpse("2.5s")}expect: [{t: 2.2s, state: lost}]`);
writeFileSync(join(folder, "unread.yaml"), "duration: [");
sightline(2, "report", ...Object.keys(files).slice(0, -1), "unread.yaml", "-o", "report.html");
const address = pathToFileURL(join(folder, "report.html")).href;

// The game sees the thief 0.02 s late, which is less than a tick.
const sighting = { event: "sight", observer: "guard", target: "thief" };
const played = [
  { format: "sightline-game-trace", version: 1, reports: ["sight"] },
  { t: 1.02, ...sighting, visible: true },
  { t: 2, ...sighting, visible: false },
  { event: "end", t: 3 },
];
writeFileSync(
  join(folder, "played.jsonl"),
  played.map((line) => `${JSON.stringify(line)}\n`).join(""),
);
writeFileSync(
  join(folder, "late.yaml"),
  `${glimpse("2s")}golden: none\nexpect: [{t: 1s, visible: true}]`,
);
writeFileSync(join(folder, "game.sh"), 'cp played.jsonl "$2"');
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

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true });
page.setDefaultTimeout(20_000);
/** @type {string[]} */
const complaints = [];
page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
page.on("pageerror", (error) => complaints.push(String(error)));
page.on("request", (request) => request.isNavigationRequest() || complaints.push(request.url()));
afterEach(() => assert.deepEqual(complaints.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

let visits = 0;
/** A new query each time makes it a new document, and not a move within the old. @param {string} run */
async function open(run, more = "") {
  await page.goto(`${address}?${++visits}#${new URLSearchParams({ run })}${more}`);
}
/** @param {string} selector */
const texts = (selector) => page.locator(selector).allTextContents();
const tick = async () => Number(await page.inputValue("#scrubber"));
/** @param {string[]} keys */
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
/** The map's red, green and blue at a share of its width and height. */
const pixel = (across = 0.5, down = 0.5) =>
  page.$eval(
    "canvas",
    (canvas, [x, y]) =>
      [
        ...(canvas.getContext("2d")?.getImageData(canvas.width * x, canvas.height * y, 1, 1).data ??
          []),
      ].slice(0, 3),
    [across, down],
  );

test("the worst runs come first, and one that cannot be read says why", async () => {
  await page.goto(address);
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
  assert.match(await page.innerText("#problems details"), /inside the range/);
});

test("a game that is late by less than a tick differs from the reference", async () => {
  await page.goto(pathToFileURL(join(folder, "game.html")).href);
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
    [await page.innerText("#title"), await tick(), await page.locator("canvas").count()],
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
  writeFileSync(join(folder, "unreal.yaml"), scene);
  sightline(0, "report", "unreal.yaml", "-o", "unreal.html");
  await page.goto(pathToFileURL(join(folder, "unreal.html")).href);
  await page.locator("#title", { hasText: "unreal.yaml" }).waitFor();
  assert.match(await page.innerText("#now"), /\[500,\s-125,\s30\] by sight/);
});

test("the map follows the tick, the storey and the theme, and ticks reuse the level", async () => {
  await open("storeys.yaml", "&tick=20");
  assert.match(await page.innerText("#now"), /blocked by wall at \[2,\s1.7,\s0\]/);
  assert.deepEqual(await texts("#storey option"), ["All", "2 · 4 m", "1 · 0 m"]);
  const picture = () => page.$eval("canvas", (canvas) => canvas.toDataURL());
  const levelsDrawn = () => page.evaluate(() => performance.getEntriesByName("level").length);
  await press("9");
  const [before, drawn] = [await picture(), await levelsDrawn()];
  await press("ArrowLeft");
  assert.notEqual(await picture(), before);
  await press("ArrowRight");
  assert.equal(await picture(), before);
  assert.equal(await levelsDrawn(), drawn);

  // The level's 18 m fill the map's height less 72 pixels. This is the wall, clear of all lines.
  const { width, height } = (await page.locator("canvas").boundingBox()) ?? assert.fail();
  const metre = (height - 72) / 18;
  const onWall = () => pixel(0.5 + (2.7 * metre) / width, 0.5 - (0.8 * metre) / height);
  await page.uncheck("text=Cones");
  await page.uncheck("text=Sight lines");
  assert.deepEqual(await onWall(), [0x4a, 0x55, 0x68]);
  await press("t");
  assert.deepEqual(await onWall(), [0x8d, 0x99, 0xad]);
  await page.selectOption("#storey", "4000");
  assert.deepEqual(await onWall(), [0x25, 0x2c, 0x38]);
});

test("a phone needs no sideways scrolling", async () => {
  await page.setViewportSize({ width: 375, height: 700 });
  await open("moved.yaml");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});
