import { createReadStream } from 'node:fs';
import { importIntoData } from '../src/server/imports/command.ts';
import { createAdmin } from '../src/server/operator/commands.ts';

// One import in a process of its own, so that the peak memory is its own too.

export interface ImportFigures {
  seconds: number;
  megabytes: number;
  findings: number;
}

const [file = '', dataDir = ''] = process.argv.slice(2);
await createAdmin({ dataDir }, { companyName: 'Bench', email: 'admin@example.com' });
const start = performance.now();
const content = createReadStream(file);
const { results } = await importIntoData({ dataDir }, undefined, { content, fileName: file });
const figures: ImportFigures = {
  seconds: (performance.now() - start) / 1000,
  megabytes: process.resourceUsage().maxRSS / 1024,
  findings: results.fail + results.pass + results.unknown,
};
console.log(JSON.stringify(figures));
