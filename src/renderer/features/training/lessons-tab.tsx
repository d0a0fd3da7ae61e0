import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { listLessonLearners } from '../../../shared/contract/learners.ts';
import { getAdminOverview } from '../../../shared/contract/training.ts';
import { counted } from '../../../shared/counted.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { SubscribedButton } from '../../components/buttons.tsx';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel, Row, Rows } from '../../components/layout.tsx';
import { LessonTag, lessonTiming } from '../../components/lesson-status.tsx';
import { SideDrawer } from '../../components/overlays.tsx';
import { Notice, Pending } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { ScheduleDialog, StartDateDialog } from './date-dialogs.tsx';
import { RemindButton } from './learner-parts.tsx';
import { LessonItem, type ManagedVideo } from './lesson-item.tsx';
import { VideoDialog } from './video-dialog.tsx';

export function LessonsTab(): ReactElement {
  const { params, push } = useUrlState();
  const [dialog, setDialog] = useState<{ kind: 'schedule' | 'date' | 'video'; videoId?: string }>();
  const query = useCompanyQuery(getAdminOverview, {}, { staleTime: 0 });
  if (!query.data) return <Pending label="Loading the lessons" queries={[query]} />;
  const { programId, learners, videos } = query.data;
  const undated = videos.filter(({ startDate }) => startDate === null).length;
  const edited = videos.find(({ videoId }) => videoId === dialog?.videoId);
  const opened = videos.find(({ videoId }) => videoId === params.get('lesson'));
  const common = { programId, onClose: () => setDialog(undefined) };
  return (
    <Panel
      title="Lessons"
      aside={
        videos.some(({ hasStarted }) => !hasStarted) && (
          <SubscribedButton
            appearance={undated > 0 ? 'primary' : 'secondary'}
            onClick={() => setDialog({ kind: 'schedule' })}
          >
            Schedule lessons
          </SubscribedButton>
        )
      }
    >
      {undated > 0 && (
        <Notice
          intent="info"
          title={`${counted(undated, 'lesson has', 'lessons have')} no start date.`}
        >
          Nobody is asked to take a lesson until it starts.
        </Notice>
      )}
      <Rows label="Lessons">
        {videos.map((video) => {
          const { videoId, title } = video;
          return (
            <LessonItem key={videoId} video={video} learners={learners.joined}>
              <Row wrap>
                <SubscribedButton
                  size="small"
                  aria-label={`Set Start Date of ${title}`}
                  onClick={() => setDialog({ kind: 'date', videoId })}
                >
                  Set Start Date
                </SubscribedButton>
                <Button
                  size="small"
                  aria-label={`Learners of ${title}`}
                  onClick={() => push({ lesson: videoId })}
                >
                  Learners
                </Button>
                <Button
                  size="small"
                  aria-label={`Video of ${title}`}
                  onClick={() => setDialog({ kind: 'video', videoId })}
                >
                  Video
                </Button>
              </Row>
            </LessonItem>
          );
        })}
      </Rows>
      {dialog?.kind === 'schedule' && <ScheduleDialog {...common} videos={videos} />}
      {dialog?.kind === 'date' && edited && <StartDateDialog {...common} video={edited} />}
      {dialog?.kind === 'video' && edited && <VideoDialog {...common} video={edited} />}
      {opened && (
        <LessonDrawer programId={programId} video={opened} onClose={() => push({ lesson: null })} />
      )}
    </Panel>
  );
}

function LessonDrawer({
  programId,
  video: { videoId, title, startDate },
  onClose,
}: {
  programId: string;
  video: ManagedVideo;
  onClose: () => void;
}): ReactElement {
  const query = useCompanyQuery(listLessonLearners, { programId, videoId }, { staleTime: 0 });
  const owing = query.data?.data.filter(({ isOpen }) => isOpen) ?? [];
  return (
    <SideDrawer
      title={title}
      width={560}
      onClose={onClose}
      actions={
        owing.length > 0 && (
          <RemindButton people={owing} videoId={videoId} label="Remind all who have not passed" />
        )
      }
    >
      {query.data ? (
        <ItemList label="Learners" items={query.data.data} empty="Nobody is enrolled yet.">
          {(learner) => (
            <Item
              key={learner.userId}
              title={learner.name}
              tags={<LessonTag progress={learner} />}
              detail={
                learner.isInvited
                  ? 'Not joined yet'
                  : lessonTiming({ startDate, userStatus: learner })
              }
            >
              {learner.isOpen && <RemindButton people={[learner]} videoId={videoId} />}
            </Item>
          )}
        </ItemList>
      ) : (
        <Pending label="Loading learners" queries={[query]} />
      )}
    </SideDrawer>
  );
}
