description: A far noise is placed up to 3 m off, where the seed says, and a near one exactly.
policy:
  archetypes:
    guard:
      hearing:
        rings:
          - {range: 5}
          - {range: 20, scatter: 3}
duration: 1s
seed: $seed
golden: full
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [$distance, 0]}
noises: [{t: 0.5s, source: thief}]
cases:  # The places follow from the seed, tick 10 and the two names.
  near: {seed: 1, distance: 5, place: [5, 0]}
  far: {seed: 1, distance: 20, place: [18.497, -1.054]}
  another_seed: {seed: 2, distance: 20, place: [19.928, -2.883]}
expect:
  - {during: [0.5s, 1s], last_known: $place}
