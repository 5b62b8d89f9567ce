description: A shot gives away where it was fired, not where the shooter walks afterwards.
policy: ../policies/listener.yaml
duration: 7s
actors:
  guard: {archetype: guard, at: [0, 0]}
  shooter:
    at: [30, 0]
    path:
      - {t: 1s, at: [30, 0]}
      - {t: 7s, at: [30, 9]}
noises: [{t: 1s, source: shooter}]
expect:
  - {during: [1s, 5.95s], state: suspicious, last_known: [30, 0], sense: hearing}
  - {t: 6s, state: forgotten, last_known: none}
