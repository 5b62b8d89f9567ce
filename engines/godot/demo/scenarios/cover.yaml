description: A guard who faces east spots the player within a second, and loses him behind a wall.
duration: 10s
level:
  boxes:
    wall: {min: [3, 0, 1], max: [3.3, 3, 5]}
actors:
  guard: {archetype: guard, at: [0, 0], facing: -90}
  player:
    at: [7, 0]
    path: [{t: 2s, at: [7, 0]}, {t: 3s, at: [7, 5]}]
expect:
  - {sequence: [suspicious, detected, lost, unknown]}
  - {during: [0.2s, 0.9s], state: suspicious}
  - {t: 1.2s, state: detected}
  - {during: [3s, 10s], visible: false}
