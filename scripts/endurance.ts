// `npm run test:endurance`: what does not fit into the fifteen minutes of `npm test`.
import { runTests } from './test-runners.ts';

runTests('vitest', ['server/crash'], { KILLS: '100' });
runTests('vitest', ['team/cluster'], { KILLS: '12' });
runTests('playwright', ['--grep=@long'], { LONG_TESTS: 'yes' });
