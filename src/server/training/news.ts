import { inWords } from '../../scanner/engine/wording.ts';
import type { TrainingPolicy } from '../../shared/contract/training-policy.ts';
import { dayInWords } from '../date-words.ts';
import type { News } from '../notifications/notify.ts';
import { COURSE } from './course.ts';
import type { Task } from './standing.ts';
import type { Message } from './tell.ts';

type Tidings = Message['news'];

const NAMES_LISTED = 10;

function titles(tasks: readonly Task[]): string {
  return inWords(tasks.map(({ slot }) => `“${slot.lesson.title}”`));
}

function leadingTo([first]: readonly Task[]): Pick<News, 'data' | 'isForMembers'> {
  return { isForMembers: true, data: { program_id: COURSE.id, video_id: first?.slot.lesson.id } };
}

export const WELCOME: Tidings = {
  type: 'SECURITY_TRAINING_PROGRAM_INVITE',
  message: `You are enrolled in ${COURSE.title}.`,
  detail: `${COURSE.summary} You will be told when each one starts.`,
  isForMembers: true,
  data: { program_id: COURSE.id },
};

export function lessonsStarted(tasks: readonly Task[]): Tidings {
  const dueAt = Math.min(...tasks.flatMap((task) => task.dueAt ?? []));
  return {
    type: 'SECURITY_TRAINING_VIDEO_START',
    message:
      tasks.length === 1
        ? `A new lesson is ready: ${titles(tasks)}.`
        : `${tasks.length} new lessons are ready.`,
    detail: `Please watch ${titles(tasks)} and pass the quiz by ${dayInWords(dueAt)}.`,
    ...leadingTo(tasks),
  };
}

export function reminder(tasks: readonly Task[], policy: TrainingPolicy): Tidings {
  const isLate = tasks.some((task) => task.isLate);
  return {
    type: 'SECURITY_TRAINING_VIDEO_WATCH',
    message: isLate ? 'Your security training is overdue.' : 'Your security training is waiting.',
    detail: `Please finish ${titles(tasks)}.${isLate ? ` Company policy: ${policy.LATE_ACTION}` : ''}`,
    ...leadingTo(tasks),
  };
}

/** Of the training types, this is the one that leads an admin to the overview. */
export function escalation(names: readonly string[], policy: TrainingPolicy): Tidings {
  const others = names.length - NAMES_LISTED;
  const who = inWords([...names.slice(0, NAMES_LISTED), ...(others > 0 ? [`${others} more`] : [])]);
  return {
    type: 'SECURITY_TRAINING_PROGRAM_INVITE',
    message: `${who} ${names.length === 1 ? 'is' : 'are'} persistently late with security training.`,
    detail: `Your policy: ${policy.ESCALATION}`,
    data: { program_id: COURSE.id },
  };
}

export function nothingScheduled(title: string): Tidings {
  return {
    type: 'SECURITY_TRAINING_VIDEO_START_DATE_EMPTY',
    message: `The lesson “${title}” has no start date.`,
    detail: 'People are enrolled, and no further lesson is scheduled for them.',
    data: { program_id: COURSE.id },
  };
}
