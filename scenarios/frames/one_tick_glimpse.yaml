description: A glimpse of one tick is caught even when a single slow frame spans all of it.
policy: ../policies/sentry.yaml
duration: 2s
loop: {fps: [1, 5, 15, 60, hitch]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [-10, 0]
    path:
      - {t: 1.25s, at: [10, 0], jump: true}
      - {t: 1.3s, at: [-10, 0], jump: true}
expect:
  - {t: 1.25s, state: detected}
  - {sequence: [detected, lost]}
