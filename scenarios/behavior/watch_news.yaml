description: Each new noise makes a watch last its 2 s again, and the mode is entered only once.
policy:
  archetypes:
    cat:
      hearing: {range: 20, amount: 10}
      behavior: {graph: cat}
  behavior:
    graphs:
      cat:
        start: doze
        modes:
          doze: {transitions: [{when: {aware: suspicious}, to: listen}]}
          listen: {tasks: {do: watch, pause: 2s}, transitions: [{after: succeeded, to: wash}]}
          wash: {}
duration: 6s
behavior: {}
actors:
  cat: {archetype: cat, at: [0, 0]}
  mouse: {at: [0, 5]}
noises:
  - {t: 1s, source: mouse, every: 1s, until: $last_noise}
cases:
  one_noise: {last_noise: 1s, last_listening: 3s, first_washing: 3.05s}
  three_noises: {last_noise: 3s, last_listening: 5s, first_washing: 5.05s}
expect:
  - {modes: [doze, listen, wash]}
  - {during: [1s, $last_listening], mode: listen}
  - {during: [$first_washing, 6s], mode: wash}
