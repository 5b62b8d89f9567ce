description: A guard searches where it last saw the thief, wherever the thief has really gone.
policy: ../policies/acting_guard.yaml
duration: 8.5s
behavior: {}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [10, 0]
    path: [{t: 1s, at: $hideout, jump: true}]
cases:
  behind: {hideout: [-20, 0]}
  aside: {hideout: [10, 30]}
expect:
  - {modes: [fight, search]}
  - {during: [1s, 8.5s], mode: search}
  - {during: [5s, 6s], at: [10, 0]}
  # The next spot is at least 2 m on and within 8 m.
  - {during: [6s, 8.5s], at: [10, 0], within: 8}
