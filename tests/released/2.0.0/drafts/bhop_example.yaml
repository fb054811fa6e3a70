# A draft by 'ticktrace zones infer'. It counts as published zones for as long
# as it has 'inferred_from', and cannot check the runs that are listed there.
#
# Track 0 is inferred from:
#   10905cc6c2bf  run.replay
# Its start zone:
#   -x side  x = -128        guessed; the runs need it at 128 or beyond
#   +x side  x = 128         measured from 1 run, with the player's origin at x = 144.031
#   -y side  y = -299        guessed; the runs need it at -42.55 or beyond
#   +y side  y = 188         guessed; the runs need it at -68.99 or beyond
#   bottom   z = -66         guessed; the runs need it at 62.03 or beyond
#   top      z = 129         guessed; the runs need it at 0.03 or beyond
# Its end zone:
#   -x side  x = -512        guessed; the runs need it at -256 or beyond
#   +x side  x = -256        measured from 1 run, with the player's origin at x = -239.969
#   -y side  y = 3424        guessed; the runs need it at 3680.14 or beyond
#   +y side  y = 3905        guessed; the runs need it at 3648.17 or beyond
#   bottom   z = -27         guessed; the runs need it at 101.14 or beyond
#   top      z = 170         guessed; the runs need it at 41.89 or beyond
version: 1
map: bhop_example
precision: 0.01
zones:
- type: start
  trigger: edge
  box: [[-128, -299, -66], [128, 188, 129]]
- type: end
  trigger: edge
  box: [[-512, 3424, -27], [-256, 3905, 170]]
inferred_from:
- sha256: "10905cc6c2bfb2b51a3cd28ceeb1148f7b453b60173320292705210b20bf4dc8"
  steps: 886
  route: [[144.312, -52.647, 0.031], [3995.439, 1521.359, 43.521], [-251.171, 3664.144, 39.135]]
