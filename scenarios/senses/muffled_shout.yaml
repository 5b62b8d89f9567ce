description: A shout carries 20 m in the open and 8 m through a wall.
policy:
  archetypes:
    guard:
      sight: {main: {range: 6, fov: 90}}
      alerts: {range: 20, expiry: 5s, muffle: 0.4, ignores: [curtain]}
duration: 0.5s
level:
  boxes:
    wall: {min: [-3, 0, -5], max: [-2.8, $height, 5], layer: $layer}
actors:
  guard: {archetype: guard, at: [0, 0]}
  friend: {archetype: guard, at: [$x, 0]}
  thief: {at: [5, 0]}
cases:
  through_the_wall: {x: -8, height: 3, layer: stone, told: true}
  too_far_through_the_wall: {x: -8.001, height: 3, layer: stone, told: false}
  over_a_low_wall: {x: -20, height: 1.6, layer: stone, told: true}
  through_a_curtain: {x: -20, height: 3, layer: curtain, told: true}
expect:
  - {observer: friend, during: [0.05s, 0.5s], alerted: $told}
