// `npm run keep-release`: keeps today's database and API, which every later version must honour.
import { runTests } from './test-runners.ts';

runTests('vitest', ['releases', '-t', 'keeps this release'], { KEEP_RELEASE: 'yes' });
