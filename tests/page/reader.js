// Writes reports and opens them in Chromium, as a reader would. SIGHTLINE names the program.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./browser.js";

export const folder = mkdtempSync(join(tmpdir(), "sightline-"));
/** @param {number} status @param {string[]} words */
export function sightline(status, ...words) {
  const done = spawnSync(resolve(process.env.SIGHTLINE ?? ""), words, {
    cwd: folder,
    encoding: "utf8",
  });
  assert.equal(done.status, status, done.stdout + done.stderr);
}

/** @param {Record<string, string>} files */
export function write(files) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}

const browser = await launchBrowser();
export const page = await browser.newPage({
  viewport: { width: 1280, height: 720 },
  offline: true,
  permissions: ["clipboard-read", "clipboard-write"],
});
page.setDefaultTimeout(20_000);
/** @type {string[]} */
export const complaints = [];
page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
page.on("pageerror", (error) => complaints.push(String(error)));
page.on("request", (request) => request.isNavigationRequest() || complaints.push(request.url()));
afterEach(() => assert.deepEqual(complaints.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

let visits = 0;
/** A new query each time makes it a new document, and not a move within the old. */
export async function open(run = "", more = "", report = "report.html") {
  const link = run ? new URLSearchParams({ run }) : "";
  await page.goto(`${pathToFileURL(join(folder, report)).href}?${++visits}#${link}${more}`);
}
/** @param {string} selector */
export const texts = (selector) => page.locator(selector).allTextContents();
export const tick = async () => Number(await page.inputValue("#scrubber"));
/** @param {string[]} keys */
export async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * The place on the screen of a point of the plan, by what the pointer tells of two others.
 * @param {number} x
 * @param {number} z
 */
export async function screenAt(x, z, map = -1) {
  const box = (await page.locator("#maps canvas").nth(map).boundingBox()) ?? assert.fail();
  const [left, top, span] = [Math.ceil(box.x) + 20, Math.ceil(box.y) + 40, 200];
  const told = async (/** @type {number} */ offset) => {
    await page.mouse.move(left + offset, top + offset);
    return JSON.parse(await page.innerText("#pointer code"));
  };
  const [near, far] = [await told(0), await told(span)];
  const scale = span / (far[0] - near[0]);
  return { x: left + (x - near[0]) * scale, y: top + (z - near[2]) * scale, box };
}

/** What the pointer tells there. @param {number} x @param {number} z */
export async function toldAt(x, z) {
  const at = await screenAt(x, z);
  await page.mouse.move(at.x, at.y);
  return page.innerText("#pointer");
}

/** The red, green and blue of a map. @param {number} x @param {number} z */
export async function colourAt(x, z, map = -1) {
  const at = await screenAt(x, z, map);
  return page
    .locator("#maps canvas")
    .nth(map)
    .evaluate(
      (/** @type {HTMLCanvasElement} */ canvas, [left, top]) =>
        [...(canvas.getContext("2d")?.getImageData(left, top, 1, 1).data ?? [])].slice(0, 3),
      [at.x - at.box.x, at.y - at.box.y],
    );
}

/** The words that the maps write as the tick is drawn anew, for each map. */
export function labels() {
  return page.evaluate(() => {
    const canvases = [...document.querySelectorAll("#maps canvas")];
    /** @type {string[][]} */
    const written = canvases.map(() => []);
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    prototype.fillText = function (text) {
      written[canvases.indexOf(this.canvas)]?.push(text);
    };
    document.getElementById("scrubber")?.dispatchEvent(new Event("input"));
    prototype.fillText = fillText;
    return written;
  });
}
