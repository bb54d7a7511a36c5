// The level that the playground starts with.
import { capsule, polygon, Terrain, type Shape } from 'karst';
import { seededRandom } from '../random';
import { buildLevel, type Level } from './level';

const WIDTH = 1600;
const HEIGHT = 880;

/** All that lies under a curve. */
function under(height: (x: number) => number): Shape {
  const curve = Array.from({ length: WIDTH / 10 + 1 }, (_, i) => [10 * i, height(10 * i)]);
  return polygon([...curve, [WIDTH, HEIGHT], [0, HEIGHT]]);
}

/** A dented ellipse. */
function blob(x: number, y: number, width: number, height: number, corners: number): Shape {
  const random = seededRandom(x * y);
  const [first, second] = [random(0, 7), random(0, 7)];
  const ring = Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * i) / corners;
    const dent = 1 + 0.09 * Math.sin(3 * angle + first) + 0.05 * Math.sin(5 * angle + second);
    return [x + width * dent * Math.cos(angle), y + height * dent * Math.sin(angle)];
  });
  return polygon(ring);
}

const bump = (x: number, middle: number, width: number): number => Math.exp(-(((x - middle) / width) ** 2));

export function hills(): Level {
  return buildLevel(new Terrain(), (terrain) => {
    const rock = terrain.addMaterial({ name: 'rock', indestructible: true, canFall: true, color: 0x8182a5ff });
    const bedrock = terrain.addMaterial({ name: 'bedrock', indestructible: true, color: 0x8182a5ff });
    terrain.fill(under((x) => 330 + 12 * Math.sin(x / 75) - 95 * bump(x, 250, 200) - 110 * bump(x, 1330, 230)));
    terrain.fill(blob(610, 150, 85, 26, 40)); // An island in the sky, to swing from.

    terrain.dig(blob(880, 730, 190, 70, 64));
    terrain.dig(blob(1330, 500, 115, 55, 48));
    terrain.dig(capsule([1010, 720], [1270, 525], 27));
    terrain.dig(blob(190, 660, 95, 48, 48));

    const floor = under((x) => 848 + 7 * Math.sin(x / 48) - 70 * bump(x, 0, 150) - 110 * bump(x, WIDTH, 240));
    terrain.place(floor, bedrock);
    terrain.place(blob(640, 480, 66, 42, 14), rock);
    terrain.place(blob(1010, 500, 84, 48, 16), rock);
    terrain.place(blob(170, 430, 50, 36, 12), rock);
    terrain.place(blob(450, 735, 72, 40, 14), rock);
    terrain.place(blob(1290, 700, 44, 32, 11), rock);
    return { name: 'hills' };
  });
}
