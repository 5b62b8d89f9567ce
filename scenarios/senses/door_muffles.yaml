description: Each shut door on the way halves how far a noise carries.
policy:
  archetypes:
    guard:
      hearing: {range: 20, ignores: $ignores}
duration: 3s
level:
  boxes:
    inner: {min: [2, 0, -1], max: [2.1, 2.5, 1], layer: wood, muffle: 0.5, present: [[0s, 1s]]}
    outer: {min: [4, 0, -1], max: [4.1, 2.5, 1], layer: wood, muffle: 0.5, present: [[0s, 2s]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [$distance, 0]}
noises: [{t: 0.5s, source: thief, every: 1s}]
cases:  # The three noises carry 5 m, 10 m and 20 m.
  through_both: {distance: 5, ignores: [], heard: 3}
  not_through_both: {distance: 5.001, ignores: [], heard: 2}
  through_one: {distance: 10, ignores: [], heard: 2}
  not_through_one: {distance: 10.001, ignores: [], heard: 1}
  wood_ignored: {distance: 20, ignores: [wood], heard: 3}
expect:
  - {heard: $heard}
