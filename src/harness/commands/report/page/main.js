// Opens the run that the address names, and listens to the keyboard.
import { connectControls, replayKeys } from "./controls.js";
import { byId } from "./dom.js";
import { followLink, linkTo } from "./link.js";
import { Player } from "./player.js";
import { report } from "./recording.js";
import { RunList } from "./runs.js";
import { View, layerNames } from "./view.js";

const runList = new RunList();
const layers = /** @type {import("./view.js").Layers} */ (
  Object.fromEntries(Object.keys(layerNames).map((layer) => [layer, true]))
);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const help = /** @type {HTMLDialogElement} */ (byId("help"));
let openRun = report().runs[0];
/** @type {Player | undefined} */
let player;
let linkTimer = 0;

// Browsers limit how often an address may change.
function updateLink() {
  const address = location.hash;
  linkTimer ||= window.setTimeout(() => {
    linkTimer = 0;
    if (player && location.hash === address)
      history.replaceState(null, "", linkTo(openRun, player.view));
  }, 350);
}

function openLinkedRun() {
  const link = new URLSearchParams(location.hash.slice(1));
  const { runs } = report();
  const named =
    runs.find((run) => run.title === link.get("run")) ??
    runs.find((run) => run.file === link.get("run"));
  const notices =
    named || !link.has("run")
      ? []
      : [`The link names ${link.get("run")}, which this report does not hold.`];
  openRun = named ?? runs[0];
  player?.stop();
  clearTimeout(linkTimer);
  linkTimer = 0;
  const view = openRun.replay && new View(openRun.replay, layers);
  if (view && named) notices.push(...followLink(link, view));
  runList.open(openRun, notices);
  byId("replay").hidden = !view;
  if (!view) {
    // The button that brings the list back is part of the replay.
    if (document.body.matches(".enlarged")) byId("enlarge").click();
    return;
  }
  if (!player) connectControls((player = new Player(view, updateLink)));
  player.open(view);
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : prefersDark.matches;
  dataset.theme = isDark ? "light" : "dark";
  player?.maps.drawLevel();
}

/** Whether the focused control has its own use for the key. @param {KeyboardEvent} event */
function belongsToControl({ target, key }) {
  const focused = /** @type {Element} */ (target);
  if (focused.matches("#filter")) return true;
  return focused.matches("select") && /^(Arrow(Up|Down)|Home|End)/.test(key);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || help.open || belongsToControl(event))
    return;
  /** @type {ReturnType<typeof replayKeys>} */
  const keys = {
    ...(player && openRun.replay ? replayKeys(player) : {}),
    j: () => runList.step(1),
    k: () => runList.step(-1),
    t: switchTheme,
    "/": () => byId("filter").focus(),
    "?": () => help.showModal(),
  };
  const action = keys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action(event);
}

addEventListener("hashchange", openLinkedRun);
addEventListener("keydown", pressKey);
// Space plays wherever the focus is, so it must not also press a button as it comes up.
addEventListener("keyup", (event) => {
  if (event.key === " " && !help.open && !belongsToControl(event)) event.preventDefault();
});
addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target instanceof HTMLInputElement && target.type === "checkbox")
    target.click();
});
prefersDark.addEventListener("change", () => player?.maps.drawLevel());
byId("theme").addEventListener("click", switchTheme);
byId("show-help").addEventListener("click", () => help.showModal());
byId("skip").addEventListener("click", () => byId("scenario").focus());
openLinkedRun();
