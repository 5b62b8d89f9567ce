// Times a report's first scenario: node measure.js REPORT.html
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./browser.js";

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
await page.goto(pathToFileURL(process.argv[2]).href);
const figures = await page.evaluate(async () => {
  const opened = performance.now();
  const frame = () => new Promise(requestAnimationFrame);
  const press = (/** @type {string} */ key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const spread = (/** @type {number[]} */ times) =>
    [0.5, 0.95]
      .map((share) => times.sort((a, b) => a - b)[Math.floor(times.length * share)].toFixed(1))
      .join(" / ");
  /** The time between frames, with a key pressed before each. @param {string[]} keys */
  const frames = async (keys) => {
    const times = [];
    for (let count = 0; count < 120; count++) {
      const start = performance.now();
      press(keys[count % keys.length]);
      await frame();
      times.push(performance.now() - start);
    }
    return spread(times);
  };
  for (let count = 0; count < 10; count++) {
    press("9");
    await frame();
  }
  return {
    "open the page": opened.toFixed(0),
    "draw the whole level": spread(
      performance
        .getEntriesByName("level")
        .slice(-10)
        .map(({ duration }) => duration),
    ),
    "a frame that steps a tick": await frames(["ArrowRight"]),
    "a frame that moves the map": await frames(["a", "+", "d", "-"]),
  };
});
console.log("milliseconds, median / 95th percentile", figures);
await browser.close();
