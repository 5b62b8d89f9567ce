# Eyes and ears. Any noise within 40 m raises suspicion; only sight detects.
archetypes:
  guard:
    sight: {main: {range: 20, fov: 90}}
    hearing: {range: 40}
    memory: {suspicious: 5s, lost: 10s}
