const TEST = '\\.test\\.tsx?$';

/** Forbids `layer` to import any of our code but its own and that of the `allowed` layers. */
function importsOnly(layer, ...allowed) {
  return {
    name: `${layer}-imports-${allowed.join('-and-') || 'nothing-of-ours'}`,
    severity: 'error',
    from: { path: `^src/${layer}/`, pathNot: TEST },
    to: { path: '^(src|bin)/', pathNot: `^src/(${[layer, ...allowed].join('|')})/` },
  };
}

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    importsOnly('shared'),
    importsOnly('scanner', 'shared'),
    importsOnly('server', 'shared', 'scanner'),
    importsOnly('renderer', 'shared'),
    importsOnly('main', 'shared'),
    importsOnly('preload', 'shared'),
    {
      name: 'features-are-independent',
      comment: 'app/ composes features. What two of them need moves to components/.',
      severity: 'error',
      from: { path: '^src/renderer/features/([^/]+)/' },
      to: { path: '^src/renderer/features/', pathNot: '^src/renderer/features/$1/' },
    },
    {
      name: 'only-app-imports-features',
      severity: 'error',
      from: { path: '^src/renderer/[^/]+/', pathNot: '^src/renderer/(app|features)/' },
      to: { path: '^src/renderer/features/' },
    },
    {
      name: 'only-the-shell-imports-electron',
      comment: 'Under plain Node, importing it starts a download.',
      severity: 'error',
      from: { pathNot: '^src/(main/shell|preload)/' },
      to: { path: '(^|node_modules/)electron(/|$)' },
    },
    {
      name: 'scanner-knows-no-database-or-web-server',
      severity: 'error',
      from: { path: '^src/scanner/' },
      to: { path: 'node_modules/(fastify|@fastify|kysely|better-sqlite3|pg)/' },
    },
    {
      name: 'no-node-in-a-page',
      severity: 'error',
      from: { path: '^src/(shared|renderer|preload)/', pathNot: TEST },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'launcher-has-no-dependencies',
      comment: 'It runs before anything is installed, on a Node that cannot run TypeScript.',
      severity: 'error',
      from: { path: '^bin/', pathNot: TEST },
      to: { pathNot: '^bin/', dependencyTypesNot: ['core'] },
    },
    {
      name: 'source-imports-no-tests',
      severity: 'error',
      from: { path: '^src/', pathNot: TEST },
      to: { path: ['^(tests|bench|scripts)/', TEST] },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } },
    },
  ],
  options: {
    parser: 'tsc',
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};
