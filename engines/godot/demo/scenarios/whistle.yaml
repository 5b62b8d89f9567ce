description: A whistle behind a guard's back makes him wonder, and no more.
duration: 6s
actors:
  guard: {archetype: guard, at: [0, 0]}
  player: {at: [0, 5]}
noises:
  - {t: 1s, source: player}
expect:
  - {sequence: [suspicious, unknown]}
  - {visible: false}
