// Many queries in one call, over typed arrays. With a buffer for the answers, they make no garbage.
import { answers, collidersPerGeneration } from './answers.js';
import { Reusable, byteKinds, checkBuffer, countPoints, putPoints } from './arrays.js';
import { allowKeys } from './codec.js';
import { refuse } from './error.js';
import { shapeArg } from './formats.js';
import { enums, layouts } from './library.js';
import { defaultMaterial, noMaterial } from './material.js';
import { boundaryKeys, boundaryOf, noOptions, plainKeys } from './query.js';
import type { BoundaryOptions, QueryOptions, Target } from './query.js';
import { bytes, check, checkElement, enter, leave, lib, readWord, scratch } from './runtime.js';
import { TerrainView, putOnly } from './terrain.js';
import { unitsPerPixel, type PointList } from './units.js';

const outside = enums.karst_where.indexOf('outside');
const inside = enums.karst_where.indexOf('inside');
const included = enums.karst_boundary.indexOf('included');
const location = layouts.karst_location;

/** Locates the points, and gives the address of a `karst_location` for each. */
function locateAll(target: Target, points: PointList, count: number, options: QueryOptions): number {
  const at = putPoints(points, count, 'points');
  const out = scratch(location.size * count);
  if (target instanceof TerrainView) {
    check(lib.karst_view_locate(target.view, at, count, putOnly(options.only), out));
    return out;
  }
  const places = scratch(count);
  check(lib.karst_shape_locate(shapeArg(target, 'target'), at, count, places));
  for (let i = 0; i < count; ++i) {
    const place = bytes[places + i] ?? outside;
    bytes[out + location.size * i + location.offsets.where] = place;
    bytes[out + location.size * i + location.offsets.material] = place === outside ? noMaterial : defaultMaterial;
  }
  return out;
}

/**
 * `locate` for each point, as two numbers: where it lies (0 outside, 1 on the boundary, 2 inside), and its material.
 * @param into Is written from its start, and returned. By default it is a new array.
 */
export function locatePoints(
  target: Target,
  points: PointList,
  options: QueryOptions = noOptions,
  into?: Uint8Array,
): Uint8Array {
  allowKeys(options, 'options', plainKeys);
  const count = countPoints(points, 'points');
  if (into !== undefined) checkBuffer(into, byteKinds, 2 * count, 'into');
  const frame = enter();
  try {
    const found = locateAll(target, points, count, options);
    const result = into ?? new Uint8Array(2 * count);
    for (let i = 0, at = found; i < count; ++i, at += location.size) {
      result[2 * i] = bytes[at + location.offsets.where] ?? outside;
      result[2 * i + 1] = bytes[at + location.offsets.material] ?? noMaterial;
    }
    return result;
  } finally {
    leave(frame);
  }
}

/**
 * `contains` for each point, as 1 or 0.
 * @param into Is written from its start, and returned. By default it is a new array.
 */
export function containsPoints(
  target: Target,
  points: PointList,
  options: BoundaryOptions = noOptions,
  into?: Uint8Array,
): Uint8Array {
  allowKeys(options, 'options', boundaryKeys);
  const count = countPoints(points, 'points');
  if (into !== undefined) checkBuffer(into, byteKinds, count, 'into');
  const boundaryCounts = boundaryOf(options) === included;
  const frame = enter();
  try {
    const found = locateAll(target, points, count, options);
    const result = into ?? new Uint8Array(count);
    for (let i = 0, at = found; i < count; ++i, at += location.size) {
      const place = bytes[at + location.offsets.where];
      result[i] = (boundaryCounts ? place !== outside : place === inside) ? 1 : 0;
    }
    return result;
  } finally {
    leave(frame);
  }
}

/**
 * What `castRays` found. Each array has an entry for each ray, which is zero for a miss; `Hit` describes them.
 * Pass it to the next call to use its memory again, which overwrites the arrays.
 */
export class RayHits {
  /** How many of the rays hit. */
  hitCount = 0;
  /** 1 for a hit. */
  found: Uint8Array = new Uint8Array(0);
  times: Float64Array = new Float64Array(0);
  /** x, y, x, y. */
  points: Float64Array = new Float64Array(0);
  /** x, y, x, y. */
  normals: Float64Array = new Float64Array(0);
  materials: Uint8Array = new Uint8Array(0);
  /** Of a cast in a world: the collider's id. */
  colliders: Float64Array = new Float64Array(0);

  /** @internal */
  readonly memory = {
    found: new Reusable(Uint8Array),
    times: new Reusable(Float64Array),
    points: new Reusable(Float64Array),
    normals: new Reusable(Float64Array),
    materials: new Reusable(Uint8Array),
    colliders: new Reusable(Float64Array),
  };
}

/** Copies `count` of C's `karst_hit`. It reads their words itself, since a `Reader` would put fractions on the heap. */
function copyHits(first: number, count: number, into: RayHits): RayHits {
  const { memory } = into;
  const found = (into.found = memory.found.take(count).fill(0));
  const times = (into.times = memory.times.take(count).fill(0));
  const points = (into.points = memory.points.take(2 * count).fill(0));
  const normals = (into.normals = memory.normals.take(2 * count).fill(0));
  const materials = (into.materials = memory.materials.take(count).fill(0));
  const colliders = (into.colliders = memory.colliders.take(count).fill(0));
  const field = layouts.karst_hit.offsets;
  into.hitCount = 0;
  for (let i = 0, at = first; i < count; ++i, at += answers.hit.size) {
    if (readWord(at + field.found) === 0) continue;
    ++into.hitCount;
    found[i] = 1;
    const time = at + field.time;
    const numerator = readWord(time + 4) * 2 ** 32 + (readWord(time) >>> 0);
    times[i] = numerator / (readWord(time + 12) * 2 ** 32 + (readWord(time + 8) >>> 0));
    points[2 * i] = readWord(at + field.point) / unitsPerPixel;
    points[2 * i + 1] = readWord(at + field.point + 4) / unitsPerPixel;
    const x = readWord(at + field.normal);
    const y = readWord(at + field.normal + 4);
    const norm = Math.sqrt(x * x + y * y) || 1;
    normals[2 * i] = x / norm;
    normals[2 * i + 1] = y / norm;
    materials[i] = readWord(at + field.material);
    colliders[i] = readWord(at + field.collider + 4) * collidersPerGeneration + readWord(at + field.collider);
  }
  return into;
}

/** @internal The form of the C API's ray casts. `filter` is whatever chooses among the solids. */
export type RayCast = (
  target: number,
  fromX: number,
  fromY: number,
  toX: number,
  toY: number,
  boundary: number,
  filter: number,
  out: number,
) => number;

/** @internal Casts each ray, within a call. A failure leaves `into` as it was. */
export function castEach(
  cast: RayCast,
  target: number,
  from: PointList,
  to: PointList,
  boundary: number,
  filter: number,
  into: RayHits,
): RayHits {
  if (!(into instanceof RayHits)) refuse('into', 'a RayHits', into);
  const count = countPoints(from, 'from');
  if (countPoints(to, 'to') !== count) refuse('to', `${count} points, as \`from\` has`, to);
  const starts = putPoints(from, count, 'from');
  const ends = putPoints(to, count, 'to');
  const out = scratch(answers.hit.size * count);
  for (let i = 0; i < count; ++i) {
    const start = starts + 8 * i;
    const end = ends + 8 * i;
    const hit = out + answers.hit.size * i;
    checkElement(
      cast(target, readWord(start), readWord(start + 4), readWord(end), readWord(end + 4), boundary, filter, hit),
      i,
    );
  }
  return copyHits(out, count, into);
}

const castAtShape: RayCast = (shape, fromX, fromY, toX, toY, boundary, _filter, out) =>
  lib.karst_shape_cast_ray(shape, fromX, fromY, toX, toY, boundary, out);

/** `castRay` from each point of `from` to the point of `to` with the same index. */
export function castRays(
  target: Target,
  from: PointList,
  to: PointList,
  options: BoundaryOptions = noOptions,
  into = new RayHits(),
): RayHits {
  allowKeys(options, 'options', boundaryKeys);
  const frame = enter();
  try {
    return target instanceof TerrainView
      ? castEach(lib.karst_view_cast_ray, target.view, from, to, boundaryOf(options), putOnly(options.only), into)
      : castEach(castAtShape, shapeArg(target, 'target'), from, to, boundaryOf(options), 0, into);
  } finally {
    leave(frame);
  }
}
