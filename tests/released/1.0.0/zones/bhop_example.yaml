version: 1
map: bhop_example
game: css
trigger: edge
zones:
- type: start
  max_speed: 290
  box: [[-256, -256, 0], [128, 256, 128]]
- type: end
  box: [[-640, 2880, 0], [-256, 4160, 256]]
- type: stage
  number: 2
  name: The long bend
  box: [[2432, -512, 0], [2560, 1024, 256]]
- type: checkpoint
  number: 1
  name: Arrowhead
  required: true
  polygon:
    points:
    - [2688, 3456]
    - [2432, 4160]
    - [2688, 4864]
    - [2560, 4864]
    - [2304, 4160]
    - [2560, 3456]
    bottom: 0
    height: 256
- type: stop
  name: Infield
  box: [[-1024, 1536, 0], [2816, 2304, 256]]
- type: start
  track: 1
  box: [[-256, -1792, 0], [128, -1280, 128]]
- type: end
  track: 1
  planes:
  - [-1, 0, 1, -2048]
  - [1, 0, 0, 2432]
  - [0, 1, 0, -1280]
  - [0, -1, 0, 1792]
  - [0, 0, 1, 128]
  - [0, 0, -1, 0]
