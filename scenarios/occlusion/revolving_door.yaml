description: A leaf turns about its middle for ever, and a trap comes up now and then.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
duration: 7s
level:
  mesh:
    file: ../levels/gatehouse.obj
    at: [5, 0, 0.5]
    objects:
      Gate: {hinge: [5, 0.5], path: {keyframes: [{t: 4s, turn: 360}], loop: true}}
  boxes:
    trap:
      min: [7, -3, -1]
      max: [8, 0, 1]
      path:
        keyframes: [{t: 2s, at: [0, 3, 0], jump: true}, {t: 2.5s, at: [0, 0], jump: true}]
        loop: true
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
expect:
  # The leaf reaches the line, 0.5 m from its middle, except from 60 to 120 degrees of a half turn.
  - {during: [0s, 0.65s], why: occluded}
  - {during: [0.7s, 1.3s], visible: true}
  - {during: [1.35s, 2.65s], why: occluded}
  # The trap is up for the last 0.5 s of every 2.5 s.
  - {during: [3.35s, 4.95s], why: occluded}
  - {during: [5s, 5.3s], visible: true}
  - {during: [5.35s, 6.65s], why: occluded}
  - {during: [6.7s, 6.95s], visible: true}
