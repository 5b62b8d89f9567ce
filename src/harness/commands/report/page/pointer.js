// Tells what lies under the pointer, and copies its coordinates on a click.
import { byId, element } from "./dom.js";
import { positionText } from "./recording.js";
import { floorUnder } from "./slice.js";

/**
 * The floor that the plan shows at a pixel. Where there is none, the storey's height stands in.
 * @param {import("./scene.js").Scene} scene
 * @param {number} left
 * @param {number} top
 */
function placeUnder({ view, camera, surroundings }, left, top) {
  // No more digits than a pixel can mean.
  const grain = 10 ** Math.min(2, Math.max(0, Math.floor(-Math.log10(camera.scale))));
  const [x, z] = camera.place(left, top).map((length) => Math.round(length / grain) * grain);
  const floor = floorUnder(surroundings, [x, view.storey?.cutAt(x, z) ?? Infinity, z]);
  const y = Math.round(floor ?? view.storey?.floorAt(x, z) ?? 0);
  return { feet: [x, y, z], hasFloor: floor !== undefined };
}

export class Pointer {
  /** @type {{canvas: EventTarget | null, left: number, top: number} | undefined} */
  #over;
  #dragged = 0;

  /** @param {(canvas: EventTarget | null) => import("./scene.js").Scene | undefined} sceneOf */
  constructor(sceneOf) {
    this.sceneOf = sceneOf;
    const maps = byId("maps");
    const follow = (/** @type {MouseEvent} */ { target, offsetX, offsetY }) => {
      this.#over = { canvas: target, left: offsetX, top: offsetY };
      return this.show();
    };
    maps.addEventListener("pointerdown", () => (this.#dragged = 0));
    maps.addEventListener("pointermove", (event) => {
      this.#dragged += Math.hypot(event.movementX, event.movementY);
      follow(event);
    });
    maps.addEventListener("pointerleave", () => {
      this.#over = undefined;
      this.show();
    });
    maps.addEventListener("click", async (event) => {
      const text = this.#dragged < 4 && follow(event);
      if (!text) return;
      let outcome = "copied";
      try {
        await navigator.clipboard.writeText(text);
      } catch {
        outcome = "not copied: the browser allows that only from a file or over HTTPS";
      }
      byId("pointer").append(element("b", "", outcome));
    });
  }

  /** Returns the coordinates as a scenario takes them. */
  show() {
    const scene = this.sceneOf(this.#over?.canvas ?? null);
    byId("pointer").hidden = !scene;
    if (!scene || !this.#over) return undefined;
    const { feet, hasFloor } = placeUnder(scene, this.#over.left, this.#over.top);
    const { level, replay } = scene.view;
    const island = level.navmesh.islandAt(feet);
    const watchers = scene.cones
      .filter(
        ({ cone, isLoseBand }) => !isLoseBand && !cone.isBlind && cone.covers(feet[0], feet[2]),
      )
      .map(({ actor, cone }) => `${actor.name} (${cone.sight.name})`);
    const notes = [
      hasFloor || level.bounds.isEmpty ? "" : "no floor",
      island === undefined || level.navmesh.islandCount < 2 ? "" : `island ${island + 1}`,
      watchers.length > 0 ? `in view of ${watchers.join(", ")}` : "",
    ];
    const text = positionText(feet, replay.space, " ");
    byId("pointer").replaceChildren(
      element("code", "", text),
      element("small", "", notes.filter(Boolean).join(" · ")),
    );
    return text;
  }
}
