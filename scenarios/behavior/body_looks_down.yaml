description: >
  A guard touches a crouching thief who is 55 degrees under its gaze. It looks down, sees him, and follows at a distance.
policy:
  archetypes:
    guard:
      sight: {main: {range: 40, fov: 150, vertical_fov: 90}}
      touch: true
      release: {delay: 3s}
      behavior: {footwork: {attacker: {strafe: {duration: 0}}}}
duration: 6s
behavior: {}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [0.55, 0], body: {points: [0.9]}, path: [{t: 6s, at: [7.75, 0]}]}
expect:
  - {t: 0s, why: angle}
  - {during: [0.05s, 6s], visible: true}
  - {target: thief, during: [0.5s, 6s], distance: [2, 4.07]}  # The thief's step is 0.06 m.
