description: The light at the thief's feet sets the gain, and where volumes overlap the brightest counts.
policy:
  archetypes:
    guard:
      sight:
        main:
          range: 30
          fov: 90
          gain: 100
          gain_by_light: [{light: 0.1, factor: 0}, {light: 0.9, factor: 1}]
      meter: {decay: 10}
duration: 0.5s
level:
  volumes:
    shadow: {kind: light, min: [10, -1, -5], max: [20, 0.5, 5], light: 0.1}
    candle: {kind: light, min: [14, -1, -1], max: [16, 3, 1], light: 0.3}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [$distance, 0], light: 0.5}
cases:  # A light of 0.5 gives the factor 0.5, and one of 0.3 gives 0.25.
  before_the_shadow: {distance: 9.999, check: {t: 0.45s, meter: [25, 25]}}
  on_its_edge: {distance: 10, check: {state: unknown, why: faint}}
  by_the_candle: {distance: 15, check: {t: 0.45s, meter: [12.5, 12.5]}}
expect: [$check]
