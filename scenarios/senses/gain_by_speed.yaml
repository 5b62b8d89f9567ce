description: A runner fills the meter five times as fast as one who stands still.
policy:
  archetypes:
    guard:
      sight:
        main:
          range: 20
          fov: 90
          gain: 100
          gain_by_speed: [{speed: 0, factor: 0.2}, {speed: 5, factor: 1}]
      meter: {decay: 10}
duration: 0.5s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0], path: [{t: 1s, at: [10, $speed]}]}
cases:  # Speed is 0 on tick 0, which gives 1 point. The next nine give 1, 3 or 5 each.
  still: {speed: 0, meter: 10}
  walking: {speed: 2.5, meter: 28}
  sprinting: {speed: 8, meter: 46}
expect:
  - {t: 0.45s, meter: [$meter, $meter]}
