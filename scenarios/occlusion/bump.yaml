description: Lines run from the eye, so a bump in the floor hides nobody.
policy: ../policies/sentry.yaml
duration: 1s
level:
  boxes:
    bump: {min: [4.5, -0.1, -3], max: [5.5, $height, 3]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
cases:  # A line from the guard's feet to the head would pass x = 5 only 0.85 m up.
  bump: {height: 0.2, outcome: detected}
  counter: {height: 1.2, outcome: detected}
  wall: {height: 2, outcome: unknown}
expect:
  - {state: $outcome}
