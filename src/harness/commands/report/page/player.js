// Plays one replay: keeps the maps, lanes, side panel and controls in step with the view.
import { byId, clamp, control, element, fill } from "./dom.js";
import { markLane, percentAt, showLanes } from "./lanes.js";
import { Maps } from "./maps.js";
import { chunk, secondsText } from "./recording.js";
import { EventLog, showNow } from "./side.js";

export class Player {
  maps = new Maps();
  log = new EventLog();
  #frame = 0;

  /**
   * @param {import("./view.js").View} view
   * @param {() => void} onChange Not called while it plays.
   */
  constructor(view, onChange) {
    this.view = view;
    this.onChange = onChange;
  }

  /** @param {import("./view.js").View} view */
  open(view) {
    this.view = view;
    const storeys = view.storeys.map(
      (floor, index) => new Option(`${index + 1} · ${floor / 1000} m`, String(floor)),
    );
    fill(byId("storey"), [new Option("All", ""), ...storeys.reverse()]);
    fill(byId("beside"), [
      new Option("Nothing", ""),
      ...view.others.map(
        ({ name, fails, differences }) =>
          new Option(
            `${name} ${fails ? "✗" : differences.length > 0 ? "≠" : view.replay.reference ? "=" : "✓"}`,
            name,
          ),
      ),
    ]);
    Object.assign(control("scrubber"), { min: view.replay.first, max: view.replay.last });
    control("golden").disabled = !view.golden;
    control("fit-level").disabled = view.level.bounds.isEmpty;
    const worlds = view.playbacks.map(({ world }) => world);
    const isUsed = {
      navmesh: view.level.navmesh.length > 0,
      alerts: worlds.some(({ alerts }) => alerts.length > 0),
      volumes: worlds[0].volumes.some(([, volumes]) => chunk(volumes).length > 0),
    };
    for (const [layer, used] of Object.entries(isUsed))
      byId(`layer-${layer}`).parentElement?.toggleAttribute("hidden", !used);
    this.showPlaybacks();
  }

  showPlaybacks() {
    const { view } = this;
    control("storey").value = String(view.storey ?? "");
    control("beside").value = view.beside?.name ?? "";
    control("golden").checked = view.showsGolden;
    control("difference").disabled = !view.firstDifference();
    showLanes(view);
    this.log.show(view);
    this.maps.show(view);
    this.choosePair(view.pair);
  }

  /** @param {number} pair */
  choosePair(pair) {
    this.view.pair = pair;
    markLane(pair);
    this.seek(this.view.tick);
  }

  /** @param {number | null} storey */
  chooseStorey(storey) {
    if (storey === this.view.storey) return;
    this.view.storey = storey;
    control("storey").value = String(storey ?? "");
    this.maps.drawLevel();
    this.onChange();
  }

  seekFirstDifference(playbacks = this.view.shownPlaybacks) {
    const difference = this.view.firstDifference(playbacks);
    if (!difference) return;
    this.view.tick = difference.tick;
    this.choosePair(difference.pair ?? this.view.pair);
  }

  /** Pauses at a tick. @param {number} tick */
  seek(tick) {
    this.stop();
    this.#showTick(tick);
    this.onChange();
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    byId("play").textContent = "Play";
  }

  playOrPause() {
    const { replay, tick } = this.view;
    if (this.#frame) {
      this.seek(tick);
      return;
    }
    byId("play").textContent = "Pause";
    let position = tick < replay.last ? tick : replay.first;
    let before = performance.now();
    const advance = () => {
      // A hidden tab gets no frames, and must not skip ahead on its return.
      const seconds = Math.min(0.25, (performance.now() - before) / 1000);
      before = performance.now();
      position += seconds * replay.rate * Number(control("speed").value);
      this.#frame = requestAnimationFrame(advance);
      if (position >= replay.last) this.seek(replay.last);
      else if (Math.floor(position) !== Math.floor(this.view.tick))
        this.#showTick(Math.floor(position));
    };
    advance();
  }

  /** @param {number} wanted */
  #showTick(wanted) {
    const { view } = this;
    const { replay } = view;
    const tick = (view.tick = clamp(wanted, replay.first, replay.last));
    const time = `${secondsText(replay, tick)} s`;
    const place = Number.isInteger(tick) ? `tick ${tick}` : `after tick ${Math.floor(tick)}`;
    Object.assign(control("scrubber"), { value: tick, ariaValueText: `${time}, ${place}` });
    byId("clock").replaceChildren(time, " ", element("small", "", place));
    byId("playhead").style.setProperty("--along", `${percentAt(replay, tick)}%`);
    this.log.mark(tick);
    showNow(view);
    this.maps.drawTick();
  }
}
