import type { Platform } from '../../engine/platform.ts';
import { readBuilders } from '../../engine/read.ts';
import { type Catalogue, runScan } from '../../engine/scan.ts';
import { RULES, type TrainingFacts } from './rules.ts';

export const TRAINING_ACCOUNT = 'training';

export interface TrainingConnection {
  learners: {
    externalId: string;
    resource: string;
    name: string;
    fact: TrainingFacts['training'];
  }[];
}

const place = { region: null, createdAt: null };
const root = {
  ...place,
  externalId: TRAINING_ACCOUNT,
  resource: TRAINING_ACCOUNT,
  kind: 'course',
  name: 'Security Awareness',
};

const catalogue: Catalogue<TrainingConnection, TrainingFacts> = {
  code: 'SECURITY_TRAINING',
  rules: RULES,
  reads: {
    training: readBuilders<TrainingConnection, TrainingFacts>().listing({
      service: 'Training',
      permission: 'the training records',
      on: 'course',
      lists: 'learner',
      list: async ({ learners }) => learners.map((learner) => ({ ...learner, ...place })),
    }),
  },
};

/** A built-in source: it reads nothing itself, and judges the stored training records. */
export const training: Platform<TrainingConnection> = {
  code: 'SECURITY_TRAINING',
  rules: RULES,
  kinds: {
    course: {
      name: 'Course',
      description: 'The company’s security training.',
      isAccountLevel: true,
    },
    learner: { name: 'Learner', description: 'A member for whom a lesson has started.' },
  },
  scan: (client, options) =>
    runScan(
      catalogue,
      { client, account: TRAINING_ACCOUNT, root, ancestorOf: () => root },
      options,
    ),
  samples: async () => [],
};
