// Runs `measure` and `test` on every healthy game, design and fault, and prints the shares.
// From the repository's root: node tests/games/matrix.js [NAME or KIND ...]
import { failedVerdicts, FIGURES, findings, Project, wrongFigures } from "./examine.js";
import { DESIGNS, FAULTS } from "./faults/index.js";

const wanted = process.argv.slice(2);
const chosen = ({ name, kind }) => !wanted.length || wanted.includes(name) || wanted.includes(kind);
const [designs, faults] = [DESIGNS.filter(chosen), FAULTS.filter(chosen)];
const games = Object.keys(FIGURES).filter(
  (name) =>
    chosen({ name, kind: "healthy" }) || [...designs, ...faults].some((it) => it.folder === name),
);
if (!games.length)
  throw new Error(`no game, design, fault or kind is named ${wanted.join(" or ")}`);

/** From what needs least of a team to what needs most. A fault counts for the first that finds it. */
const WAYS = ["measure", "rates", "promises", "recording", "missed"];
const ways = [];
const alarms = [];

function report(name, wrong) {
  console.log(`${name.padEnd(24)} ${wrong.length ? `FALSE ALARM ${wrong.join(", ")}` : "clean"}`);
  alarms.push(wrong.length > 0);
}

/** How a fault is found, and by what. */
function examine(project, name) {
  const measured = project.measure(name);
  if (findings(measured).length) return ["measure", ...findings(measured)];
  const failed = failedVerdicts(project.test(name));
  if (failed.length && failed[0] !== "golden") return [failed[0]];
  if (measured.results.some((it) => it.name.startsWith("datasheet") && it.outcome === "failed"))
    failed.push("datasheet");
  return failed.length ? ["recording", ...failed] : ["missed"];
}

for (const game of games) {
  const project = new Project(game);
  try {
    // Before anything is recorded, since a design has figures of its own.
    for (const { name } of designs.filter(({ folder }) => folder === game)) {
      const tested = project.test(name, "--verdicts", "rates");
      report(name, [...findings(project.measure(name)), ...failedVerdicts(tested)]);
    }
    const [measured, tested] = [project.measure(game, "--update"), project.test(game, "--update")];
    const wrong = wrongFigures(game, measured.datasheet);
    report(game, [...findings(measured), ...failedVerdicts(tested), ...wrong]);
    for (const { name } of faults.filter(({ folder }) => folder === game)) {
      const [way, ...by] = examine(project, name);
      console.log(`${name.padEnd(24)} ${way} ${by.join(", ")}`);
      ways.push(way);
    }
  } finally {
    project.remove();
  }
}

const falseAlarms = alarms.filter(Boolean).length;
console.log(
  `\n${falseAlarms} of ${alarms.length} healthy games had a false alarm or a wrong figure`,
);
for (const way of ways.length ? WAYS : []) {
  const count = ways.filter((it) => it === way).length;
  console.log(
    `${way.padEnd(10)} ${count} of ${ways.length}, ${Math.round((100 * count) / ways.length)}%`,
  );
}
process.exitCode = falseAlarms ? 1 : 0;
