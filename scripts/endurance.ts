// `npm run test:endurance`: the crash tests of `npm test`, with many more kills.
import { runVitest } from './vitest.ts';

runVitest(['server/crash'], { KILLS: '100' });
runVitest(['team/cluster'], { KILLS: '12' });
