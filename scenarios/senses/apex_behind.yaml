description: A cone that starts 1 m behind the eye takes in the shoulders, and is no shorter for it.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, apex_behind: $behind}}
duration: 0.5s
golden: full
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: $at}
cases:  # From the apex at x = -1, the point [0, 1] is 45 degrees off.
  at_the_shoulder: {behind: 1, at: [0, 1], check: {state: detected}}
  past_the_shoulder: {behind: 1, at: [0, 1.001], check: {why: angle}}
  apex_at_the_eye: {behind: 0, at: [0, 1], check: {why: angle}}
  behind_the_apex: {behind: 1, at: [-1.001, 0], check: {why: angle}}
  at_the_range: {behind: 1, at: [20, 0], check: {state: detected}}
  past_the_range: {behind: 1, at: [20.001, 0], check: {why: range}}
expect: [$check]
