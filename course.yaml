map: bhop_sample
teleports: listed
zones:
  - &start {type: start, max_speed: 290, box: [[-100, -200, 0], [-33, 200, 128]]}
  - {<<: *start, track: 1}
  - {type: end, track: -1, box: [[33, -200, 0], [100, 200, 128]]}
  - {type: stage, track: -1, number: 2, name: Middle,
     polygon: {points: [[8, 0], [30, 0], [12, 90], [30, 200], [8, 200]], bottom: 0,
               height: 128}}
  - {type: checkpoint, track: -1, number: 1, required: true,
     planes: [[1, 1, 1, 300], [-1, 0, 0, -20], [0, -1, 0, 0], [0, 0, -1, 0]]}
  - {type: stop, track: -1, box: [[-100, -200, -300], [100, 200, -200]]}
  - {type: destination, track: -1, box: [[0, 90, 60], [9, 110, 80]]}
