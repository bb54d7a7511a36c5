// Compiles the component against the stand-in engine, and sets up scenes with it.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import * as cc from './cc.mjs';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const wasmPath = createRequire(import.meta.url).resolve('karst/karst.wasm');

const { outputFiles } = await build({
  stdin: {
    contents: "export * from '../assets/karst/KarstTerrain'; export * from '../example/Quarry';",
    resolveDir: here('.'),
  },
  bundle: true,
  write: false,
  format: 'esm',
  target: 'es2015',
  plugins: [
    {
      name: 'shared modules',
      setup(bundler) {
        const urls = { cc: import.meta.resolve('./cc.mjs'), 'karst/host': import.meta.resolve('karst/host') };
        bundler.onResolve({ filter: /^(cc|karst\/host)$/ }, ({ path }) => ({ path: urls[path], external: true }));
      },
    },
  ],
});

export const { KarstTerrain, Quarry } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

/** Ground of 960 × 640 px around the point (500, 400) of a new scene. Nothing has started yet. */
export function makeScene({ scale = 1, ...properties } = {}) {
  cc.PhysicsSystem2D.instance = new cc.PhysicsSystem2D();
  cc.errors.length = 0;
  const scene = new cc.Node('scene');
  const node = Object.assign(new cc.Node('Level'), { scale, layer: 1 << 25 });
  node.setPosition(500, 400);
  Object.assign(node.addComponent(cc.UITransform), { width: 960, height: 640 });
  const wasm = new cc.BufferAsset(readFileSync(wasmPath));
  const component = Object.assign(node.addComponent(KarstTerrain), { wasm }, properties);
  scene.addChild(node);

  return {
    scene,
    node,
    component,
    run(frames = 1) {
      for (let i = 0; i < frames; i++) cc.runFrame(scene);
    },
    /** The screen has twice the design resolution. */
    touch(type, x, y, id = 0) {
      const event = { getID: () => id, getUILocation: () => ({ x, y }), getLocation: () => ({ x: 2 * x, y: 2 * y }) };
      node.emit(type, event);
    },
    addBall(x, y, radius = 10, group = 1) {
      const ball = new cc.Node('Ball');
      ball.setPosition(x, y);
      const rigid = Object.assign(ball.addComponent(cc.RigidBody2D), { group });
      ball.addComponent(cc.CircleCollider2D).radius = radius;
      scene.addChild(ball);
      const { body } = rigid;
      return { body, position: () => ({ x: body.GetPosition().x * cc.METRE, y: body.GetPosition().y * cc.METRE }) };
    },
  };
}
