// Asks Emscripten's Clang what the C headers declare, and writes it down for the linker and for the TypeScript:
// wasm/exports.generated.txt and src/capi.generated.ts.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { omitted } from './omitted.mjs';

const inPackage = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);

/** The top-level declarations of the headers, followed by some C, as nodes of Clang's syntax tree. */
function parse(source = '') {
  const folders = ['-I', inPackage('../../include'), '-I', inPackage('wasm')];
  const tree = execFileSync('emcc', ['-fsyntax-only', '-Xclang', '-ast-dump=json', ...folders, '-x', 'c', '-'], {
    input: `#include "glue.h"\n${source}`,
    maxBuffer: Infinity,
  });
  return JSON.parse(tree).inner;
}

/** Has Clang work out constant expressions for wasm32, as the values of an enum. Gives a map from each to its value. */
function evaluate(expressions) {
  const probe = parse(`enum { ${expressions.map((expression, i) => `probe${i} = ${expression}`).join()} };`).at(-1);
  const valueOf = (node) => (node.kind === 'ConstantExpr' ? Number(node.value) : valueOf(node.inner[0]));
  return new Map(probe.inner.map((constant, i) => [expressions[i], valueOf(constant)]));
}

const declarations = parse();
const declared = (kind) => declarations.filter((node) => node.kind === kind && /^karst_/.test(node.name ?? ''));

const functions = declared('FunctionDecl').filter(({ name }) => !(name in omitted));
const structs = declared('RecordDecl')
  .filter((node) => node.completeDefinition)
  .map((node) => ({ name: node.name, fields: children(node, 'FieldDecl').map((field) => field.name) }));
const enums = declarations
  .map((node, i) => ({
    before: declarations[i - 1],
    names: children(node, 'EnumConstantDecl').map(({ name }) => name),
  }))
  .filter(({ names }) => names.length > 1 && names[0].startsWith('KARST_'));

const sizeOf = (struct) => `sizeof(${struct})`;
const offsetOf = (struct, field) => `offsetof(${struct}, ${field})`;
const fieldSizeOf = (struct, field) => `sizeof(((${struct}*)0)->${field})`;
const values = evaluate([
  'KARST_RULES_VERSION',
  ...enums.flatMap(({ names }) => names),
  ...structs.flatMap(({ name, fields }) => [
    sizeOf(name),
    ...fields.flatMap((field) => [offsetOf(name, field), fieldSizeOf(name, field)]),
  ]),
]);

/** A struct or a 64-bit integer cannot be passed by value: some hosts have no BigInt. */
function typeOf({ qualType, desugaredQualType: type = qualType }) {
  return !type.includes('*') && /^struct |long long/.test(type) ? 'never' : 'number';
}

function signature(node) {
  const parameters = children(node, 'ParmVarDecl').map(({ name, type }) => `${name}_: ${typeOf(type)}`);
  const result = node.type.qualType.startsWith('void (') ? 'void' : 'number';
  return `  readonly ${node.name}: (${parameters.join(', ')}) => ${result};`;
}

function layout({ name, fields }) {
  const table = (ask) => fields.map((field) => `${camelCase(field)}: ${values.get(ask(name, field))}`).join(', ');
  const size = values.get(sizeOf(name));
  return `  ${name}: { size: ${size}, offsets: { ${table(offsetOf)} }, sizes: { ${table(fieldSizeOf)} } },`;
}

/** An enum that counts from 0 is named by the typedef before it, or else by the words that its constants share. */
function enumeration({ before, names }) {
  if (!names.every((name, i) => values.get(name) === i)) return [];
  const words = names.map((name) => name.toLowerCase().split('_'));
  const shared = words[0].findIndex((word, i) => words.some((other) => other[i] !== word || other.length === i + 1));
  const isNamed = before.kind === 'TypedefDecl' && before.type.qualType === 'int32_t';
  const name = isNamed ? before.name : words[0].slice(0, shared).join('_');
  return [`  ${name}: ${JSON.stringify(words.map((all) => all.slice(shared).join('_')))},`];
}

/** Leaves an unchanged file alone, so that nothing is built again. */
function write(path, lines) {
  const text = `${lines.join('\n')}\n`;
  if (!existsSync(inPackage(path)) || readFileSync(inPackage(path), 'utf8') !== text) {
    writeFileSync(inPackage(path), text);
  }
}

write('wasm/exports.generated.txt', ['_malloc', '_free', ...functions.map(({ name }) => `_${name}`)]);
write('src/capi.generated.ts', [
  '// Written by tools/describe-api.mjs from the C headers. Do not edit it.',
  `export const rulesVersion = ${values.get('KARST_RULES_VERSION')};`,
  'export interface Functions {',
  ...functions.map(signature),
  '}',
  'export const layouts = {',
  ...structs.map(layout),
  '};',
  'export const enums = {',
  ...enums.flatMap(enumeration),
  '} as const;',
]);
