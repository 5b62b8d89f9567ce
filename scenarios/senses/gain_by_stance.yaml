description: A crouching thief is noticed at half the pace, and a prone one only if all of it is in view.
policy:
  archetypes:
    guard:
      sight:
        main:
          range: 10
          fov: 90
          gain: 100
          by_stance: {crouch: {factor: 0.5}, prone: {factor: 0.2, min_points: 2}}
      meter: {decay: 10}
duration: 0.5s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [$distance, 0]
    stance: $stance
    body:
      stances:
        crouch: {eye: 0.9}
        prone: {eye: 0.3, points: [[-0.8, 0.3, 0], [0.8, 0.3, 0]]}
cases:  # At 9.5 m, one end of a prone thief is out of range.
  standing: {stance: stand, distance: 9.5, check: {t: 0.45s, meter: [50, 50]}}
  crouching: {stance: crouch, distance: 9.5, check: {t: 0.45s, meter: [25, 25]}}
  prone: {stance: prone, distance: 8, check: {t: 0.45s, meter: [10, 10]}}
  prone_and_half_seen: {stance: prone, distance: 9.5, check: {state: unknown, why: range}}
expect: [$check]
