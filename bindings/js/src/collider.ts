// What a collision world holds, and how its queries choose among it.
import { colliderOrNone, type ColliderId } from './answers.js';
import { bits, bool, choice, count64, putOptional, struct } from './codec.js';
import { enums } from './library.js';
import { materialId, type MaterialId } from './material.js';
import { lib } from './runtime.js';
import { point, type Point } from './units.js';

/**
 * - `solid` stops everything.
 * - `one_way` stops only what arrives from outside, against its `facing`.
 * - `sensor` stops nothing. Queries leave it out unless their filter asks for it.
 * - `hazard` does not stop characters, which report touching it.
 */
export type ColliderKind = 'solid' | 'one_way' | 'sensor' | 'hazard';

export interface ColliderOptions<P = Point> {
  kind: ColliderKind;
  /** The layers that it is on, one a bit. By default, 1. */
  layers: number;
  /** Two colliders make contact only if each is on a layer in the other's mask. By default, all. */
  mask: number;
  /** Where the firm side of a one-way solid points, in its own frame. The default is up when y points down. */
  facing: P;
  /** What queries report for a shape. */
  material: MaterialId;
  /** Whether touching is a contact, as by default. If either collider says no, the two must share some area. */
  touchingCounts: boolean;
  /** Yours: a whole number below 2^53, which events repeat. */
  userData: number;
}

/** The colliders that a query sees. By default, all but sensors. */
export interface ColliderFilter {
  /** A collider must be on one of these layers. */
  mask?: number;
  solids?: boolean;
  oneWays?: boolean;
  sensors?: boolean;
  hazards?: boolean;
  /** Left out whatever it is; usually the asker's own collider. */
  ignore?: ColliderId | null;
}

/** @internal */
export const colliderOptions = struct<ColliderOptions>('karst_collider_options', {
  userData: count64,
  kind: choice<ColliderKind>(enums.karst_collider_kind),
  layers: bits,
  mask: bits,
  facing: point,
  material: materialId,
  touchingCounts: bool,
});

const colliderFilter = struct<ColliderFilter>('karst_collider_filter', {
  mask: bits,
  solids: bool,
  oneWays: bool,
  sensors: bool,
  hazards: bool,
  ignore: colliderOrNone,
});

/** @internal */
export const putFilter = (filter: unknown): number =>
  putOptional(colliderFilter, filter, 'filter', lib.karst_collider_filter_init);
