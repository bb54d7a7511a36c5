// Blasts. The radius is a budget that is spent along each straight line from the centre: a pixel of air costs 1, a pixel
// of ground its `hardness`, and indestructible ground stops it. It is at most 16,384 px.
import { ask, putOptional, struct } from './codec.js';
import { editReport, type EditReport } from './edit.js';
import { materialId, materialSet, type MaterialId } from './material.js';
import { lib } from './runtime.js';
import { Shape } from './shape.js';
import { terrainArg, viewArg, type Terrain, type TerrainView } from './terrain.js';
import { distance, length, xOf, yOf, type PointLike } from './units.js';

export interface BlastOptions {
  /** What the rim is painted with. By default there is no rim. */
  scorch?: MaterialId;
  /** The rim is what this much more budget would reach. By default 4. */
  rim?: number;
  /** The materials that the rim may change. By default all. */
  scorches?: readonly MaterialId[];
}

const blastOptions = struct<BlastOptions>('karst_blast_options', {
  scorch: materialId,
  rim: distance,
  scorches: materialSet,
});

const blastArgs = (centre: PointLike, radius: number): [number, number, number] => [
  xOf(centre, 'centre'),
  yOf(centre, 'centre'),
  distance.encode(radius, 'radius'),
];

/** Removes what the budget reaches, to within 1/2 px, and scorches the rim, as one edit. */
export function blast(terrain: Terrain, centre: PointLike, radius: number, options?: BlastOptions): EditReport {
  return ask(editReport, (out) =>
    lib.karst_blast(
      terrainArg(terrain),
      ...blastArgs(centre, radius),
      putOptional(blastOptions, options, 'options', lib.karst_blast_options_init),
      out,
    ),
  );
}

/** The brush that `blast` would dig with: all that it reaches, air included. */
export function blastShape(terrain: TerrainView, centre: PointLike, radius: number): Shape {
  return Shape.make((out) => lib.karst_blast_shape(viewArg(terrain), ...blastArgs(centre, radius), 0, out));
}

/** How much of the budget is left at a point, or 0. For damage, ask before the blast removes the cover. */
export function blastStrength(terrain: TerrainView, centre: PointLike, radius: number, at: PointLike): number {
  return ask(length, (out) =>
    lib.karst_blast_strength(viewArg(terrain), ...blastArgs(centre, radius), xOf(at, 'point'), yOf(at, 'point'), out),
  );
}
