description: Plays whatever the fuzzer has written as a log.
policy: {archetypes: {guard: {sight: {main: {range: 10, fov: 90}}}}}
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {path: {log: fuzzed.log}}
