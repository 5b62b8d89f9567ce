description: A guard brushes past a locker, and feels the one in it only if it does not stop touch.
policy:
  archetypes:
    guard: {touch: true, sight: {main: {range: 20, fov: 100}}}
duration: 2s
level:
  volumes:
    locker: {kind: hiding, min: [1.7, 0, 0.2], max: [2.3, $top, 0.8], stops_touch: $stops}
actors:
  guard: {archetype: guard, at: [0, 0], path: [{t: 2s, at: [4, 0]}]}
  thief: {at: [2, 0.5], body: {points: [1]}}
# They are within 0.6 m from x = 1.668.
cases:
  shut: {top: 2, stops: true, check: {state: unknown}}
  only_a_curtain: {top: 2, stops: false, check: {t: 0.85s, becomes: detected}}
  head_sticks_out: {top: 1.699, stops: true, check: {t: 0.85s, becomes: detected}}
expect: [$check]
