// Making files, and giving them to the page.
import { readFile } from 'node:fs/promises';
import * as karst from 'karst';
import { PNG } from 'pngjs';
import { expect } from './support.js';

export const [RED, BLUE, CLEAR] = [
  [220, 30, 40, 255],
  [20, 60, 230, 255],
  [0, 0, 0, 0],
];

export function png(width, height, colorAt) {
  const image = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) image.data.set(colorAt(i % width, Math.floor(i / width)), 4 * i);
  return PNG.sync.write(image);
}

/** Red on the left and blue on the right, under 100 clear rows. */
export const flag = () => png(800, 400, (x, y) => (y < 100 ? CLEAR : x < 400 ? RED : BLUE));

export function saveOf(shape) {
  const terrain = new karst.Terrain();
  terrain.fill(shape);
  return Buffer.from(karst.save(terrain));
}

export async function pick(page, name, buffer) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open' }).click();
  await (await chooser).setFiles({ name, mimeType: 'application/octet-stream', buffer });
}

export async function drop(page, name, buffer) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], fileName));
      return transfer;
    },
    [name, [...buffer]],
  );
  await page.dispatchEvent('canvas', 'drop', { dataTransfer });
}

export async function download(page) {
  const started = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save' }).click();
  const file = await started;
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

export const opened = (page, name) => expect(page.getByRole('status')).toContainText(`Opened ${name}`);
