description: A sniper is a guard with a longer range and no hearing, and keeps the guard's angle.
policy:
  archetypes:
    guard:
      sight: {main: {range: 15, fov: 90}}
      hearing: {range: 50}
    sniper: {extends: guard, sight: {main: {range: 60}}, hearing: none}
duration: 0.5s
actors:
  watcher: {archetype: $archetype, at: [0, 0]}
  thief: {at: {from: watcher, bearing: $bearing, distance: 40}}
noises: [{t: 0s, source: thief}]
cases:
  guard: {archetype: guard, bearing: 45, outcome: suspicious}
  sniper: {archetype: sniper, bearing: 45, outcome: detected}
  past_the_snipers_edge: {archetype: sniper, bearing: 45.001, outcome: unknown}
expect:
  - {state: $outcome}
