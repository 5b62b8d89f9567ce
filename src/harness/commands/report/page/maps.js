// The maps side by side. They share one camera and one picture of the level.
import { Backdrop } from "./backdrop.js";
import { byId, element, readPalette } from "./dom.js";
import { Pen } from "./pen.js";
import { Scene } from "./scene.js";

/** @param {Replay} replay @param {import("./recording.js").FullPlayback} playback */
function captionOf(replay, playback) {
  const notes = [];
  if (playback.kind === "game" && (playback.fails || !replay.reference))
    notes.push(playback.fails ? "✗ fails" : "✓ passes");
  else if (playback.kind !== "actual")
    notes.push(playback.differences.length > 0 ? "≠ differs" : "= no difference");
  if (playback.isTrace && !playback.game)
    notes.push(`poses from the ${replay.playbacks[0].name} run`);
  return element("figcaption", "", playback.name, " ", element("small", "", notes.join(" · ")));
}

export class Maps {
  #backdrop = new Backdrop();
  #palette = readPalette();
  /** @type {import("./view.js").View | undefined} */
  #view;
  /** @type {{canvas: HTMLCanvasElement, playback: import("./recording.js").FullPlayback}[]} */
  #panels = [];
  /**
   * What a change of size fits again; none once the reader has moved the view.
   * @type {import("./level.js").Bounds | undefined}
   */
  #fitted;
  #settling = 0;

  constructor() {
    const maps = byId("maps");
    new ResizeObserver(() => this.#measure()).observe(maps);
    maps.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        this.move((camera) => camera.zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY));
      },
      { passive: false },
    );
    maps.addEventListener("pointerdown", (event) =>
      /** @type {Element} */ (event.target).setPointerCapture(event.pointerId),
    );
    maps.addEventListener("pointermove", (event) => {
      if (event.buttons === 1)
        this.move((camera) => camera.pan(-event.movementX, -event.movementY));
    });
  }

  /** @param {import("./view.js").View} view */
  show(view) {
    if (view !== this.#view) this.#fitted = view.actionBounds();
    this.#view = view;
    this.#panels = view.shownPlaybacks.map((playback) => {
      const canvas = element("canvas");
      canvas.role = "img";
      canvas.ariaLabel = `${playback.name}, from above. "At this tick" tells it in words.`;
      return { canvas, playback };
    });
    const figures = this.#panels.map(({ canvas, playback }) =>
      element("figure", "", canvas, captionOf(view.replay, playback)),
    );
    byId("maps").replaceChildren(...figures);
    this.#measure(true);
  }

  /** @param {import("./level.js").Bounds} bounds */
  fit(bounds) {
    this.#fitted = bounds;
    this.#measure(true);
  }

  /**
   * The level is drawn afresh only once the view has come to rest.
   * @param {(camera: import("./camera.js").Camera) => void} change
   */
  move(change) {
    if (!this.#view) return;
    change(this.#view.camera);
    this.#fitted = undefined;
    this.drawTick();
    clearTimeout(this.#settling);
    this.#settling = window.setTimeout(() => this.drawLevel(), 150);
  }

  drawLevel() {
    if (!this.#view) return;
    const { level, camera, storey, layers } = this.#view;
    this.#palette = readPalette();
    const start = performance.now();
    this.#backdrop.draw(level, camera, { storey, navmesh: layers.navmesh, palette: this.#palette });
    this.drawTick();
    performance.measure("level", { start });
  }

  drawTick() {
    const view = this.#view;
    if (!view) return;
    for (const { canvas, playback } of this.#panels) {
      const pen = new Pen(canvas, view.camera, this.#palette);
      pen.context.fillStyle = this.#palette.ground;
      pen.context.fillRect(0, 0, view.camera.width, view.camera.height);
      this.#backdrop.copyTo(pen, view.camera);
      new Scene(pen, view, playback).draw();
    }
  }

  #measure(mustDraw = false) {
    const camera = this.#view?.camera;
    const { clientWidth: width, clientHeight: height } = this.#panels[0]?.canvas ?? {};
    if (!camera || !width || (!mustDraw && width === camera.width && height === camera.height))
      return;
    Object.assign(camera, { width, height });
    if (this.#fitted) camera.fit(this.#fitted);
    this.drawLevel();
  }
}
