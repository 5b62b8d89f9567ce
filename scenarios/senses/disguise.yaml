description: A thief who joins the guards' team is lost from view, and is detected again on leaving it.
policy: ../policies/sentry.yaml
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
script:
  - {t: 1s, actor: thief, team: $team}
  - {t: 2s, actor: thief, team: player}
cases:
  as_a_guard: {team: npc, meanwhile: lost}
  as_a_bandit: {team: bandits, meanwhile: detected}
expect:
  - {during: [0s, 0.95s], state: detected}
  - {during: [1s, 1.95s], state: $meanwhile}
  - {during: [2s, 3s], state: detected}
