description: A sight without a line test, such as a dog's nose, pays no heed to walls.
policy:
  archetypes:
    dog:
      sight: {nose: {range: 5, fov: 360, los: $los}}
duration: 1s
level:
  boxes:
    wall: {min: [2, 0, -5], max: [2.2, 3, 5]}
actors:
  dog: {archetype: dog, at: [0, 0]}
  thief: {at: [4, 0]}
cases:
  no_line_test: {los: none, outcome: detected}
  line_test: {los: collision, outcome: unknown}
expect:
  - {state: $outcome}
