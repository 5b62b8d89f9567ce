description: Saving and loading does not calm a guard who is searching.
duration: 6s
actors:
  guard: {archetype: guard, at: [0, 0]}
  player:
    at: [0, -5]
    path: [{t: 2s, at: [0, 20], jump: true}]
script:
  - {t: 4s, save_load: true}
expect:
  - {during: [3.5s, 5.5s], state: lost}
