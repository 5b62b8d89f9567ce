description: A guard ignores a neutral who stands nearer than the thief, and a gossip does not.
policy:
  attitudes: [{teams: [npc, town], is: neutral}]
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
    gossip:
      detects: [hostile, neutral]
      sight: {main: {range: 20, fov: 90}}
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0]}
  gossip: {archetype: gossip, at: [0, 1]}
  baker: {team: town, at: [4, 0]}
  thief: {at: [10, 0]}
expect:
  - {observer: guard, primary: thief}
  - {observer: gossip, primary: baker}
  - {observer: gossip, target: thief, state: detected}
