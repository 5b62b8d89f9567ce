description: Smoke hides what is behind it while it lasts, except from close by and from a thermal sight.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, ignores: $ignores}}
duration: 2s
level:
  volumes:
    cloud: {kind: smoke, min: [2, 0, 0], max: [4, 3, 2], reveal: 5, present: [[0s, 1s]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: $at}
cases:
  behind: {at: [10, 2], ignores: [], check: {during: [0s, 0.95s], why: smoke}}
  line_grazes_it: {at: [10, 0], ignores: [], check: {during: [0s, 0.95s], why: smoke}}
  line_misses_it: {at: [10, -0.001], ignores: [], check: {state: detected}}
  close_enough: {at: [5, 0], ignores: [], check: {state: detected}}
  not_close_enough: {at: [5.001, 0], ignores: [], check: {during: [0s, 0.95s], why: smoke}}
  thermal: {at: [10, 2], ignores: [smoke], check: {state: detected}}
expect:
  - $check
  - {during: [1s, 2s], state: detected}
