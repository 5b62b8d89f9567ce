description: Each metre of hedge takes a quarter of the gain, so that a fringe slows detection and 4 m stop it.
policy:
  archetypes:
    guard: {sight: {main: {range: 40, fov: 100, gain: $gain}}, meter: {decay: 10}}
duration: 5s
level:
  volumes:
    hedge: {kind: smoke, min: [14, 0, -3], max: [$far, 3, 3], density: 0.25, layer: foliage}
    mist: {kind: smoke, min: [0, 0, 4], max: [30, 3, 9], density: 0.1}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: $at}
# The twentieth tick is at 0.95 s.
cases:
  fringe: {far: 14.04, gain: 50, at: [25, 0], check: {t: 0.95s, meter: [49.5, 49.5]}}
  half: {far: 16, gain: 50, at: [25, 0], check: {t: 3.95s, becomes: detected}}
  standing_in_it: {far: 20, gain: 50, at: [17, 0], check: {t: 0.95s, meter: [12.5, 12.5]}}
  deep: {far: 18, gain: 50, at: [25, 0], check: {state: unknown, why: smoke}}
  nearly_too_deep: {far: 17.999, gain: instant, at: [25, 0], check: {state: detected}}
  # The last fifth of its 13 m.
  aslant: {far: 16, gain: 50, at: [12, 5], check: {t: 0.95s, meter: [37, 37]}}
expect: [$check]
