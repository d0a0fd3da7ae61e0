// `npm run keep-release`: keeps today's database and API, which every later version must honour.
import { runVitest } from './vitest.ts';

runVitest(['releases', '-t', 'keeps this release'], { KEEP_RELEASE: 'yes' });
