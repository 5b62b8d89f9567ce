description: The meter fills more slowly in the corner of the eye, on either side.
policy:
  archetypes:
    guard:
      sight:
        main:
          range: 20
          fov: 160
          gain: 100
          gain_by_angle: [{angle: 10, factor: 1}, {angle: 60, factor: 0.2}]
      meter: {decay: 10}
duration: 0.5s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: {from: guard, bearing: $bearing, distance: 10}}
cases:  # Ten ticks have run by 0.45 s, so the meter is 50 times the factor.
  on_the_first_knot: {bearing: 10, meter: 50}
  right: {bearing: 35, meter: 30}
  left: {bearing: -35, meter: 30}
  past_the_last_knot: {bearing: 75, meter: 10}
expect:
  - {t: 0.45s, meter: [$meter, $meter]}
