description: Of six enemies three attack, two flank and one waits. When an attacker falls, the others move up.
policy:
  behavior:
    action_sets:
      spear:
        actions:
          sweep: {distance: [0, 0, 3.2, 3.2], cooldown: 1s, strike: {reach: 3, damage: 1}}
  archetypes:
    bandit:
      sight: {main: {range: 20, fov: 360}}
      behavior: {roles: {attacker: {actions: spear}}}
duration: 10s
actors:
  hero: {at: [0, 0]}
  # The nearest first.
  ann: {archetype: bandit, at: [5, 0], facing: 180}
  bo: {archetype: bandit, at: [-6, 0]}
  cy: {archetype: bandit, at: [0, 7], facing: 270}
  dee: {archetype: bandit, at: [6, 6], facing: 225}
  ed: {archetype: bandit, at: [7, -7], facing: 135}
  flo: {archetype: bandit, at: [-8, 8], facing: 315}
behavior:
  cues: [{t: 6.5s, actor: hero, hits: ann, damage: 100}]
expect:
  - {actor: ann, during: [0s, 6.45s], role: attacker, hits: [2, 4]}
  - {actor: ann, during: [6.5s, 10s], role: none, hits: 0}
  - {actor: bo, role: attacker, hits: [3, 5]}
  - {actor: cy, role: attacker, hits: [3, 5]}
  - {actor: cy, target: hero, during: [2s, 10s], distance: [2, 4]}
  - {actor: dee, during: [0s, 6.95s], role: flanker, action: none}
  - {actor: ed, during: [0s, 6.95s], role: flanker, action: none}
  - {actor: dee, target: hero, during: [4s, 6.95s], off_facing: [90, 180]}
  - {actor: ed, target: hero, during: [4s, 6.95s], off_facing: [90, 180]}
  - {actor: flo, target: hero, during: [2s, 6.95s], role: waiter, distance: [5, 7]}
  # Roles are open again at 7 s. Both flankers are 4 m away, and the tie goes to the first name.
  - {actor: dee, during: [7s, 10s], role: attacker}
  - {actor: ed, during: [7s, 10s], role: flanker}
  - {actor: flo, during: [7s, 10s], role: flanker}
