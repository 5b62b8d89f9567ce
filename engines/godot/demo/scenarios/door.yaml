description: The yard's door hides the player from the sentry, and its window does not.
duration: 6s
level: {scene: "res://yard.tscn"}
actors:
  Sentry: {archetype: guard, at: [2, -5], facing: 190}
  player:
    at: [-1, 3]
    path: [{t: 3s, at: [9, 2.5], jump: true}]
expect:
  - {during: [0s, 2.9s], visible: false}
  - {t: 5s, state: detected}
