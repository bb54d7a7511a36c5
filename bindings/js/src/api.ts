// All that is public, but for `init`, which each entry has in its own way.
export type { Boundary, ColliderId, Hit, Location, Nearest, OfCollider, Relation, ShapeHit, Where } from './answers.js';
export { RayHits, castRays, containsPoints, locatePoints } from './batch.js';
export * from './blast.js';
export { capsule, circle, convexHull, polygon, polygons, rect, type FillRule } from './brush.js';
export * from './burial.js';
export type { Burial } from './burial-watch.js';
export {
  Hull,
  createCharacter,
  platformerPreset,
  runnerPreset,
  throwCharacter,
  type Character,
  type CharacterMemory,
  type CharacterOptions,
  type Surface,
  type Up,
} from './character.js';
export type { ColliderFilter, ColliderKind, ColliderOptions } from './collider.js';
export * from './drawing.js';
export type { AreaChange, ChunkId, ChunkLike, Edit, EditKind, EditReport } from './edit.js';
export * from './edit-queue.js';
export { KarstError, type ErrorCode } from './error.js';
export * from './falling-islands.js';
export { fromClipper, fromPolyBool, toClipper, toPolyBool } from './formats.js';
export type { ClipperLike, ClipperPoint, PolyBoolLike, PolyBoolPolygon, ShapeLike } from './formats.js';
export * from './ground-colliders.js';
export * from './ground-edges.js';
export * from './ground-physics.js';
export * from './hitbox.js';
export type { InitOptions, InitResult, WasmFile, WasmImports, WasmSource } from './init.js';
export * from './islands.js';
export { rulesVersion } from './library.js';
export * from './mask.js';
export * from './match.js';
export { defaultMaterial, noMaterial, type Material, type MaterialId } from './material.js';
export { MeshBuffer, buildMesh, type Mesh, type MeshPart } from './mesh.js';
export { Mover, addCrate } from './mover.js';
export type {
  CharacterContact,
  CharacterEvents,
  CharacterInput,
  MoveContact,
  MoveOptions,
  MoveResult,
} from './mover.js';
export { boolean, booleanPaths, convexPieces, convexPiecesFromTriangles } from './operations.js';
export { offset, scale, sweep, toLocal, toWorld, transform, triangulate } from './operations.js';
export type { BooleanOp, Join, Triangles } from './operations.js';
export type {
  EngineCollider,
  EngineMass,
  EngineMotion,
  EnginePart,
  PhysicsEngine,
  PhysicsSurface,
} from './physics-engine.js';
export * from './point-maths.js';
export type { ProjectileHits } from './projectile-arrays.js';
export * from './projectiles.js';
export { castRay, castShape, contains, lineOfSight, locate, nearest, penetration, relate } from './query.js';
export type { BoundaryOptions, Penetration, QueryOptions, Target } from './query.js';
export * from './redraw-tracker.js';
export type { Resource } from './resource.js';
export * from './rope.js';
export * from './save.js';
export * from './shape.js';
export * from './sight.js';
export * from './stroke.js';
export { Snapshot, Terrain, TerrainView, applyUnsnapped, type TerrainOptions } from './terrain.js';
export * from './trigonometry.js';
export {
  coordinateLimit,
  unitsPerPixel,
  type Box,
  type Point,
  type PointLike,
  type PointList,
  type Pose,
  type PoseLike,
} from './units.js';
export * from './world.js';
