# One cone and nothing else: detected on the tick of the first sighting, lost on the first without.
archetypes:
  guard:
    sight: {main: {range: 20, fov: 90}}
