description: A thief is heard, seen, reported upstairs, lost behind a wall and at last forgotten.
policy: ../policies/stealth.yaml
duration: 13s
level: {mesh: ../levels/keep.obj}
actors:
  porter:
    archetype: guard
    at: [6, 13.5]
    facing: 180
    path: [{t: 2s, facing: 0, jump: true}]
  steward: {archetype: guard, at: [14, 4, 5]}
  thief:
    at: [16, 13.5]
    path:
      - {t: 4s, at: [16, 13.5]}
      - {t: 5s, at: [16, 9.5]}
noises: [{t: 1s, source: thief}]
expect:
  # 10 m through the doorway is in the outer ring. The steward's is halved by the floor.
  - {observer: porter, during: [1s, 2.7s], state: suspicious}
  - {observer: steward, heard: 0}
  # The other 80 points take 16 ticks from 2 s. The jamb hides z below 11.08, first sampled at 4.7 s.
  - {observer: porter, during: [2.75s, 5.65s], state: detected}
  - {observer: porter, during: [5.7s, 11.65s], state: lost, last_known: [16, 11.1]}
  - {observer: porter, t: 11.7s, state: forgotten}
  # The report carries the sample of 2.7 s.
  - {observer: steward, during: [3.25s, 7.65s], state: suspicious, last_known: [16, 13.5]}
  - {observer: steward, t: 7.7s, state: forgotten}
