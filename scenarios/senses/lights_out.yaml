description: A lamp goes out and hides the thief, who then lights a torch.
policy:
  archetypes:
    guard:
      sight:
        main: {range: 20, fov: 90, gain_by_light: [{light: 0, factor: 0}, {light: 1, factor: 1}]}
duration: 3s
level:
  volumes:
    lamp: {kind: light, min: [8, -1, -2], max: [12, 3, 2], light: 0.8, present: [[0s, 1s]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0], light: 0}
script: [{t: 2s, actor: thief, light: 0.01}]
expect:  # An instant gain needs only a factor above 0.
  - {during: [0s, 0.95s], state: detected}
  - {during: [1s, 1.95s], state: lost, why: faint}
  - {during: [2s, 3s], state: detected}
