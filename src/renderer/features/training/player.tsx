import { makeStyles } from '@fluentui/react-components';
import { useEffect, useEffectEvent, useRef, useState, type ReactElement, type Ref } from 'react';
import { saveProgress } from '../../../shared/contract/quiz.ts';
import { getOwnVideo, getProgram, type Video } from '../../../shared/contract/training.ts';
import { call, mediaUrl } from '../../api/call.ts';
import { refresh } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { Notice } from '../../components/states.tsx';
import { lessonFile } from './media.ts';

const SAVE_EVERY_SECONDS = 10;

const useStyles = makeStyles({
  frame: { containerType: 'inline-size' },
  // Taller than the picture, so that the browser's controls do not cover its captions.
  video: {
    display: 'block',
    width: '100%',
    height: 'calc(56.25cqw + 52px)',
    objectPosition: 'top',
    backgroundColor: '#111627',
  },
});

/** Resumes where the learner stopped, on any device. */
export function Player({
  ref,
  programId,
  video: { videoId, title, ownVideo, userStatus },
  onSecond,
  onEnded,
}: {
  ref: Ref<HTMLVideoElement>;
  programId: string;
  video: Video;
  onSecond: (second: number) => void;
  onEnded: () => void;
}): ReactElement {
  const styles = useStyles();
  const companyId = useSession().company.id;
  const [problem, setProblem] = useState<string>();
  const resumeAt = userStatus?.position ?? 0;
  const place = useRef({ now: resumeAt, saved: resumeAt });

  async function save(): Promise<void> {
    const { now, saved } = place.current;
    if (!userStatus || now === saved) return;
    place.current.saved = now;
    try {
      await call(saveProgress, { videoId, status: 'IN_PROGRESS', position: now }, { companyId });
      setProblem(undefined);
    } catch {
      setProblem('Your place in this video could not be saved.');
    }
  }

  const leave = useEffectEvent(() => void save().then(() => refresh(companyId, [getProgram])));
  useEffect(() => () => leave(), []);

  return (
    <div className={styles.frame}>
      {/* oxlint-disable-next-line jsx-a11y/media-has-caption -- An own video brings its own. */}
      <video
        ref={ref}
        controls
        playsInline
        preload="metadata"
        aria-label={title}
        className={styles.video}
        src={
          ownVideo
            ? mediaUrl(getOwnVideo, { companyId, programId, videoId })
            : lessonFile(videoId, 'mp4')
        }
        poster={lessonFile(videoId, 'webp')}
        onLoadedMetadata={({ currentTarget }) => {
          if (resumeAt > 0 && resumeAt < currentTarget.duration)
            currentTarget.currentTime = resumeAt;
        }}
        onTimeUpdate={({ currentTarget: { currentTime, ended } }) => {
          onSecond(Math.floor(currentTime));
          if (ended) return;
          place.current.now = Math.floor(currentTime);
          if (Math.abs(place.current.now - place.current.saved) >= SAVE_EVERY_SECONDS) void save();
        }}
        onPause={({ currentTarget }) => void (currentTarget.ended || save())}
        onEnded={() => {
          place.current = { now: 0, saved: 0 };
          onEnded();
        }}
        onError={() =>
          setProblem('This video could not be played here. You can read the text below instead.')
        }
      >
        {/* The picture has its own captions, so these stay off until they are asked for. */}
        {!ownVideo && (
          <track kind="captions" srcLang="en" label="English" src={lessonFile(videoId, 'vtt')} />
        )}
      </video>
      {problem && <Notice intent="warning" title={problem} />}
    </div>
  );
}
