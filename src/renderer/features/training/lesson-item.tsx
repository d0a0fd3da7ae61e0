import type { ReactElement, ReactNode } from 'react';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import type { getAdminOverview } from '../../../shared/contract/training.ts';
import { Tag } from '../../components/badges.tsx';
import { number } from '../../components/format.ts';
import { Item } from '../../components/item-list.tsx';
import { lessonTiming } from '../../components/lesson-status.tsx';
import { Meter } from '../../components/meter.tsx';

export type ManagedVideo = RouteOutput<typeof getAdminOverview>['videos'][number];

export function LessonItem({
  video,
  learners,
  children,
}: {
  video: ManagedVideo;
  learners: number;
  children?: ReactNode;
}): ReactElement {
  const { title, late, passed, averageScore, ownVideo, hasStarted } = video;
  const facts = [
    lessonTiming({ ...video, userStatus: null }),
    averageScore !== null && `Average score ${averageScore}%`,
    ownVideo && 'Your own video',
  ];
  return (
    <Item
      title={title}
      tags={late > 0 && <Tag tone="danger">{number(late)} overdue</Tag>}
      detail={facts.filter(Boolean).join(' · ')}
    >
      {learners > 0 && (hasStarted || passed > 0) && (
        <Meter part={passed} whole={learners} label="passed" />
      )}
      {children}
    </Item>
  );
}
