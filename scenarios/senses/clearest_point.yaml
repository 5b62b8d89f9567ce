description: The point that shows best through a low hedge gives the gain, whichever is listed first.
policy:
  archetypes:
    guard: {sight: {main: {range: 40, fov: 100, gain: 50}}, meter: {decay: 10}}
duration: 1s
level:
  volumes:
    hedge: {kind: smoke, min: [8, 0, -3], max: [9, $top, 3], density: 0.5}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0], body: {points: [0.2, 1.7]}}
cases:
  head_above_it: {top: 1, meter: 50}
  all_behind_it: {top: 2, meter: 25}
expect: [{t: 0.95s, meter: [$meter, $meter]}]
