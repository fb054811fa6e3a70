// Prints the CPU seconds that the npm package @demostf/demo.js takes to walk every packet of a demo.
// Usage: NODE_PATH=DIR/node_modules node demo_peer.js FILE.dem
// Exits with status 77 if the package is not installed.
'use strict';
const fs = require('fs');

const PEER = '@demostf/demo.js';

if (process.argv.length !== 3) {
    console.error('usage: demo_peer.js FILE.dem');
    process.exit(2);
}
try {
    require.resolve(PEER);
} catch {
    console.error(`skipped: ${PEER} is not in NODE_PATH`);
    process.exit(77);
}
const { Demo } = require(PEER);
const bytes = fs.readFileSync(process.argv[2]);

// The parser's default mode decodes entities, as ticktrace must, and skips temporary ones.
const before = process.cpuUsage();
const packets = Demo.fromNodeBuffer(bytes).getParser().getPackets();
let count = 0;
while (!packets.next().done) count++;
const used = process.cpuUsage(before);

if (count === 0) {
    console.error('the demo holds no packets');
    process.exit(1);
}
console.log(((used.user + used.system) / 1e6).toFixed(6));
