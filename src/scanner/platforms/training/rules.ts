import { dayOf } from '../../../shared/domain/time.ts';
import { fail, pass, type Rule, ruleBuilder } from '../../engine/rule.ts';
import { inWords } from '../../engine/wording.ts';

export interface TrainingFacts {
  training: {
    overdue: { videoId: string; title: string; dueAt: number }[];
    /** Lessons that are overdue, or were passed after they were due. */
    timesLate: number;
    /** How many of those the company's policy calls persistent. */
    limit: number;
  };
}

/** It ends with the last overdue lesson, or else nobody could ever put it right. */
export function isPersistent({ overdue, timesLate, limit }: TrainingFacts['training']): boolean {
  return overdue.length > 0 && timesLate >= limit;
}

const defineRule = ruleBuilder<TrainingFacts>();

const LINK = 'https://www.cisecurity.org/controls/security-awareness-and-skills-training';

const CLOSES = 'The finding closes by itself once they have passed every overdue lesson.';

const overdueLesson = defineRule({
  code: 'training-lesson-overdue',
  priority: 3,
  title: 'Have everyone finish their overdue security lessons',
  description:
    'Checks that each learner has passed every lesson within the time that the training policy allows. Someone who has not accepted their invite is left out.',
  why: 'Phishing and payment fraud are aimed at people. Someone who has not seen the tricks is likelier to fall for them, and slower to report it.',
  steps: [
    'Open Security Training, then Manage course, and send them a reminder.',
    'If they are on leave, accept the finding with an end date. If they have left, remove them.',
    CLOSES,
  ],
  guide:
    'A lesson and its quiz take about five minutes. A word from a manager works better than a third reminder.',
  link: LINK,
  benchmarks: [],
  asset: 'learner',
  needs: ['training'],
  judge: ({ training: { overdue } }) =>
    overdue.length === 0
      ? pass('No lesson is overdue.')
      : fail(
          `Has not passed ${inWords(overdue.map(({ title, dueAt }) => `“${title}” (due ${dayOf(dueAt)})`))}.`,
        ),
});

const persistentlyLate = defineRule({
  code: 'training-persistently-late',
  priority: 2,
  title: 'Escalate people who keep missing their security training',
  description:
    'Checks that nobody with an overdue lesson has been late as many times as the training policy calls persistent non-compliance.',
  why: 'Reminders are not reaching this person, and auditors ask what the company does when its own policy is ignored.',
  steps: [
    'Follow the escalation in your training compliance policy, under Security Training.',
    'Agree a time with them to take the lessons.',
    CLOSES,
  ],
  guide:
    'First make sure that they can sign in, and that reminders do not land in their junk mail.',
  link: LINK,
  benchmarks: [],
  asset: 'learner',
  needs: ['training'],
  judge: ({ training }) =>
    isPersistent(training)
      ? fail(
          `Has been late with ${training.timesLate} of the lessons. The policy escalates at ${training.limit}.`,
        )
      : pass('Is not persistently late.'),
});

export const RULES: readonly Rule<TrainingFacts>[] = [overdueLesson, persistentlyLate];
