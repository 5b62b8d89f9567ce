description: A guard who has heard something sees twice as far, from the next tick on and whoever made the noise.
policy:
  archetypes:
    guard:
      sight:
        calm: {range: 10, fov: 90, when: [unknown, forgotten]}
        wary: {range: 20, fov: 90, when: [suspicious, lost, detected]}
      hearing: {range: 10}
duration: 2s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [15, 0]}
noises: [{t: 1s, at: $noise}]
cases:
  hears_a_stone: {noise: [-10, 0], outcome: detected}
  hears_nothing: {noise: [-10.001, 0], outcome: unknown}
expect:
  - {target: thief, during: [0s, 1s], state: unknown, why: inactive}
  - {target: thief, during: [1.05s, 2s], state: $outcome}
