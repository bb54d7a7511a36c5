import assert from 'node:assert/strict';
import test from 'node:test';
import * as karst from 'karst';
import { refuses } from './support.mjs';

const { Arena, EditQueue, Hull, Match, Mover, Terrain, World, circle, rect } = karst;

function newGame() {
  const game = {
    terrain: new Terrain(),
    world: new World(),
    arena: new Arena(),
    queue: new EditQueue(),
    players: [],
    score: 0,
  };
  const score = {
    checksum: () => game.score.toString(16),
    save: () => Uint8Array.of(game.score),
    load: ([value]) => {
      if (value === 255) throw new RangeError('no such score');
      game.score = value;
    },
  };
  game.match = new Match().add('score', score).add('ground', game.terrain).add('world', game.world);
  game.match.add('arena', game.arena).add('queue', game.queue).add('玩家', game.players);
  game.match
    .add('rope', new karst.Rope())
    .add('shots', new karst.Projectiles())
    .add('pieces', new karst.FallingIslands());
  return game;
}

function started() {
  const game = newGame();
  game.terrain.fill(rect([0, 0], [300, 100]));
  game.world.add(game.terrain);
  game.players.push(karst.createCharacter(Hull.upright(8, 16), [50, -5]));
  return game;
}

function play(game, frames) {
  const mover = new Mover();
  return Array.from({ length: frames }, () => {
    const [hero] = game.players;
    const id = game.world.add(rect([0, 0], [4, 4]), { position: hero.position }, { kind: 'sensor' });
    if (++game.score % 3 === 0) game.world.remove(id);
    for (const x of [20, 40]) game.queue.push({ kind: 'dig', shape: circle([hero.position.x + x, 0], 3) });
    game.queue.run(game.terrain, 0);
    mover.step(game.world, hero, { run: 1 });
    return [id, game.arena.add(hero.position), game.world.step(), game.match.checksum()];
  });
}

test('a late joiner and a rollback have the same ids, events and future', () => {
  const [host, guest] = [started(), newGame()];
  play(host, 10);
  const [hero] = host.players;
  const [bytes, snapshot] = [host.match.save(), host.match.snapshot()];
  assert.equal(karst.saveKind(bytes), 'match');
  guest.match.load(bytes);
  const future = play(host, 10);
  assert.deepEqual(play(guest, 10), future);
  host.match.restore(snapshot);
  assert.equal(host.players[0], hero);
  assert.deepEqual(play(host, 10), future);

  assert.equal(guest.match.firstDifference(host.match.checksums()), null);
  guest.players[0].position = { x: 1, y: -9 };
  assert.equal(guest.match.firstDifference(host.match.checksums()), '玩家');
});

test('a load that any part refuses changes none', () => {
  const [host, guest] = [started(), started()];
  play(host, 3);
  host.score = 255;
  const before = guest.match.checksums();
  assert.throws(() => guest.match.load(host.match.save()), RangeError);
  refuses(() => guest.match.load(host.match.save().subarray(0, 99)), 'damaged_data');
  refuses(() => guest.match.load(new Match().save()), 'invalid_argument', /other parts/);
  assert.deepEqual(guest.match.checksums(), before);
  refuses(() => guest.match.add('score', []), 'invalid_argument', /already/);
  refuses(() => guest.match.add('x', {}), 'invalid_argument', /part/);
  guest.arena.dispose();
  refuses(() => guest.match.save(), 'disposed');
});

test('each part has bytes and a checksum of its own', () => {
  const [host, guest] = [started(), newGame()];
  play(host, 4);
  refuses(() => host.world.save(), 'invalid_argument', /terrains/);
  guest.world.load(host.world.save([host.terrain]), [guest.terrain]);
  for (const name of ['arena', 'queue']) guest[name].load(host[name].save());
  for (const name of ['world', 'arena', 'queue']) assert.equal(guest[name].checksum(), host[name].checksum());
  assert.deepEqual(karst.loadCharacters(karst.saveCharacters(host.players)), host.players);
});
