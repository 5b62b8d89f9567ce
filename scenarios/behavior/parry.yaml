description: The hero's block turns the slash away at 0.25 s, and the knight staggers. A late block does not.
policy:
  archetypes:
    knight:
      sight: {main: {range: 10, fov: 360}}
      behavior: {actions: sword, reactions: light, movement: {speed: 0}}
  behavior:
    action_sets:
      sword: {actions: {slash: {cooldown: never, strike: {from: 0.2s, to: 0.3s}}}}
      light: {actions: {stagger: {reacts_to: parried}}}
      shield: {actions: {block: {duration: 0.3s, parries: true}}}
duration: 1s
actors:
  knight: {archetype: knight, at: [0, 0]}
  hero: {at: [2, 0], facing: 180}
behavior:
  cues: [{t: $block, actor: hero, performs: block}]
cases:
  in_time: {block: 0.25s, then: stagger, health: 100}
  late: {block: 0.3s, then: slash, health: 90}
expect:
  - {actor: knight, during: [0.3s, 0.95s], action: $then}
  - {actor: hero, t: 1s, health: $health}
