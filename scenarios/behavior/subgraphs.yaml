description: >
  Two soldiers share a graph, whose combat subgraph goes by a tag. The archer loses the tag at 1 s and
  changes to melee. When the melee subgraph ends, the mode that holds it goes on.
policy:
  archetypes:
    soldier:
      sight: {main: {range: 20, fov: 360}}
      behavior: {graph: soldier}
  behavior:
    graphs:
      soldier:
        start: combat
        modes:
          combat:
            graph: melee
            variants: [{tag: has_bow, graph: ranged}]
            transitions: [{after: succeeded, to: rest}]
          rest: {}
      melee:
        start: charge
        modes:
          charge: {transitions: [{when: {in_mode_for: 2s}, ends: succeeded}]}
      ranged:
        start: aim
        modes: {aim: {}}
duration: 4s
actors:
  archer: {archetype: soldier, at: [0, 0], behavior: {tags: has_bow}}
  footman: {archetype: soldier, at: [0, 2]}
behavior:
  cues: [{t: 1s, actor: archer, remove_tags: has_bow}]
expect:
  - {actor: archer, modes: [combat/aim, combat/charge, combat, rest]}
  - {actor: archer, during: [1s, 2.95s], mode: combat/charge}
  - {actor: footman, during: [0s, 1.95s], mode: combat/charge}
  - {actor: footman, during: [2.05s, 4s], mode: rest}
