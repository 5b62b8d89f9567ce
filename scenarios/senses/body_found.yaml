description: A body on the floor makes a guard suspicious for as long as it is in view, and is never detected.
policy: ../policies/sentry.yaml
duration: 2s
actors:
  guard: {archetype: guard, at: [0, 0]}
  find: {kind: $kind, at: [10, 0], body: {points: [0.2]}, present: [[1s, never]]}
cases:
  body: {kind: object, check: {during: [1s, 2s], state: suspicious, last_known: [10, 0]}}
  living: {kind: character, check: {during: [1s, 2s], state: detected}}
  only_a_sound: {kind: sound, check: {state: unknown, why: absent}}
expect:
  - {during: [0s, 0.95s], state: unknown}
  - $check
