// Turns a cone into polygons, from a fan of bearings that is finer where its edge is.

/** @typedef {{aside: number, spans: number[]}} Spoke */
/** @typedef {{areas: number[][], lines: number[][]}} ConeOutline Each is forward, right, forward, right... */

/** The steps in half a turn, and how often one may be halved. */
const fans = [
  [18, 1],
  [36, 3],
  [90, 4],
];

/** Whether straight lines may join the ends of two spokes' spans. @param {Spoke} a @param {Spoke} b */
function areAlike(a, b) {
  return (
    a.spans.length === b.spans.length &&
    a.spans.every((out, at) => Math.abs(out - b.spans[at]) < 80 + out / 16)
  );
}

/** @param {import("./cone.js").Cone} cone @param {number} detail */
function fanOf(cone, detail) {
  const [steps, halvings] = fans[detail];
  const bearings = Array.from({ length: 2 * steps + 1 }, (_, at) => (at / steps - 1) * Math.PI);
  bearings.push(cone.lookout.toTarget.aside);
  if (cone.shape.half < Math.PI) bearings.push(cone.shape.half, -cone.shape.half);
  const spokeAt = (/** @type {number} */ aside) => ({ aside, spans: cone.spansAt(aside) });
  /** @type {Spoke[]} */
  const fan = [];
  /** @param {Spoke} next @param {number} depth */
  const add = (next, depth) => {
    const last = fan.at(-1);
    if (last && depth > 0 && !areAlike(last, next)) {
      add(spokeAt((last.aside + next.aside) / 2), depth - 1);
      add(next, depth - 1);
    } else {
      fan.push(next);
    }
  };
  for (const aside of bearings.sort((a, b) => a - b)) add(spokeAt(aside), halvings);
  return fan;
}

/** @param {number} aside @param {number} out */
function placeAt(aside, out) {
  return [out * Math.cos(aside), out * Math.sin(aside)];
}

/** @param {import("./cone.js").Cone} cone @param {number} detail From 0 to 2. @returns {ConeOutline} */
export function outlineOf(cone, detail) {
  const fan = fanOf(cone, detail);
  /** @type {ConeOutline} */
  const outline = { areas: [], lines: [] };
  let start = 0;
  for (let end = 1; end <= fan.length; end++) {
    const [last, next] = [fan[end - 1], fan[end]];
    if (next && areAlike(last, next)) continue;
    // Between two that differ, the earlier holds; the edge is then what only one of them covers.
    const run = [...fan.slice(start, end), { ...last, aside: (next ?? last).aside }];
    for (let at = 0; at < last.spans.length; at += 2) {
      const near = run.flatMap(({ aside, spans }) => placeAt(aside, spans[at]));
      const far = run.toReversed().flatMap(({ aside, spans }) => placeAt(aside, spans[at + 1]));
      outline.areas.push([...near, ...far]);
      outline.lines.push(near, far);
    }
    const ends = next ? [...last.spans, ...next.spans].sort((a, b) => a - b) : [];
    for (let at = 0; at < ends.length; at += 2)
      outline.lines.push([...placeAt(next.aside, ends[at]), ...placeAt(next.aside, ends[at + 1])]);
    start = end;
  }
  return outline;
}
