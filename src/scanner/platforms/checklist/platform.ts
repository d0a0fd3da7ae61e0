import { CHECKLIST_PLATFORMS, type ChecklistPlatform } from '../../../shared/domain/checklist.ts';
import type { Platform } from '../../engine/platform.ts';
import { readBuilders } from '../../engine/read.ts';
import { runScan } from '../../engine/scan.ts';
import { rulesOfTemplate, type ChecklistFacts } from './rules.ts';

export interface ChecklistConnection extends ChecklistFacts {
  template: ChecklistPlatform;
  account: string;
}

const reads = {
  answers: readBuilders<ChecklistConnection, ChecklistFacts>().detail({
    service: 'Answers',
    permission: 'the stored answers',
    on: 'checklist',
    isTransient: true,
    read: ({ answers }) => answers,
  }),
};

/** It reads nothing itself, and judges the answers to one template by that template's rules. */
export const checklists: Platform<ChecklistConnection> = {
  code: 'CHECKLIST',
  rules: CHECKLIST_PLATFORMS.flatMap(rulesOfTemplate),
  kinds: {
    checklist: {
      name: 'Checklist',
      description: 'A service or site that is assessed by answering questions about it.',
      isAccountLevel: true,
    },
  },
  scan(client, options) {
    const { account, template } = client;
    const root = {
      externalId: account,
      resource: account,
      name: account,
      kind: 'checklist',
      region: null,
      createdAt: null,
    };
    const rules = rulesOfTemplate(template);
    const target = { client, account, root, ancestorOf: () => root };
    return runScan({ code: 'CHECKLIST', rules, reads }, target, options);
  },
  samples: async () => [],
};
