game: node ../play.js timer {jobs}
space: unity
states: {unknown: Patrol, suspicious: Curious, detected: Alert, lost: Search}
