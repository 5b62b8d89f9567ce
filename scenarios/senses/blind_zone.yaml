description: A camera cannot see what is right under its nose.
policy:
  archetypes:
    camera:
      sight: {lens: {range: 20, min_range: 2, fov: 90}}
duration: 0.5s
actors:
  camera: {archetype: camera, at: [0, 0]}
  thief: {at: [$distance, 0]}
cases:
  on_the_edge: {distance: 2, check: {state: detected}}
  rounds_to_the_edge: {distance: 1.9995, check: {state: detected}}
  inside: {distance: 1.9994, check: {state: unknown, why: too_near}}
expect: [$check]
