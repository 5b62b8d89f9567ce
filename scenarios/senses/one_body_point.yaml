description: A sight that tests only the chest misses a head over a wall.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, point: $point}}
duration: 0.5s
level:
  boxes:
    wall: {min: [9, 0, -2], max: [9.2, 1.4, 2]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0], body: {points: [1.7, 1.1]}}
cases:
  every_point: {point: all, check: {state: detected}}
  head: {point: 1, check: {state: detected}}
  chest: {point: 2, check: {why: occluded}}
  last_of_fewer: {point: 5, check: {why: occluded}}
expect: [$check]
