description: A guard hears further while it is suspicious, and no longer once it has forgotten.
policy:
  archetypes:
    guard:
      hearing:
        rings:
          - {range: 5}
          - {range: 15, when: [suspicious]}
      memory: {suspicious: 1s}
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
noises:
  - {t: 1s, source: thief, at: [4, 0]}
  - {t: $step, source: thief}
cases:  # The suspicion would end on the tick at 2 s, after that tick's senses have run.
  on_the_same_tick: {step: 1s, heard: 1}
  on_the_next_tick: {step: 1.05s, heard: 2}
  on_the_last_tick: {step: 2s, heard: 2}
  too_late: {step: 2.05s, heard: 1}
expect:
  - {heard: $heard}
