description: Nobody sees between the yard and the back of the deck above it, by either kind of line.
policy:
  archetypes:
    guard:
      sight: {main: {range: 30, fov: 90, los: $los}}
duration: 1s
level: {mesh: ../levels/deck.obj, navmesh: ../levels/deck.navmesh}
actors:
  red: {archetype: guard, team: red, at: [0, 0]}
  blue: {archetype: guard, team: blue, at: [26, $y, 0], facing: 180}
cases:  # Eye to eye, the line is 1.7 + 3 x 10 / 26 = 2.85 m up at x = 10, and meets the deck.
  collision: {los: collision, y: 3, outcome: unknown}
  navmesh: {los: navmesh, y: 3, outcome: unknown}
  collision_same_deck: {los: collision, y: 0, outcome: detected}
  navmesh_same_deck: {los: navmesh, y: 0, outcome: detected}
expect:
  - {observer: red, target: blue, state: $outcome}
  - {observer: blue, target: red, state: $outcome}
