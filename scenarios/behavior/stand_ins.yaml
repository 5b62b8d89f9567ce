description: A scenario gives fixed answers for the conditions, scorers and tasks that a game would register.
policy:
  archetypes:
    bard: {behavior: {graph: bard, actions: songs}}
  behavior:
    graphs:
      bard:
        start: [tune, sleep]
        modes:
          tune:
            enter: {custom: has_audience}
            tasks: {do: custom, name: tune_lute}
            transitions: [{after: succeeded, to: perform}]
          perform: {tasks: act}
          sleep: {}
    action_sets:
      songs:
        actions:
          ballad: {needs_sight: false}
          jig: {needs_sight: false, scorers: merriment}
duration: 0.5s
actors:
  bard: {archetype: bard, at: [0, 0]}
behavior:
  stand_ins:
    has_audience: {holds: $audience}
    merriment: {score: $merriment}
    tune_lute: {status: succeeded}
cases:
  merry: {audience: true, merriment: 2, modes: [tune, perform], song: jig}
  glum: {audience: true, merriment: 0.5, modes: [tune, perform], song: ballad}
  alone: {audience: false, merriment: 2, modes: [sleep], song: none}
expect:
  - {modes: $modes}
  - {t: 0.5s, action: $song}
