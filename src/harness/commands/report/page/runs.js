// The list of runs, and the verdict on the one that is open.
import { byId, control, element, fill } from "./dom.js";
import { report } from "./recording.js";

/** @type {Record<Run["outcome"], [className: string, sign: string]>} */
const outcomeLooks = {
  broke: ["bad", "✗"],
  "bad input": ["bad", "✗"],
  failed: ["bad", "✗"],
  "not checked": ["unchecked", "?"],
  quiet: ["unchecked", "–"],
  passed: ["good", "✓"],
  level: ["unknown", "▦"],
};

/** @param {Run["problems"][number]} problem */
function headingOf({ place, summary }) {
  return element("h3", "", summary, " ", element("small", "", place));
}

/** @param {Run["problems"][number]} problem @param {number} index */
function problemOf(problem, index) {
  const lines = [...problem.details, ...problem.explanation];
  return element(
    "div",
    "",
    index > 0 ? headingOf(problem) : "",
    element("pre", "", lines.join("\n")),
  );
}

/** The first failure and its cause. All else unfolds, so that the replay keeps its room. @param {Run} run */
function problemsOf({ problems, reproduce, replay }) {
  if (problems.length === 0) return [];
  const [cause = "", ...rest] = new Set(
    [problems[0].cause, ...problems[0].details].filter(Boolean),
  );
  const more = problems.length > 1 ? `Details, and ${problems.length - 1} more` : "Details";
  const summary = element(
    "summary",
    "",
    headingOf(problems[0]),
    element("span", "more", more),
    element(
      "p",
      "",
      element("span", "cause", cause),
      element("small", "", rest.map((line) => ` · ${line}`).join("")),
    ),
  );
  const whole = element("div", "whole", ...problems.map(problemOf));
  if (reproduce)
    whole.append(
      element("div", "", element("small", "", "Reproduce: "), element("code", "", reproduce)),
    );
  return [Object.assign(element("details", "", summary, whole), { open: !replay })];
}

export class RunList {
  /** @type {{run: Run, link: HTMLAnchorElement, item: HTMLElement, heading: HTMLElement}[]} */
  #rows = [];

  constructor() {
    const { runs } = report();
    for (const [outcome, [className, sign]] of Object.entries(outcomeLooks)) {
      const count = runs.filter((run) => run.outcome === outcome).length;
      if (count > 0)
        byId("summary").append(
          element("span", `badge ${className}`, `${sign} ${count} ${outcome}`),
        );
    }
    let heading = element("li");
    for (const run of runs) {
      const start = run.file.search(/[^/\\]*$/);
      const group = [
        run.outcome === "passed" || run.outcome === "level" ? "" : run.outcome,
        run.file.slice(0, start),
      ]
        .filter(Boolean)
        .join(" · ");
      if (group !== heading.textContent)
        heading = byId("runs").appendChild(element("li", "", element("h2", "", group)));
      const [className, sign] = outcomeLooks[run.outcome];
      const mark = element("b", className, sign);
      Object.assign(mark, { role: "img", ariaLabel: run.outcome });
      const name = run.file.slice(start).replace(/\.ya?ml$/i, "");
      const link = element(
        "a",
        "",
        mark,
        element("span", "", name, " ", element("small", "", run.case)),
      );
      link.href = `#${new URLSearchParams({ run: run.title })}`;
      this.#rows.push({
        run,
        link,
        heading,
        item: byId("runs").appendChild(element("li", "", link)),
      });
    }
    control("filter").addEventListener("input", () =>
      this.#filter(control("filter").value.toLowerCase()),
    );
  }

  /** @param {string} wanted */
  #filter(wanted) {
    for (const { heading } of this.#rows) heading.hidden = true;
    for (const { run, item, heading } of this.#rows) {
      item.hidden = !`${run.title} ${run.outcome} ${run.description}`
        .toLowerCase()
        .includes(wanted);
      heading.hidden &&= item.hidden;
    }
  }

  /** Opens the next run that the filter lets through. @param {-1 | 1} direction */
  step(direction) {
    const rows = this.#rows.filter(({ item }) => !item.hidden);
    rows[rows.findIndex(({ link }) => link.ariaCurrent) + direction]?.link.click();
  }

  /** @param {Run} run @param {string[]} notices Besides its own. */
  open(run, notices) {
    for (const row of this.#rows) {
      row.link.ariaCurrent = row.run === run ? "page" : null;
      if (row.run === run) row.link.scrollIntoView({ block: "nearest" });
    }
    const [className, sign] = outcomeLooks[run.outcome];
    document.title = `${sign} ${run.title} · Sightline`;
    Object.assign(byId("verdict"), {
      className: `badge ${className}`,
      textContent: `${sign} ${run.outcome}`,
    });
    byId("title").textContent = run.title;
    byId("description").textContent = run.description;
    byId("description").title = run.description;
    fill(byId("problems"), problemsOf(run));
    fill(
      byId("notices"),
      [...notices, ...report().notices, ...run.notices].map((text) => element("p", "notice", text)),
    );
  }
}
