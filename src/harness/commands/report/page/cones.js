// Chooses the cones of one scene: whose, for which target and on which storey.
import { Cone, Lookout } from "./cone.js";
import { outlineOf } from "./cone_outline.js";
import { valueAt } from "./recording.js";

/** @typedef {import("./scene.js").Scene} Scene */
/**
 * @typedef {object} DrawnCone
 * @property {Scene["actors"][number]} actor
 * @property {Cone} cone
 * @property {import("./cone_outline.js").ConeOutline} outline
 * @property {boolean} isLoseBand What the sight will cover once it widens.
 */

/** The chosen target if the actor watches for it, or else its first. @param {Scene} scene @param {number} actor */
function watchedPair({ pairs, view }, actor) {
  const own = pairs.filter(
    ({ observer, target }) => observer.index === actor && target.kind !== "sound",
  );
  return own.find(({ target }) => target === pairs[view.pair].target) ?? own.at(0);
}

/** @param {Scene} scene @param {Scene["actors"][number]} actor @returns {DrawnCone[]} */
function conesOfActor(scene, actor) {
  const { view, surroundings } = scene;
  const pair = watchedPair(scene, actor.index);
  const { pairs } = scene.playback.isTrace ? view.actual : scene.playback;
  const quotas = new Map(pair && pairs[scene.pairs.indexOf(pair)].quotas);
  // Without a target, it looks for eyes as high as its own.
  const target = pair?.target ?? { ...actor, heights: [actor.eye[1] - actor.feet[1]] };
  const storey = view.storey ?? view.storeyAt(actor.feet[1]);
  const lookout = new Lookout(surroundings, view.level.navmesh, storey, actor, target);
  const isChosen = actor.index === scene.chosen;
  return actor.senses.sights.flatMap((sight) => {
    const quota = valueAt(quotas.get(sight.name) ?? [], view.tick) ?? [
      0,
      Infinity,
      1,
      false,
      false,
      [],
      1,
      0,
    ];
    const [first, end, needed, isWidened, , blockers] = quota;
    const bodies = blockers.map((blocker) => scene.actors[blocker]);
    const cones = [new Cone(lookout, sight, quota, bodies)];
    if (
      isChosen &&
      !isWidened &&
      (sight.lose.range > sight.cone.range || sight.lose.fov > sight.cone.fov)
    )
      cones.push(
        new Cone(lookout, sight, [first, end, needed, true, false, blockers, 1, 0], bodies),
      );
    const detail = (isChosen || scene.actors.length <= 4 ? 2 : 1) - Number(view.isDraft);
    return cones.map((cone, at) => ({
      actor,
      cone,
      outline: outlineOf(cone, detail),
      isLoseBand: at > 0,
    }));
  });
}

/** The chosen observer's come last. @param {Scene} scene */
export function conesOf(scene) {
  if (!scene.view.layers.cones || scene.isOfOtherRun) return [];
  return scene.actors
    .filter(({ senses, isPlaced }) => senses.sights.length > 0 && isPlaced)
    .filter(({ index }) => !scene.view.isCrowd || index === scene.chosen)
    .sort((a, b) => Number(a.index === scene.chosen) - Number(b.index === scene.chosen))
    .flatMap((actor) => conesOfActor(scene, actor));
}
