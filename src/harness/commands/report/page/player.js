// Plays one replay: keeps the maps, lanes, side panel and controls in step with the view.
import { byId, clamp, control, element, fill } from "./dom.js";
import { EventLog } from "./event_log.js";
import { markLane, percentAt, showLanes } from "./lanes.js";
import { Maps } from "./maps.js";
import { chunk, lengthText, secondsText } from "./recording.js";
import { showNow } from "./side.js";

export class Player {
  maps = new Maps();
  log = new EventLog();
  #frame = 0;
  #settling = 0;

  /**
   * @param {import("./view.js").View} view
   * @param {() => void} onChange
   */
  constructor(view, onChange) {
    this.view = view;
    this.onChange = onChange;
  }

  /** @param {import("./view.js").View} view */
  open(view) {
    this.view = view;
    const { space, actors } = view.replay;
    const storeys = view.storeys.map(
      ({ floor }, index) =>
        new Option(`${index + 1} · ${lengthText(floor, space)}`, String(index + 1)),
    );
    byId("replay").classList.toggle("bare", actors.length === 0);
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
      navmesh: view.level.navmesh.polygons.length > 0,
      alerts: worlds.some(({ alerts }) => alerts.length > 0),
      volumes: worlds[0].volumes.some(([, volumes]) => chunk(volumes).length > 0),
    };
    for (const [layer, used] of Object.entries(isUsed))
      byId(`layer-${layer}`).parentElement?.toggleAttribute("hidden", !used);
    this.showPlaybacks();
  }

  showPlaybacks() {
    const { view } = this;
    control("beside").value = view.beside?.name ?? "";
    control("golden").checked = view.showsGolden;
    control("difference").disabled = !view.firstDifference();
    showLanes(view);
    this.log.show(view);
    this.maps.show(view);
    markLane(view);
    this.seek(view.tick);
  }

  /** With its storey, and brought into sight. @param {number} pair */
  choosePair(pair) {
    Object.assign(this.view, { pair, keepsStorey: false });
    markLane(this.view);
    this.#showTick(this.view.tick);
    this.maps.reveal((this.view.replay.pairs[pair] ?? []).map((actor) => this.view.feetOf(actor)));
  }

  /** @param {-1 | 1} direction */
  stepPair(direction) {
    const count = this.view.replay.pairs.length;
    if (count > 0) this.choosePair((this.view.pair + direction + count) % count);
  }

  /** Its pair; or if it is in none, its storey. @param {number | null} actor @param {number | null} target */
  chooseActor(actor, target) {
    const { view } = this;
    const pair = view.pairOf(actor, target);
    if (pair !== undefined) this.choosePair(pair);
    else if (actor !== null) this.chooseStorey(view.storeyAt(view.feetOf(actor)[1]));
  }

  /** @param {import("./event_log.js").LogEntry | undefined} entry */
  goTo(entry) {
    if (!entry) return;
    const [tick, , actor, target] = entry;
    this.seek(tick);
    this.chooseActor(actor, target);
  }

  /** @param {import("./storey.js").StoreyPlan | null} storey */
  chooseStorey(storey) {
    Object.assign(this.view, { storey, keepsStorey: true });
    this.#showTick(this.view.tick);
  }

  seekFirstDifference(playbacks = this.view.shownPlaybacks) {
    const difference = this.view.firstDifference(playbacks);
    if (!difference) return;
    this.seek(difference.tick);
    this.choosePair(difference.pair ?? this.view.pair);
  }

  /** Pauses at a tick. @param {number} tick */
  seek(tick) {
    this.stop();
    this.#showTick(tick);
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
    const tick = clamp(wanted, replay.first, replay.last);
    Object.assign(view, { tick, isDraft: tick !== view.tick && view.level.grid.isLarge });
    clearTimeout(this.#settling);
    if (view.isDraft)
      this.#settling = window.setTimeout(() => this.#frame || this.#showTick(this.view.tick), 200);
    const time = `${secondsText(replay, tick)} s`;
    const place = Number.isInteger(tick) ? `tick ${tick}` : `after tick ${Math.floor(tick)}`;
    Object.assign(control("scrubber"), { value: tick, ariaValueText: `${time}, ${place}` });
    byId("clock").replaceChildren(time, " ", element("small", "", place));
    byId("playhead").style.setProperty("--along", `${percentAt(replay, tick)}%`);
    this.log.mark(tick);
    if (!view.keepsStorey) view.storey = view.storeyOfPair();
    control("storey").value = view.storey ? String(view.storeys.indexOf(view.storey) + 1) : "";
    showNow(view);
    this.maps.drawTick();
    this.onChange();
  }
}
