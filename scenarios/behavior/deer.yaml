description: >
  A doe notices only movement. She freezes at the hunter's first steps and grazes again after 2 s of
  quiet. His next steps fill her meter in 2 s; she bolts, and the herd, which saw nothing, runs her way.
policy:
  archetypes:
    deer:
      sight: {motion: {range: 12, fov: 360, min_speed: 0.5, gain: 50}}
      meter: {decay: 50}
      behavior: {graph: deer}
  behavior:
    graphs:
      deer:
        start: graze
        modes:
          graze:
            transitions:
              - &alarm {when: {any: [{state: detected}, {group_flees: true}]}, to: bolt}
              - {when: {sees: true}, to: freeze}
          freeze:
            tasks: {do: watch, pause: 2s}
            transitions: [*alarm, {after: succeeded, to: graze}]
          bolt:
            tasks: {do: flee, speed: 8, distance: 16}
            transitions: [{after: [succeeded, failed], to: graze}]
duration: 9s
actors:
  doe: {archetype: deer, at: [0, 0], facing: 90, behavior: {group: herd}}
  fawn: {archetype: deer, at: [-6, 4], behavior: {group: herd}}
  stag: {archetype: deer, at: [-6, -4], behavior: {group: herd}}
  hunter:
    at: [10, 0]
    path: [{t: 1s, at: [10, 0]}, {t: 2s, at: [9, 0]}, {t: 4s, at: [9, 0]}, {t: 7s, at: [6, 0]}]
expect:
  - {actor: doe, modes: [graze, freeze, graze, freeze, bolt, graze]}
  - {actor: doe, during: [1.05s, 3.05s], mode: freeze}
  - {actor: hunter, target: doe, during: [1.3s, 6s], off_facing: [0, 0]}
  - {actor: doe, during: [0s, 6s], at: [0, 0]}
  - {actor: doe, during: [8s, 9s], at: [-16, 0]}
  - {observer: fawn, target: hunter, state: unknown}
  - {actor: fawn, modes: [graze, bolt, graze]}
  - {actor: fawn, during: [8.05s, 9s], at: [-22, 4]}
  - {actor: stag, during: [8.05s, 9s], at: [-22, -4]}
