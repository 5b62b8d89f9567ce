description: A door swings towards the guard. It uncovers one target, and then covers another.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
duration: 4s
level:
  boxes:
    door: {min: [5, 0, -1], max: [5, 2.2, 1], hinge: [5, -1], path: [{t: 2.9s, turn: 90}]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  ahead: {at: [10, 0]}
  aside: {at: [8, -2]}
expect:
  # The free end is at z = 2 cos(turn) - 1, which is 0 at 60 degrees and 1.933 s.
  - {target: ahead, during: [0s, 1.9s], why: occluded}
  - {target: ahead, during: [1.95s, 4s], visible: true}
  # It meets the line z = -x / 4 at 82.9 degrees and 2.672 s.
  - {target: aside, during: [0s, 2.65s], visible: true}
  - {target: aside, during: [2.7s, 4s], why: occluded}
