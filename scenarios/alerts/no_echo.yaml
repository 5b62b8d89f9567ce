description: Three guards within earshot do not keep each other alarmed once the target has gone.
policy: ../policies/squad.yaml
duration: 14s
actors:
  lookout: {archetype: guard, at: [0, 0]}
  left: {archetype: guard, at: [-4, -3]}
  right: {archetype: guard, at: [-4, 3]}
  thief:
    at: [5, 0]
    path: [{t: 2.5s, at: [50, 50], jump: true}]
expect:  # Sent at 0, 1 and 2 s; the last expires at 7 s. The lookout's own memory ends at 12.5 s.
  - {observer: left, during: [0.2s, 6.95s], state: suspicious}
  - {observer: right, during: [0.2s, 6.95s], state: suspicious}
  - {observer: left, during: [7s, 14s], state: forgotten}
  - {observer: right, during: [7s, 14s], state: forgotten}
  - {observer: lookout, during: [2.5s, 12.45s], state: lost, alerted: false}
  - {observer: lookout, during: [12.5s, 14s], state: forgotten}
