game: node ../play.js thinker {jobs}
space: blender
states: {unknown: stand, suspicious: investigate, detected: attack, lost: hunt}
