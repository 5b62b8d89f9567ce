description: A path, footsteps and a thrown stone, all from one stream of events.
policy:
  archetypes:
    guard:
      hearing: {range: 10, amount: 20}
duration: 5s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    path: {log: telemetry.jsonl, where: {event: move}}
noises:
  - {log: telemetry.jsonl, where: {event: step}, source: thief}
  - {log: telemetry.jsonl, where: {event: stone}}
expect:  # The steps fall at 7, 5 and 4 m, and carry 5, 5 and 3 m.
  - {target: thief, heard: 1}
  - {target: thief, t: 2s, state: suspicious, last_known: [-5, 0]}
  - {target: (noise), t: 4s, state: suspicious, last_known: [0, 6]}
