description: Body points turn with the target, so a shoulder shows at one facing and not at another.
policy: ../policies/sentry.yaml
duration: 1s
level:
  boxes:
    corner: {min: [9, 0, -3], max: [9.2, 3, 0.1]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0], facing: $facing, body: {points: [1.7, [0, 1.4, 0.3]]}}
cases:
  sticking_out: {facing: 0, outcome: detected}  # The right shoulder is at z = 0.3.
  tucked_in: {facing: 180, outcome: unknown}
expect:
  - {state: $outcome}
