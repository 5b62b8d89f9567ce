description: A script wipes a guard's memory of one thief or of all, and one still in view is noticed afresh.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
      acquire: {delay: 0.5s}
duration: 3s
golden: full
actors:
  guard: {archetype: guard, at: [0, 0]}
  bold: {at: [10, 0]}
  shy: {at: [10, 2], path: [{t: 1s, at: [-10, 2], jump: true}]}
script: [{t: 2s, actor: guard, forget: $whom}]
cases:
  one: {whom: [shy], meanwhile: detected}
  all: {whom: all, meanwhile: suspicious}
expect:
  - {target: shy, during: [1s, 1.95s], state: lost}
  - {target: shy, during: [2s, 3s], state: forgotten, last_known: none}
  - {target: bold, during: [2s, 2.45s], state: $meanwhile}
  - {target: bold, during: [2.5s, 3s], state: detected}
