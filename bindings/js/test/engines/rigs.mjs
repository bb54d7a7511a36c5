// Each real engine behind the same few calls, in the terrain's pixels with y down. Gravity is 10 m/s², or Matter's own.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import RAPIER from '@dimforge/rapier2d-compat';
import createBox2d from 'box2d3-wasm';
import { box2dGround } from 'karst/box2d3';
import { rapierGround } from 'karst/rapier';
import { matterGround } from '../../dist/engines/matter.js';

// Phaser as a whole needs a browser, but its Matter does not.
const require = createRequire(import.meta.url);
const Matter = require(join(require.resolve('phaser/package.json'), '../src/physics/matter-js/CustomMain.js'));
const [b2] = await Promise.all([createBox2d({ pthreadCount: 0 }), RAPIER.init()]);

/** `add` makes a ball, or a box with that half side. A ghost meets nothing. */
function rapier(terrain, options, { metre, flipY, lengthUnit = 1 }) {
  const down = flipY ? -1 : 1;
  const world = new RAPIER.World({ x: 0, y: 10 * down * lengthUnit });
  world.lengthUnit = lengthUnit;
  const pixels = ({ x, y }) => ({ x: x * metre, y: y * metre * down });
  return {
    physics: rapierGround(RAPIER, world, terrain, { scale: { metre, flipY }, ...options }),
    step: () => world.step(),
    count: () => world.bodies.len(),
    destroy: (body) => world.removeRigidBody(body),
    add({ x, y, size, box, speed: [vx, vy], friction, ghost }) {
      const description = RAPIER.RigidBodyDesc.dynamic().setTranslation(x / metre, (y * down) / metre);
      const body = world.createRigidBody(description.setLinvel(vx / metre, (vy * down) / metre));
      const shape = box
        ? RAPIER.ColliderDesc.cuboid(size / metre, size / metre)
        : RAPIER.ColliderDesc.ball(size / metre);
      world.createCollider(shape.setFriction(friction).setCollisionGroups(ghost ? 0 : 0xffffffff), body);
      return {
        at: () => pixels(body.translation()),
        speed: () => pixels(body.linvel()),
        asleep: () => body.isSleeping(),
      };
    },
  };
}

function box2d(terrain, options, { metre, flipY }) {
  const down = flipY ? -1 : 1;
  const definition = b2.b2DefaultWorldDef();
  definition.gravity.Set(0, 10 * down);
  const world = b2.b2CreateWorld(definition);
  const pixels = ({ x, y }) => ({ x: x * metre, y: y * metre * down });
  return {
    physics: box2dGround(b2, world, terrain, { scale: { metre, flipY }, ...options }),
    step: () => b2.b2World_Step(world, 1 / 60, 4),
    count: () => b2.b2World_GetCounters(world).bodyCount,
    destroy: (body) => b2.b2DestroyBody(body),
    add({ x, y, size, box, speed: [vx, vy], friction, ghost }) {
      const [description, shape] = [b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef()];
      description.type = b2.b2BodyType.b2_dynamicBody;
      description.position.Set(x / metre, (y * down) / metre);
      description.linearVelocity.Set(vx / metre, (vy * down) / metre);
      shape.material.friction = friction;
      if (ghost) shape.filter.maskBits = 0;
      const body = b2.b2CreateBody(world, description);
      const ball = Object.assign(new b2.b2Circle(), { radius: size / metre });
      ball.center.Set(0, 0);
      if (box) b2.b2CreatePolygonShape(body, shape, b2.b2MakeSquare(size / metre));
      else b2.b2CreateCircleShape(body, shape, ball);
      return {
        at: () => pixels(b2.b2Body_GetPosition(body)),
        speed: () => pixels(b2.b2Body_GetLinearVelocity(body)),
        asleep: () => !b2.b2Body_IsAwake(body),
      };
    },
  };
}

function matter(terrain, options) {
  const engine = Matter.Engine.create({ enableSleeping: true });
  return {
    physics: matterGround(Matter, engine, terrain, options),
    step: () => Matter.Engine.update(engine, 1000 / 60),
    count: () => engine.world.bodies.length,
    destroy: (body) => Matter.Composite.remove(engine.world, body),
    add({ x, y, size, box, speed: [vx, vy], friction, ghost }) {
      const settings = { friction: friction / 5, frictionAir: 0, collisionFilter: { mask: ghost ? 0 : -1 } };
      const body = box
        ? Matter.Bodies.rectangle(x, y, 2 * size, 2 * size, settings)
        : Matter.Bodies.circle(x, y, size, settings);
      Matter.Body.setVelocity(body, { x: vx / 60, y: vy / 60 });
      Matter.Composite.add(engine.world, body);
      const speed = () => ({ x: 60 * body.velocity.x, y: 60 * body.velocity.y });
      return { at: () => ({ ...body.position }), speed, asleep: () => body.isSleeping };
    },
  };
}

const rig = (make, scale) => (terrain, options) => {
  const made = make(terrain, options, scale);
  return {
    ...made,
    add: (body) => made.add({ size: 8, speed: [0, 0], friction: 0.5, ...body }),
    run(frames, each) {
      for (let frame = 0; frame < frames; ++frame) {
        made.physics.sync();
        made.step();
        each?.(frame);
      }
    },
  };
};

export const rigs = {
  'Rapier with y up': rig(rapier, { metre: 32, flipY: true }),
  'Rapier in pixels': rig(rapier, { metre: 1, flipY: false, lengthUnit: 50 }),
  'Box2D 3 with y up': rig(box2d, { metre: 32, flipY: true }),
  'Box2D 3 with y down': rig(box2d, { metre: 50, flipY: false }),
  Matter: rig(matter),
};
