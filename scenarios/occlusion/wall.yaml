description: A wall hides what is behind it, and nothing in front of it or beside it.
policy: ../policies/sentry.yaml
duration: 1s
level:
  boxes:
    wall: {min: [5, 0, -2], max: [5.3, 3, 2]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [$x, $z]}
cases:
  behind: {x: 10, z: 0, outcome: unknown}
  in_front: {x: 4.5, z: 0, outcome: detected}
  beside: {x: 10, z: 4.2, outcome: detected}  # The shadow ends at z = 2 x 10 / 5.
expect:
  - {state: $outcome}
