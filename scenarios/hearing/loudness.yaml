description: Loudness scales the range of hearing, and the limit itself is heard.
policy: ../policies/listener.yaml
duration: 1s
golden: full
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [$x, 0]}
noises: [{t: 0.5s, source: thief, loudness: $loudness}]
cases:
  on_edge: {x: -40, loudness: 1, heard: 1}
  outside: {x: -40.001, loudness: 1, heard: 0}
  quiet_on_edge: {x: -10, loudness: 0.25, heard: 1}
  quiet_outside: {x: -10.001, loudness: 0.25, heard: 0}
  loud: {x: -80, loudness: 2, heard: 1}
expect:
  - {heard: $heard, never: detected}
