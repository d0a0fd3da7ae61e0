import { readdirSync, readFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';

const NODE_ENTRIES = {
  index: 'src/main/index.ts',
  'embedded-server': 'src/server/embedded/index.ts',
  cli: 'src/cli/index.ts',
  'job-thread': 'src/server/jobs/job-thread.ts',
  'checkpoint-thread': 'src/server/db/checkpoint-thread.ts',
  'print-thread': 'src/server/pdf/print-thread.ts',
};

/** Under their own names: macOS knows a template image by its name, which a hash would spoil. */
const icons: Plugin = {
  name: 'icons',
  generateBundle() {
    for (const name of readdirSync('resources/icons')) {
      const source = readFileSync(`resources/icons/${name}`);
      this.emitFile({ type: 'asset', fileName: `icons/${name}`, source });
    }
  },
};

export default defineConfig({
  main: {
    plugins: [icons],
    build: {
      rolldownOptions: {
        input: NODE_ENTRIES,
        // One flat folder, so that `import.meta.dirname` is the same in every chunk.
        output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    // A sandboxed preload is one CommonJS file that requires nothing but `electron`.
    build: { externalizeDeps: false, rolldownOptions: { output: { format: 'cjs' } } },
  },
  renderer: {
    build: { minify: true },
    plugins: [
      react(),
      // electron-vite forces './', with which a nested route reloads as a blank page.
      { name: 'absolute-base', config: () => ({ base: '/' }) },
    ],
  },
});
