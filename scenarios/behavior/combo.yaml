description: >
  With the chain bonus the cross scores 1.2 and the uppercut 1.05, so each beats the jab's 1 in turn. The
  uppercut's recovery then stops all attacks for a second. Without the bonus there are only jabs.
policy:
  archetypes:
    boxer:
      sight: {main: {range: 10, fov: 360}}
      behavior: {actions: fists}
  behavior:
    action_sets:
      fists:
        chain_bonus: $bonus
        actions:
          jab: &punch {duration: 0.5s, novelty_cost: 0, strike: {damage: 1}}
          cross: {<<: *punch, weight: 0.8, follows: jab}
          uppercut: {<<: *punch, weight: 0.7, follows: cross, only_follows: true, recovery: 1s}
duration: 3.2s
behavior: {}
actors:
  boxer: {archetype: boxer, at: [0, 0]}
  sack: {at: [2, 0]}
cases:
  chained: {bonus: 1.5, punches: [jab, cross, uppercut, jab, cross], then: none}
  no_bonus: {bonus: 1, punches: [jab, jab, jab, jab, jab, jab, jab], then: jab}
expect:
  - {actions: $punches}
  - {during: [1.5s, 2.45s], action: $then}
  - {t: 2.5s, action: jab}
