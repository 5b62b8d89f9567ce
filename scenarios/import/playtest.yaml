description: Two actors replayed from an Unreal log, in which the guard's yaw wraps from 170 to -170.
space: unreal
policy: ../policies/sentry.yaml
duration: 6s
actors:
  guard: {archetype: guard, pivot: 88, path: {log: playtest.csv, start: 61s}}
  thief: {pivot: 88, path: {log: playtest.csv, start: 61s}}
expect:
  # The thief's bearing is 180 + atan((1500 - 500t) / 1000), and the cone's edge 215 + 10t until 2 s:
  # they meet at 1 s. The other edge, at 145, is passed at 4.4004 s.
  - {during: [0s, 0.95s], state: unknown}
  - {during: [1s, 4.4s], state: detected}
  - {during: [4.45s, 6s], state: lost, last_known: [-1000, 700, 0]}
