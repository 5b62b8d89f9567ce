// What the replay's buttons, fields and keys do.
import { byId, control, element } from "./dom.js";
import { layerNames } from "./view.js";

/** @typedef {import("./player.js").Player} Player */

/**
 * By the key's name in lower case.
 * @param {Player} player
 * @returns {Record<string, (event: {shiftKey: boolean}) => void>}
 */
export function replayKeys(player) {
  const { maps, log } = player;
  /** @param {number} direction @returns {(event: {shiftKey: boolean}) => void} */
  const step =
    (direction) =>
    ({ shiftKey }) =>
      player.seek(
        (direction > 0 ? Math.floor : Math.ceil)(player.view.tick) +
          direction * (shiftKey ? player.view.replay.rate : 1),
      );
  /** @param {number} right @param {number} down */
  const pan = (right, down) => () => maps.move((camera) => camera.pan(right, down));
  /** @param {number} factor */
  const zoom = (factor) => () => maps.move((camera) => camera.zoom(factor));
  return {
    " ": () => player.playOrPause(),
    arrowleft: step(-1),
    arrowright: step(1),
    home: () => player.seek(0),
    end: () => player.seek(Infinity),
    arrowup: () => player.stepPair(-1),
    arrowdown: () => player.stepPair(1),
    p: () => player.goTo(log.neighbour(player.view, -1)),
    n: () => player.goTo(log.neighbour(player.view, 1)),
    f: () => player.seekFirstDifference(),
    w: pan(0, -60),
    a: pan(-60, 0),
    s: pan(0, 60),
    d: pan(60, 0),
    "+": zoom(1.4),
    "=": zoom(1.4),
    "-": zoom(1 / 1.4),
    m: () => {
      byId("enlarge").ariaPressed = String(document.body.classList.toggle("enlarged"));
    },
    8: () => maps.fit(player.view.pairBounds()),
    0: () => maps.fit(player.view.actionBounds()),
    9: () => maps.fit(player.view.level.bounds),
  };
}

/** @param {Player} player */
function connectTimeline(player) {
  control("scrubber").addEventListener("input", () =>
    player.seek(Number(control("scrubber").value)),
  );
  byId("events").addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    player.goTo(player.log.entries.find((entry) => entry[1] === button));
  });
  byId("lanes").addEventListener("click", (event) => {
    const { view } = player;
    const target = /** @type {Element} */ (event.target);
    const strip = target.closest(".strip")?.getBoundingClientRect();
    const { first, last } = view.replay;
    if (strip)
      player.seek(
        Math.round(first + ((event.clientX - strip.left) / strip.width) * (last - first)),
      );
    const { pair, actor } =
      /** @type {HTMLElement | null} */ (target.closest(".lane"))?.dataset ?? {};
    if (pair) player.choosePair(Number(pair));
    else if (actor) player.chooseActor(Number(actor), null);
  });
}

/** @param {Player} player */
export function connectControls(player) {
  const keys = replayKeys(player);
  const buttons = {
    play: " ",
    back: "arrowleft",
    forward: "arrowright",
    difference: "f",
    "zoom-in": "+",
    "zoom-out": "-",
    enlarge: "m",
    "fit-pair": "8",
    "fit-action": "0",
    "fit-level": "9",
  };
  for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", keys[key]);
  connectTimeline(player);

  byId("storey").addEventListener("change", () => {
    player.chooseStorey(player.view.storeys[Number(control("storey").value) - 1] ?? null);
  });
  byId("beside").addEventListener("change", () => {
    const { view } = player;
    view.beside = view.others.find((playback) => playback.name === control("beside").value);
    player.showPlaybacks();
    if (view.beside) player.seekFirstDifference([view.beside]);
  });
  byId("golden").addEventListener("change", () => {
    const { view } = player;
    view.showsGolden = control("golden").checked;
    player.showPlaybacks();
    if (view.showsGolden && view.golden) player.seekFirstDifference([view.golden]);
  });
  for (const layer of /** @type {(keyof layerNames)[]} */ (Object.keys(layerNames))) {
    const box = Object.assign(element("input"), {
      type: "checkbox",
      id: `layer-${layer}`,
      checked: player.view.layers[layer],
    });
    box.addEventListener("change", () => {
      player.view.layers[layer] = box.checked;
      if (layer === "navmesh") player.maps.drawLevel();
      else player.maps.drawTick();
    });
    byId("layers").append(element("label", "", box, layerNames[layer]));
  }
}
