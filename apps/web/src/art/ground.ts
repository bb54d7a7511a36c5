// The ground's textures. Each one tiles.
import type { Texture } from 'pixi.js';
import { type Random, seededRandom } from '../random';
import { oval, paintTexture, type Pen, polygon, wrapped } from './canvas';

function scatterGrit(pen: Pen, random: Random, width: number, height: number): void {
  for (let i = 0; i < (width * height) / 110; i++) {
    pen.fillStyle = random() < 0.5 ? '#ffffff16' : '#30101016';
    pen.fillRect(random(0, width), random(0, height), random(1, 5), random(1, 2));
  }
  for (let i = 0; i < (width * height) / 2600; i++) {
    const [x, y, size] = [random(10, width - 10), random(10, height - 10), 1.5 + 6 * random() ** 3];
    oval(pen, '#3a151530', x + 0.6, y + 1.4, size, size * 0.7);
    oval(pen, random() < 0.6 ? '#ffe9c94d' : '#4a221a38', x, y, size, size * 0.7);
  }
}

function drawFossil(pen: Pen, x: number, y: number): void {
  pen.strokeStyle = '#ffeed078';
  pen.lineWidth = 2;
  pen.beginPath();
  for (let turn = 0; turn < 16; turn += 0.25) {
    const radius = 1.1 * Math.exp(turn * 0.155);
    pen.lineTo(x + radius * Math.cos(turn), y + radius * Math.sin(turn));
  }
  pen.stroke();
}

/** Each layer's upper edge and colour. The last repeats the first, to join the tile below. */
const STRATA = [
  [-40, '#9a6238'],
  [395, '#b9783f'],
  [470, '#d69a52'],
  [545, '#ebbd72'],
  [590, '#dc9250'],
  [680, '#c66a45'],
  [765, '#a9524b'],
  [850, '#86444f'],
  [985, '#9a6238'],
] as const;

export function soilTexture(): Texture {
  const [width, height] = [768, 1024];
  const random = seededRandom(1);
  return paintTexture(width, height, (pen) => {
    for (const [top, color] of STRATA) {
      const [slow, quick] = [random(0, 7), random(0, 7)];
      const edge = Array.from({ length: 97 }, (_, i) => {
        const angle = (i / 96) * 2 * Math.PI;
        return [(i / 96) * width, top + 13 * Math.sin(angle + slow) + 5 * Math.sin(3 * angle + quick)] as const;
      });
      polygon(pen, color, [...edge, [width, height], [0, height]]);
    }
    scatterGrit(pen, random, width, height);
    drawFossil(pen, 170, 640);
    drawFossil(pen, 560, 805);
  });
}

export function rockTexture(): Texture {
  const [size, cells] = [256, 7];
  const cell = size / cells;
  // A corner's offset depends on its place in the tile alone, so slabs meet across the edges.
  const corner = (column: number, row: number): [number, number] => {
    const random = seededRandom(((column % cells) * cells + (row % cells) + 1) ** 3 * 7919);
    return [(column + random(-0.33, 0.33)) * cell, (row + random(-0.33, 0.33)) * cell];
  };
  const random = seededRandom(2);
  return paintTexture(size, size, (pen) => {
    pen.strokeStyle = '#565679';
    pen.lineWidth = 2;
    for (let row = 0; row < cells; row++) {
      for (let column = 0; column < cells; column++) {
        const color = `hsl(236 17% ${random(52, 63)}%)`;
        const slab = [
          corner(column, row),
          corner(column + 1, row),
          corner(column + 1, row + 1),
          corner(column, row + 1),
        ];
        wrapped(pen, () => {
          polygon(pen, color, slab);
          pen.stroke();
        });
      }
    }
    scatterGrit(pen, random, size, size);
  });
}

/** Nearly white, to be tinted with a material's colour. */
export function grainTexture(): Texture {
  return paintTexture(256, 256, (pen) => {
    pen.fillStyle = '#f4f4f4';
    pen.fillRect(0, 0, 256, 256);
    scatterGrit(pen, seededRandom(3), 256, 256);
  });
}

/** How far grass reaches above and below the surface. */
export const GRASS_REACH = 12;

/** The surface runs along the middle. */
export function grassTexture(): Texture {
  const width = 256;
  const random = seededRandom(4);
  return paintTexture(width, 2 * GRASS_REACH, (pen) => {
    pen.translate(0, GRASS_REACH);
    for (const [color, depth] of [
      ['#3a1c1440', 6],
      ['#3f8a34', 3.5],
      ['#62b53c', 0],
    ] as const) {
      pen.fillStyle = color;
      pen.fillRect(0, -1, width, depth + 2);
      for (let x = 0; x <= width; x += 8) oval(pen, color, x, depth + 1, 4.6, 2.6 + 1.2 * Math.sin((x * Math.PI) / 16));
    }
    for (let x = 0; x < width; x += 2) {
      const color = `hsl(${random(85, 108)} 56% ${random(44, 60)}%)`;
      const tip = [x + random(-2.5, 2.5), -3 - 6 * random() ** 2] as const;
      wrapped(pen, () => {
        polygon(pen, color, [[x - 1.6, 1], tip, [x + 1.6, 1]]);
      });
    }
    for (const [x, color] of [
      [37, '#ffffff'],
      [121, '#ff9ec7'],
      [203, '#ffe36b'],
    ] as const) {
      oval(pen, color, x, -8, 2.4);
      oval(pen, '#f2a127', x, -8, 1);
    }
  });
}

/** How far the ground's shade lies over the back wall. */
export const SHADE_REACH = 14;

/** Clear at the top, and dark at the bottom, where the ground is. */
export function shadeTexture(): Texture {
  const texture = paintTexture(2, SHADE_REACH, (pen) => {
    const fade = pen.createLinearGradient(0, SHADE_REACH, 0, 0);
    fade.addColorStop(0, '#14081870');
    fade.addColorStop(0.4, '#14081828');
    fade.addColorStop(1, '#14081800');
    pen.fillStyle = fade;
    pen.fillRect(0, 0, 2, SHADE_REACH);
  });
  texture.source.addressMode = 'clamp-to-edge';
  return texture;
}
