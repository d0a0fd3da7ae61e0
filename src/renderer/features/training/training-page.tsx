import { makeStyles, Text, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { getTrainingOverview } from '../../../shared/contract/training.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { HAIRLINE, Muted, Panel, Row, Stack } from '../../components/layout.tsx';
import { lessonPath, LessonTag, lessonTiming } from '../../components/lesson-status.tsx';
import { Meter } from '../../components/meter.tsx';
import { Pending } from '../../components/states.tsx';
import { TabPage } from '../../components/tab-page.tsx';
import { AdminOverview } from './admin-overview.tsx';
import { EnrolMe } from './enrol-me.tsx';
import { clockTime, lessonFile } from './media.ts';

const useStyles = makeStyles({
  lessons: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(230px, 1fr))',
    gap: tokens.spacingHorizontalL,
    margin: 0,
    padding: 0,
    listStyleType: 'none',
  },
  card: {
    display: 'block',
    height: '100%',
    overflow: 'hidden',
    border: HAIRLINE,
    borderRadius: tokens.borderRadiusXLarge,
    color: 'inherit',
    textDecorationLine: 'none',
    ':hover': { boxShadow: tokens.shadow8 },
    ':focus-visible': { outline: `${tokens.strokeWidthThick} solid ${tokens.colorStrokeFocus2}` },
  },
  poster: { display: 'block', width: '100%', aspectRatio: '16 / 9' },
  words: { padding: tokens.spacingHorizontalM },
});

const TABS = [
  { key: '1', label: 'My training', Content: MyTraining },
  { key: '2', label: 'Company overview', Content: AdminOverview },
];

export function TrainingPage(): ReactElement {
  const { isAdmin, isCompanyMode } = useSession();
  // A provider runs a client's course and does not take it, so the overview comes first.
  const tabs = isCompanyMode ? TABS.toReversed() : TABS;
  return isAdmin ? <TabPage label="Training" tabs={tabs} isWide /> : <MyTraining />;
}

function MyTraining(): ReactElement {
  const styles = useStyles();
  const query = useCompanyQuery(getTrainingOverview, {}, { staleTime: 0 });
  if (!query.data) return <Pending label="Loading the course" queries={[query]} />;
  const { programId, title, summary, isEnrolled, videos } = query.data;
  const passed = videos.filter(({ userStatus }) => userStatus?.passedAt).length;
  return (
    <Panel
      title={title}
      aside={isEnrolled && <Meter part={passed} whole={videos.length} label="lessons passed" />}
    >
      <span>{summary}</span>
      {!isEnrolled && <EnrolMe />}
      <ol aria-label="Lessons" className={styles.lessons}>
        {videos.map((video) => (
          <li key={video.videoId}>
            <Link to={lessonPath(programId, video.videoId)} className={styles.card}>
              <img alt="" className={styles.poster} src={lessonFile(video.videoId, 'webp')} />
              <Stack gap="xs" className={styles.words}>
                <Row spread>
                  <Text weight="semibold">{video.title}</Text>
                  <LessonTag progress={video.userStatus} />
                </Row>
                <Muted>
                  {!video.ownVideo && `${clockTime(video.seconds)} · `}
                  {lessonTiming(video)}
                </Muted>
              </Stack>
            </Link>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
