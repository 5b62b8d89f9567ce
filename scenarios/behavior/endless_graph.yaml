description: Two modes that always lead to each other take one transition a tick, and cannot hang the run.
policy:
  archetypes:
    ditherer: {behavior: {graph: dither}}
  behavior:
    graphs:
      dither:
        start: left
        modes:
          left: {transitions: [{to: right}]}
          right: {transitions: [{to: left}]}
duration: 0.2s
behavior: {}
actors:
  ditherer: {archetype: ditherer, at: [0, 0]}
expect:
  - {modes: [left, right, left, right, left]}
