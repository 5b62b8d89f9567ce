game: node ../play.js samples {jobs}
states: {unknown: Relaxed, suspicious: [Listening, Suspicious], detected: Combat, lost: Wary}
