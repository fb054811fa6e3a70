version: 1
map: walk
precision: 0.05
zones:
- type: start
  box: [[-512, -256, 0], [0, 256, 128]]
- type: end
  box: [[1000, -256, 0], [1200, 256, 128]]
- type: stage
  number: 2
  box: [[500, -256, 0], [600, 256, 128]]
