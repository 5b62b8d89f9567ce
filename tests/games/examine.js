// Runs Sightline on a sample game, as a user would. SIGHTLINE names the program.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const PROGRAM = resolve(process.env.SIGHTLINE ?? "build/sightline");
export const FIGURES = JSON.parse(readFileSync(join(HERE, "figures.json"), "utf8"));

/** A copy of one game's project, which takes the goldens, datasheets and findings. */
export class Project {
  /** @param {string} game */
  constructor(game) {
    this.game = game;
    this.folder = mkdtempSync(join(tmpdir(), "sightline-games-"));
    cpSync(join(HERE, game, "sightline.yaml"), join(this.folder, "sightline.yaml"));
    cpSync(join(HERE, "scenarios"), join(this.folder, "scenarios"), { recursive: true });
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }

  /** @param {string} name The healthy game, or one of its faults or designs. @param {string[]} words */
  run(name, words) {
    const script = join(HERE, name === this.game ? "." : "faults", "play.js");
    const game = `"${process.execPath}" "${script}" ${name} {jobs}`;
    const done = spawnSync(PROGRAM, [...words, "--game", game, "--json"], {
      cwd: this.folder,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    // Any other status is a broken run, which must not count as a fault found.
    if (done.status !== 0 && done.status !== 1)
      throw new Error(`${words[0]} on ${name}: ${done.error ?? done.stdout + done.stderr}`);
    return JSON.parse(done.stdout);
  }

  /** @param {string} name @param {string[]} flags */
  measure(name, ...flags) {
    return this.run(name, ["measure", FIGURES[this.game].archetype, ...flags]);
  }

  /** `poll` has no states for the expectations. @param {string} name @param {string[]} flags */
  test(name, ...flags) {
    return this.run(name, [
      "test",
      ...(this.game === "poll" ? ["--accept", "state"] : []),
      ...flags,
    ]);
  }
}

/** The relations that `measure` found broken. @param {{results: any[]}} measured */
export const findings = ({ results }) =>
  results.filter(({ finding }) => finding?.status === "found").map(({ finding }) => finding.kind);

/** The verdicts of `test` that failed. @param {{results: any[]}} tested */
export const failedVerdicts = ({ results }) =>
  ["rates", "promises", "golden"].filter((verdict) =>
    results.some(({ game }) => game?.judged[verdict] === "failed"),
  );

/** Each figure of a datasheet that is further from the truth than 2%, 1 degree, or for a time
 * two periods and two frames. @param {string} game @param {any} datasheet */
export function wrongFigures(game, { distance, fps }) {
  const { period, detect_per_metre: perMetre = 0, ...figures } = FIGURES[game];
  delete figures.archetype;
  figures.detect += perMetre * distance;
  return Object.entries(fps).flatMap(([rate, measured]) =>
    Object.entries(figures).flatMap(([key, truth]) => {
      const [low, high = low] = [truth].flat();
      const value = measured[key]?.value;
      let margin = 0.02 * high;
      if (/^(fov|up|down)/.test(key)) margin = 1;
      if (/^(detect|lose|calm)/.test(key)) margin = 2 * (period + 1 / Number(rate));
      const right = value >= low - margin && value <= high + margin;
      return right ? [] : [`${key} is ${value} at ${rate} fps, not ${truth}`];
    }),
  );
}
