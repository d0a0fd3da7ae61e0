import type { ReactElement } from 'react';
import type { Progress, Video } from '../../shared/contract/training.ts';
import { Tag } from './badges.tsx';
import { date, dateTime } from './format.ts';

export function lessonPath(programId: string, videoId: string): string {
  return `/securityTraining/${programId}?vid=${videoId}`;
}

export function LessonTag({ progress }: { progress: Progress | null }): ReactElement | null {
  if (!progress) return null;
  if (progress.status === 'COMPLETED') return <Tag tone="success">Passed</Tag>;
  if (progress.isLate) return <Tag tone="danger">Overdue</Tag>;
  if (progress.status === 'WATCHED') return <Tag tone="brand">Quiz to do</Tag>;
  if (progress.status === 'IN_PROGRESS') return <Tag tone="brand">In progress</Tag>;
  return progress.isOpen ? <Tag tone="warning">To do</Tag> : null;
}

/** The one date that matters now. */
export function lessonTiming({
  startDate,
  userStatus,
}: Pick<Video, 'startDate' | 'userStatus'>): string {
  if (userStatus?.passedAt)
    return `Passed on ${date(userStatus.passedAt)} with ${userStatus.score}%`;
  if (userStatus?.isOpen && userStatus.dueAt)
    return `${userStatus.isLate ? 'Was due' : 'Due'} ${dateTime(userStatus.dueAt)}`;
  if (startDate === null) return 'No start date';
  return `${Date.parse(startDate) > Date.now() ? 'Starts' : 'Started'} ${date(startDate)}`;
}
