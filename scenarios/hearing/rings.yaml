description: The smallest ring that reaches a noise decides what it does, and the innermost detects.
policy:
  archetypes:
    guard:
      hearing:
        rings: [{range: 2, acquires: true}, {range: 6, amount: 50}, {range: 15, amount: 10}]
      meter: {suspicious: 30, decay: 10}
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [$x, 0]}
noises: [{t: 0.5s, source: thief}]
cases:
  inner: {x: 2, meter: 100, outcome: detected}
  middle: {x: 5, meter: 50, outcome: suspicious}
  outer: {x: 10, meter: 10, outcome: unknown}
expect:
  - {t: 0.5s, meter: [$meter, $meter], state: $outcome}
