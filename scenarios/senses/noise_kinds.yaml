description: A gunshot and a whisper have rings of their own, and every other noise takes the plain one.
policy:
  archetypes:
    guard:
      hearing:
        rings:
          - {range: 8, amount: 30}
          - {range: 40, amount: 60, kinds: [gunshot]}
          - {range: 2, amount: 10, kinds: [whisper]}
      meter: {decay: 10}
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [$distance, 0]}
noises: [{t: 0.5s, source: thief, kind: $kind}]
cases:
  far_gunshot: {kind: gunshot, distance: 40, meter: 60}
  too_far_gunshot: {kind: gunshot, distance: 40.001, meter: 0}
  near_gunshot: {kind: gunshot, distance: 1, meter: 60}
  whisper: {kind: whisper, distance: 2, meter: 10}
  too_far_whisper: {kind: whisper, distance: 2.001, meter: 0}
  unlisted_kind: {kind: footstep, distance: 8, meter: 30}
  too_far_unlisted_kind: {kind: footstep, distance: 8.001, meter: 0}
expect:
  - {t: 0.5s, meter: [$meter, $meter]}
