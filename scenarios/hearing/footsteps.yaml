description: Footsteps add up to suspicion, but lift the meter no higher than the cap.
policy: ../policies/stealth.yaml
duration: 4s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [-8, -3]
    path: [{t: 4s, at: [-8, 5]}]
noises: [{t: 0.5s, every: 0.5s, until: 3s, source: thief}]
expect:  # Six steps of 20 points in the outer ring
  - {heard: 6, never: detected}
  - {t: 0.5s, state: suspicious, meter: [20, 20]}
  - {during: [2s, 4s], meter: [80, 80]}
  - {t: 4s, last_known: [-8, 3]}
