// Opening, dropping and saving files.
import type { Game } from '../game/game';
import { readLevel } from '../game/level-file';
import { button, element, say, sayFailure } from './page';

function download(game: Game): void {
  const { name, picture } = game.level;
  const href = URL.createObjectURL(new Blob([Uint8Array.from(game.save())]));
  Object.assign(document.createElement('a'), { href, download: `${name}.karst` }).click();
  window.setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
  say(`Saved ${name}.karst.${picture ? ' It holds the ground and its mean colour, but not the picture.' : ''}`);
}

export function listenToFiles(game: Game): void {
  // One at a time, so that the last file chosen is the one that stays.
  let queue = Promise.resolve();
  const open = (file: File | undefined): void => {
    if (!file) return;
    queue = queue
      .then(async () => {
        say(`Opening ${file.name}…`);
        const level = await readLevel(file);
        game.open(level);
        say([`Opened ${file.name}.`, level.picture?.note, 'Undo brings back what you had.'].filter(Boolean).join(' '));
      })
      .catch((error: unknown) => {
        sayFailure(`Could not open ${file.name}`, error);
      });
  };

  const picker = element('picker', HTMLInputElement);
  button('open').addEventListener('click', () => {
    picker.click();
  });
  picker.addEventListener('change', () => {
    open(picker.files?.[0]);
    picker.value = ''; // Or the same file could not be picked twice.
  });
  button('save').addEventListener('click', () => {
    download(game);
  });

  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    window.addEventListener(type, (event) => {
      event.preventDefault(); // Or the browser would leave the page for the file.
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') open(event.dataTransfer?.files[0]);
    });
  }
}
