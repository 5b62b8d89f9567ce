description: A duellist who is looked at feels threatened and blocks; once ignored, it jabs again.
policy:
  behavior:
    graphs:
      stand: {start: duel, modes: {duel: {tasks: act}}}
    action_sets:
      duel:
        actions:
          jab: {duration: 0.5s, novelty_cost: 0}
          block: {duration: 0.5s, novelty_cost: 0, weight: 0.75, defensive: true}
  archetypes:
    duellist:
      sight: {main: {range: 10, fov: 90}}
      behavior: {graph: stand, actions: duel}
duration: 4.9s
behavior: {}
actors:
  duellist: {archetype: duellist, at: [3, 0], facing: 180}
  hero:
    at: [0, 0]
    facing: 180
    path:
      - {t: 1s, facing: $look, jump: true}
      - {t: 3s, facing: 180, jump: true}
cases:
  # Each watched tick, from 20 to 59, adds 0.05, and each later one takes 0.025.
  on_the_edge: {look: 45, rising: 0.6, falling: 0.5, answer: block}
  just_past: {look: 45.001, rising: 0, falling: 0, answer: jab}
expect:
  - {t: 1.55s, threat: $rising}
  - {t: 3.95s, threat: $falling}
  - {during: [0s, 1.95s], action: jab}
  - {during: [2s, 3.95s], action: $answer}
  - {during: [4s, 4.9s], action: jab}
