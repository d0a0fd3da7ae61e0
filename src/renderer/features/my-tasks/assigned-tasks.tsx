import type { ReactElement } from 'react';
import { listMyPolicies } from '../../../shared/contract/policies.ts';
import { getTrainingOverview } from '../../../shared/contract/training.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel } from '../../components/layout.tsx';
import { lessonPath, LessonTag, lessonTiming } from '../../components/lesson-status.tsx';
import { AppLink } from '../../components/links.tsx';
import { MyPolicyItem } from '../../components/my-policy-item.tsx';
import { Pending } from '../../components/states.tsx';

export function LessonTasks(): ReactElement {
  const query = useCompanyQuery(getTrainingOverview, {}, { staleTime: 0 });
  const { data } = query;
  return (
    <Panel title="Training" aside={<AppLink to="/securityTraining">All lessons</AppLink>}>
      {data ? (
        <ItemList
          label="Lessons to do"
          items={data.videos.filter(({ userStatus }) => userStatus?.isOpen)}
          empty={data.isEnrolled ? 'You are up to date.' : 'You are not enrolled in a course.'}
        >
          {(video) => (
            <Item
              key={video.videoId}
              title={video.title}
              tags={<LessonTag progress={video.userStatus} />}
              detail={lessonTiming(video)}
            >
              <AppLink
                to={lessonPath(data.programId, video.videoId)}
                aria-label={`Watch Video: ${video.title}`}
              >
                Watch Video
              </AppLink>
            </Item>
          )}
        </ItemList>
      ) : (
        <Pending label="Loading lessons" queries={[query]} />
      )}
    </Panel>
  );
}

export function PolicyTasks(): ReactElement {
  const query = useCompanyQuery(listMyPolicies, {}, { staleTime: 0 });
  return (
    <Panel title="Policies" aside={<AppLink to="/policy-management">All policies</AppLink>}>
      {query.data ? (
        <ItemList
          label="Policies to read"
          items={query.data.data.filter(({ acknowledgedAt }) => !acknowledgedAt)}
          empty="There is nothing to acknowledge."
        >
          {(policy) => <MyPolicyItem key={policy.id} policy={policy} />}
        </ItemList>
      ) : (
        <Pending label="Loading policies" queries={[query]} />
      )}
    </Panel>
  );
}
