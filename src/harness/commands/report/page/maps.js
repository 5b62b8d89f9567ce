// The maps side by side. They share one camera and one picture of the level.
import { Backdrop } from "./backdrop.js";
import { byId, element, readPalette } from "./dom.js";
import { Bounds } from "./level.js";
import { Pen } from "./pen.js";
import { Pointer } from "./pointer.js";
import { drawProfile } from "./profile.js";
import { Scene } from "./scene.js";

/** @param {Replay} replay @param {import("./recording.js").FullPlayback} playback */
function captionOf(replay, playback) {
  const notes = [];
  if (playback.kind === "game" && (playback.fails || !replay.reference))
    notes.push(playback.fails ? "✗ fails" : "✓ passes");
  else if (playback.kind !== "actual")
    notes.push(playback.differences.length > 0 ? "≠ differs" : "= no difference");
  if (playback.isTrace && !playback.game)
    notes.push(`scripted poses as ${replay.playbacks[0].name}`);
  if (playback.kind === "game" && replay.reference) notes.push("the reference's cones");
  return element("figcaption", "", playback.name, " ", element("small", "", notes.join(" · ")));
}

export class Maps {
  #backdrop = new Backdrop();
  #palette = readPalette();
  /** @type {import("./view.js").View | undefined} */
  #view;
  /** @type {{canvas: HTMLCanvasElement, playback: import("./recording.js").FullPlayback, scene?: Scene}[]} */
  #panels = [];
  /**
   * What a change of size fits again; none once the reader has moved the view.
   * @type {import("./level.js").Bounds | undefined}
   */
  #fitted;
  #settling = 0;
  #pointer = new Pointer((canvas) => this.#panels.find((panel) => panel.canvas === canvas)?.scene);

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
    if (view !== this.#view) this.#fitted = view.openingBounds();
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

  /** Moves the view, if it does not show all these points. @param {number[][]} points */
  reveal(points) {
    const camera = this.#view?.camera;
    if (!camera || points.every((point) => camera.shows(point))) return;
    const { scale } = camera;
    this.move(() => {
      camera.fit(new Bounds().add(points.flat(), 2000));
      camera.scale = Math.min(scale, camera.scale);
    });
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
    if (view.storey !== this.#backdrop.storey) {
      this.drawLevel();
      return;
    }
    for (const panel of this.#panels) {
      const pen = new Pen(panel.canvas, view.camera, this.#palette);
      pen.context.fillStyle = this.#palette.ground;
      pen.context.fillRect(0, 0, view.camera.width, view.camera.height);
      this.#backdrop.copyTo(pen, view.camera);
      panel.scene = new Scene(pen, view, panel.playback, panel.scene);
      panel.scene.draw();
      if (panel.playback === view.main)
        drawProfile(/** @type {HTMLCanvasElement} */ (byId("profile")), panel.scene);
    }
    this.#pointer.show();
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
