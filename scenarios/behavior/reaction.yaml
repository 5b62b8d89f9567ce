description: A hit is felt on the next tick, and a flinch cuts the wind-up short unless that is armoured.
policy:
  archetypes:
    knight:
      sight: {main: {range: 10, fov: 360}}
      behavior: {actions: sword, reactions: light, movement: {speed: 0}}
  behavior:
    action_sets:
      sword:
        actions:
          cleave:
            duration: 2s
            cooldown: never
            interruptible: $interruptible
            strike: {from: 1.5s, to: 1.7s}
      light:
        actions:
          flinch: {reacts_to: hit, duration: 0.5s}
          collapse: {reacts_to: hit, weight: 2, health: [0, 0, 0.3, 0.3]}
          look_up: {reacts_to: alerted, weight: 9}
duration: 2.5s
actors:
  knight: {archetype: knight, at: [0, 0]}
  hero: {at: [2, 0], facing: 180}
behavior:
  cues: [{t: 0.5s, actor: hero, hits: knight, damage: $damage}]
cases:
  flinches: {interruptible: true, damage: 10, then: flinch, hits: 0}
  collapses: {interruptible: true, damage: 70, then: collapse, hits: 0}
  armoured: {interruptible: false, damage: 10, then: cleave, hits: 1}
expect:
  - {actor: knight, during: [0s, 0.5s], action: cleave}
  - {actor: knight, during: [0.55s, 1s], action: $then}
  - {actor: knight, hits: $hits}
  - {t: 0.55s, sense: damage}
