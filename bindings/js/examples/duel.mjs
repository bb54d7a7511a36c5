// One fighter walks up to another with his fist out.
import { Arena, init, rect } from 'karst';

await init();
const arena = new Arena();
const body = rect([-10, -40], [20, 40]);
const standing = [
  { kind: 'hurt', shape: body },
  { kind: 'push', shape: body },
];
const [left, right] = [arena.add([0, 0]), arena.add([100, 0])];
arena.setBoxes(left, [...standing, { kind: 'hit', shape: rect([10, -30], [25, 8]) }]);
arena.setBoxes(right, standing, 'left');

for (let frame = 0; frame < 30; ++frame) {
  arena.setPosition(left, [arena.position(left).x + 4, 0]);
  for (const { point } of arena.step().blows) console.log(`a blow in frame ${frame}, at x = ${point.x}`);
}
arena.dispose();
