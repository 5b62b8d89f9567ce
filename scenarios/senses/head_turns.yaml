description: A guard stands still and turns its head, and the cone goes with it.
policy: ../policies/sentry.yaml
duration: 3s
golden: full
actors:
  guard: {archetype: guard, at: [0, 0], facing: 30, path: [{t: 3s, head: $head}]}
  thief: {at: {from: guard, bearing: 90, distance: 10}}
cases:  # At 30 degrees a second, the cone's edge reaches the thief after 1.5 s.
  to_the_right: {head: 90, outcome: detected}
  to_the_left: {head: -90, outcome: unknown}
expect:
  - {during: [0s, 1.45s], state: unknown}
  - {during: [1.5s, 3s], state: $outcome}
