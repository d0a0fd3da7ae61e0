import { Button, makeStyles, Text, tokens } from '@fluentui/react-components';
import { useRef, useState, type ReactElement } from 'react';
import { Link, useParams } from 'react-router-dom';
import { saveProgress } from '../../../shared/contract/quiz.ts';
import { getProgram, getTrainingOverview, type Video } from '../../../shared/contract/training.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { BackLink } from '../../components/back-link.tsx';
import { TONE_STYLES } from '../../components/badges.tsx';
import { BusyButton } from '../../components/buttons.tsx';
import { Heading, Muted, Panel, Row, Stack, Surface } from '../../components/layout.tsx';
import { lessonPath, LessonTag, lessonTiming } from '../../components/lesson-status.tsx';
import { AppLink } from '../../components/links.tsx';
import { ErrorNotice, Notice, Pending } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { EnrolMe } from './enrol-me.tsx';
import { Player } from './player.tsx';
import { QuizDialog } from './quiz-dialog.tsx';
import { Transcript, type LessonVideo } from './transcript.tsx';

const useStyles = makeStyles({
  columns: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 900px) 320px',
    alignItems: 'start',
    gap: tokens.spacingHorizontalM,
    '@media (max-width: 1100px)': { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
  below: { padding: tokens.spacingHorizontalL },
  entry: {
    padding: tokens.spacingHorizontalS,
    borderRadius: tokens.borderRadiusLarge,
    color: 'inherit',
    textDecorationLine: 'none',
    ':hover': { backgroundColor: tokens.colorSubtleBackgroundHover },
    '&[aria-current=true]': TONE_STYLES.brand,
  },
});

export function CoursePage(): ReactElement {
  const styles = useStyles();
  const { programId = '' } = useParams();
  const { params } = useUrlState();
  const query = useCompanyQuery(getProgram, { programId }, { gcTime: 0 });
  const videos = query.data?.videos ?? [];
  const toDo = videos.filter(({ userStatus }) => userStatus?.isOpen);
  // Chosen once, so that passing it does not swap the lesson under the result.
  const [first, setFirst] = useState<string>();
  if (query.data && first === undefined) setFirst((toDo[0] ?? videos[0])?.videoId);
  const video =
    videos.find(({ videoId }) => videoId === params.get('vid')) ??
    videos.find(({ videoId }) => videoId === first);
  if (!query.data || !video) return <Pending label="Loading the course" queries={[query]} />;
  return (
    <Stack gap="s">
      <BackLink to="/securityTraining">All lessons</BackLink>
      <div className={styles.columns}>
        <Lesson
          key={video.videoId}
          programId={programId}
          video={video}
          next={toDo.find((each) => each !== video)}
        />
        <Panel title={query.data.title}>
          <Stack>
            {videos.map((each, index) => (
              <Link
                key={each.videoId}
                to={lessonPath(programId, each.videoId)}
                aria-current={each === video}
                className={styles.entry}
              >
                <Row spread>
                  <Text weight={each === video ? 'semibold' : 'regular'}>
                    {index + 1}. {each.title}
                  </Text>
                  <LessonTag progress={each.userStatus} />
                </Row>
              </Link>
            ))}
          </Stack>
        </Panel>
      </div>
    </Stack>
  );
}

function Lesson({
  programId,
  video,
  next,
}: {
  programId: string;
  video: LessonVideo;
  next: Video | undefined;
}): ReactElement {
  const styles = useStyles();
  const player = useRef<HTMLVideoElement>(null);
  const [second, setSecond] = useState(0);
  const [isQuizOpen, setQuizOpen] = useState(false);
  const { videoId, title, summary, userStatus } = video;
  const watched = useCompanyMutation(saveProgress, {
    refreshes: [getProgram, getTrainingOverview],
  });
  const finish = (onSuccess?: () => void): void =>
    watched.mutate({ videoId, status: 'WATCHED', position: 0 }, { onSuccess });
  const status = userStatus?.status;
  const isUnwatched = status === 'NOT_STARTED' || status === 'IN_PROGRESS';
  return (
    <Stack gap="m">
      <Surface flush>
        <Player
          ref={player}
          programId={programId}
          video={video}
          onSecond={setSecond}
          onEnded={() => userStatus && finish()}
        />
        <Stack gap="m" className={styles.below}>
          <Row spread wrap gap="m">
            <Stack gap="xs">
              <Row>
                <Heading>{title}</Heading>
                <LessonTag progress={userStatus} />
              </Row>
              <span>{summary}</span>
              <Muted>
                {lessonTiming(video)}
                {isUnwatched && ' · The quiz opens when the video ends.'}
              </Muted>
            </Stack>
            {(isUnwatched || status === 'WATCHED') && (
              <Button
                appearance="primary"
                disabledFocusable={isUnwatched}
                onClick={() => setQuizOpen(true)}
              >
                Take the quiz
              </Button>
            )}
          </Row>
          {status === 'COMPLETED' && next && (
            <Notice intent="info" title="Next:">
              <AppLink to={lessonPath(programId, next.videoId)}>{next.title}</AppLink>
            </Notice>
          )}
          {!userStatus && <EnrolMe />}
          <ErrorNotice error={watched.error} />
        </Stack>
      </Surface>
      <Transcript
        video={video}
        second={second}
        onSeek={(start) => player.current && (player.current.currentTime = start)}
      >
        {isUnwatched && (
          <Row>
            <BusyButton busy={watched.isPending} onClick={() => finish(() => setQuizOpen(true))}>
              I have read this instead
            </BusyButton>
          </Row>
        )}
      </Transcript>
      {isQuizOpen && <QuizDialog video={video} onClose={() => setQuizOpen(false)} />}
    </Stack>
  );
}
