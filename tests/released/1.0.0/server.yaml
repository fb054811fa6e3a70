zones: [zones]
records: records.csv
game: csgo
trigger: center
start: ground
styles:
  3: {name: Slow, gravity: 0.5, timescale: 0.5}
  5: {name: Stiff, air_acceleration: 1}
  7: {name: Plain, gravity: 800, timescale: 1, air_acceleration: 1000, start: rested}
aliases:
  walk_fix: walk
accept:
  - {sha256: 10905cc6c2bfb2b51a3cd28ceeb1148f7b453b60173320292705210b20bf4dc8, code: record-differs, reason: the row was typed in wrongly}
  - {replay: ea75f4422364a3c0e8838e6aee8ee92aa9552f68cf99cd47ef89d828ba6733ab, finding: start-differs, reason: the start was moved}
  - {hash: ea75f4422364a3c0e8838e6aee8ee92aa9552f68cf99cd47ef89d828ba6733ab, code: end-differs, reason: the end was moved}
