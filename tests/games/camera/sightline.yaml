game: node ../play.js camera {jobs}
space: unity
states: {unknown: Green, suspicious: Amber, detected: Red}
