description: A radio call reaches those who listen to the radio, and a relay goes out on the relayer's channel.
policy:
  archetypes:
    camera:
      sight: {lens: {range: 6, fov: 90}}
      alerts: {range: 50, expiry: 5s, hops: 2, channel: radio}
    officer:
      alerts: {range: 50, expiry: 5s, channel: voice}
      listens: $officer_listens
    guard: {listens: [voice]}
    drunk: {listens: []}
duration: 1s
actors:
  camera: {archetype: camera, at: [0, 0]}
  officer: {archetype: officer, at: [-10, 0]}
  guard: {archetype: guard, at: [-5, 0]}
  drunk: {archetype: drunk, at: [-2, 0]}
  thief: {at: [5, 0]}
cases:
  radio_on: {officer_listens: [radio, voice], told: true}
  radio_off: {officer_listens: [voice], told: false}
expect:
  - {observer: officer, during: [0.05s, 1s], alerted: $told}
  - {observer: guard, during: [0s, 0.05s], alerted: false}
  - {observer: guard, during: [0.1s, 1s], alerted: $told}
  - {observer: drunk, state: unknown}
