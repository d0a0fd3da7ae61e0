import {
  hasLapsed,
  type Answer,
  type ChecklistPlatform,
} from '../../../shared/domain/checklist.ts';
import { Unread } from '../../engine/read.ts';
import { fail, pass, ruleBuilder, unknown, type Judgement, type Rule } from '../../engine/rule.ts';
import { itemsOf, TEMPLATES } from './templates.ts';

export interface GivenAnswer {
  answer: Answer;
  by: string;
  at: number;
}

export interface ChecklistFacts {
  /** By rule code. */
  answers: Record<string, GivenAnswer>;
}

const defineRule = ruleBuilder<ChecklistFacts>();

function unanswered(message: string): Judgement {
  const cure = 'Answer it in Configuration Assessment.';
  return unknown(new Unread({ cause: 'unanswered', permission: 'checklist', message, cure }));
}

function judgeAnswer(given: GivenAnswer | undefined, now: number): Judgement | null {
  if (!given) return unanswered('This self-reported item has no answer.');
  if (hasLapsed(given.answer, given.at, now)) {
    return unanswered('This self-reported item was last answered over a year ago.');
  }
  if (given.answer === 'notApplicable') return null;
  const evidence = `Self-reported: ${given.by} answered ${given.answer}.`;
  return given.answer === 'yes' ? pass(evidence) : fail(evidence);
}

export function rulesOfTemplate(template: ChecklistPlatform): Rule<ChecklistFacts>[] {
  return itemsOf(template).map(({ code, priority, title, question, why, where }) =>
    defineRule({
      code,
      priority,
      title,
      description: question,
      why,
      steps: [
        where,
        `Change what it takes to answer yes to “${question}”`,
        'Answer Yes in the checklist, with your evidence. That closes this opportunity.',
      ],
      guide:
        'Parapet cannot read this setting, and takes your word for it. Menus move, and some settings come only with a higher plan. Tell those affected before you tighten one.',
      link: TEMPLATES[template].link,
      benchmarks: [],
      asset: 'checklist',
      needs: ['answers'],
      judge: ({ answers }, { now }) => judgeAnswer(answers[code], now),
    }),
  );
}
