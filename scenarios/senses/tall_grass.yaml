description: Grass hides the body points that are in it, but not those above or behind it, nor from 3 m.
policy: ../policies/sentry.yaml
duration: 0.5s
level:
  volumes:
    grass: {kind: hiding, min: [2, 0, -2], max: [10, 1.7, 2], reveal: 3}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [$distance, 0], body: {points: [$height]}}
cases:
  in_it: {distance: 10, height: 1.7, check: {state: unknown, why: hidden}}
  head_above_it: {distance: 10, height: 1.701, check: {state: detected}}
  behind_it: {distance: 10.001, height: 1, check: {state: detected}}
  close_enough: {distance: 3, height: 1.7, check: {state: detected}}
  not_close_enough: {distance: 3.001, height: 1.7, check: {why: hidden}}
expect: [$check]
