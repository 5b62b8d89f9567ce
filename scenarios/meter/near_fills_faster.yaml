description: Where two sights see, the higher gain fills the meter, not their sum.
policy:
  archetypes:
    guard:
      sight:
        near: {range: 5, fov: 90, gain: 100}
        far: {range: 20, fov: 90, gain: 25}
      meter: {decay: 10}
duration: 5s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [$x, 0]}
cases:
  near: {x: 4, before: 0.9s, full: 0.95s}  # 20 ticks of 5 points
  far: {x: 15, before: 3.9s, full: 3.95s}  # 80 ticks of 1.25
expect:
  - {during: [0s, $before], state: suspicious}
  - {t: $full, state: detected}
