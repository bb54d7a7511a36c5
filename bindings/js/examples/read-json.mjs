// Reads JSON as `karst run` does: UTF-8 or UTF-16, with comments, and with no key twice in one object.
import { readFileSync } from 'node:fs';
import { parse } from '@prantlf/jsonlint';
import Encoding from 'encoding-japanese';
import { SceneError } from './scene.mjs';

/** The detector's names for the encodings, and `TextDecoder`'s. */
const labels = { UTF16LE: 'utf-16le', UTF16BE: 'utf-16be', UTF8: 'utf-8' };

export function readJson(file) {
  try {
    const bytes = readFileSync(file);
    const text = new TextDecoder(labels[Encoding.detect(bytes, Object.keys(labels))], { fatal: true }).decode(bytes);
    return parse(text, { ignoreBOM: true, ignoreComments: true, allowDuplicateObjectKeys: false });
  } catch (error) {
    throw new SceneError(error.message);
  }
}
