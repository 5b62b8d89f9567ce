description: A crossing of 1.8 s falls between samples that are 2 s apart.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, interval: $interval}}
duration: 5s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [-10, 0]
    path:
      - {t: 2.1s, at: [10, 0], jump: true}
      - {t: 3.9s, at: [-10, 0], jump: true}
cases:
  missed: {interval: 2s, before: 5s, outcome: unknown}
  just_caught: {interval: 1.8s, before: 3.55s, outcome: detected}  # the sample at 3.6 s
  caught: {interval: 0.5s, before: 2.45s, outcome: detected}
expect:
  - {during: [0s, $before], state: unknown}
  - {t: 3.6s, state: $outcome}
