description: A far target is seen on time although 24 near pairs would use up a budget of rays per frame.
policy:
  archetypes:
    guard:
      sight: {main: {range: 30, fov: 180}}
duration: 3s
golden: states
level:
  boxes:
    gate: {min: [20, 0, -3], max: [20.2, 3, 3], present: [[0s, 1s], [2s, 4s]]}
actors:
  guard1: {archetype: guard, at: [0, -0.9]}
  guard2: {archetype: guard, at: [0, -0.3]}
  guard3: {archetype: guard, at: [0, 0.3]}
  guard4: {archetype: guard, at: [0, 0.9]}
  near1: {at: [2, -1.25]}
  near2: {at: [2, -0.75]}
  near3: {at: [2, -0.25]}
  near4: {at: [2, 0.25]}
  near5: {at: [2, 0.75]}
  near6: {at: [2, 1.25]}
  straggler: {at: [29, 0]}
expect:
  - {observer: guard1, target: near1, state: detected}
  - {observer: guard4, target: near6, state: detected}
  - {observer: guard1, target: straggler, during: [1s, 1.95s], state: detected}
  - {observer: guard2, target: straggler, during: [1s, 1.95s], state: detected}
  - {observer: guard3, target: straggler, during: [1s, 1.95s], state: detected}
  - {observer: guard4, target: straggler, during: [1s, 1.95s], state: detected}
  - {observer: guard4, target: straggler, during: [2s, 3s], state: lost}
