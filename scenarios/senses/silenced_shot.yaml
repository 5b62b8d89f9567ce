description: A hidden shot makes its victim suspicious where it stands, and does not give the shooter away.
policy:
  archetypes:
    guard:
      hearing: {range: 10, amount: 5}
      meter: {suspicious: 30, decay: 10}
duration: 2s
golden: full
actors:
  guard: {archetype: guard, at: [1, 2]}
  sniper: {at: [-29, 2]}
damage: [{t: 1s, source: sniper, victim: guard, hidden: $hidden}]
noises: [{t: 1s, source: sniper, loudness: $loudness}]
cases:
  silenced: {hidden: true, loudness: 1, state: suspicious, meter: 30, place: [1, 2], sense: damage}
  also_heard: {hidden: true, loudness: 3, state: suspicious, meter: 30, place: [-29, 2], sense: hearing}
  plain: {hidden: false, loudness: 1, state: detected, meter: 100, place: [-29, 2], sense: damage}
expect:
  - {during: [0s, 0.95s], state: unknown}
  - {t: 1s, state: $state, meter: [$meter, $meter], last_known: $place, sense: $sense}
