description: The meter fills more slowly the further off the thief is, and not at all where the curve is 0.
policy:
  archetypes:
    guard:
      sight:
        main:
          range: 30
          fov: 90
          gain: 100
          gain_by_distance: [{distance: 5, factor: 1}, {distance: 15, factor: 0.2}, {distance: 20, factor: 0}]
      meter: {decay: 10}
duration: 0.5s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [$distance, 0]}
cases:  # Ten ticks have run by 0.45 s, so the meter is 50 times the factor.
  before_the_first_knot: {distance: 3, check: {t: 0.45s, meter: [50, 50]}}
  between_knots: {distance: 10, check: {t: 0.45s, meter: [30, 30]}}
  just_above_zero: {distance: 19.999, check: {t: 0.45s, meter: [0.002, 0.002], state: suspicious}}
  at_zero: {distance: 20, check: {state: unknown, why: faint}}
expect: [$check]
