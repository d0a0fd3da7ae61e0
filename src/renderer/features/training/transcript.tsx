import { Link, makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import type { getProgram } from '../../../shared/contract/training.ts';
import { Muted, Panel, Row, Section, Stack } from '../../components/layout.tsx';
import { clockTime } from './media.ts';

export type LessonVideo = RouteOutput<typeof getProgram>['videos'][number];

const useStyles = makeStyles({
  line: {
    alignItems: 'baseline',
    padding: tokens.spacingHorizontalXS,
    borderRadius: tokens.borderRadiusMedium,
  },
  current: { backgroundColor: tokens.colorBrandBackground2 },
  time: { flexShrink: 0, fontVariantNumeric: 'tabular-nums' },
  takeaways: { margin: 0 },
});

/** Beside a company's own video the times mean nothing, and it serves as notes. */
export function Transcript({
  video: { transcript, takeaways, ownVideo },
  second,
  onSeek,
  children,
}: {
  video: LessonVideo;
  second: number;
  onSeek: (second: number) => void;
  children: ReactNode;
}): ReactElement {
  const styles = useStyles();
  const current =
    ownVideo || second === 0 ? undefined : transcript.findLast(({ start }) => start <= second);
  const headings = [...new Set(transcript.map(({ heading }) => heading))];
  return (
    <Panel title={ownVideo ? 'Lesson notes' : 'Transcript'}>
      {headings.map((heading) => (
        <Section key={heading} title={heading}>
          {transcript
            .filter((line) => line.heading === heading)
            .map((line) => (
              <Row
                key={line.start}
                gap="m"
                className={mergeClasses(styles.line, line === current && styles.current)}
              >
                {!ownVideo && (
                  <Link
                    className={styles.time}
                    aria-label={`Go to ${clockTime(line.start)}`}
                    onClick={() => onSeek(line.start)}
                  >
                    {clockTime(line.start)}
                  </Link>
                )}
                <Stack>
                  {line.text}
                  {line.shown.map((words) => (
                    <Muted key={words}>{words}</Muted>
                  ))}
                </Stack>
              </Row>
            ))}
        </Section>
      ))}
      <ul className={styles.takeaways}>
        {takeaways.map((each) => (
          <li key={each}>{each}</li>
        ))}
      </ul>
      {children}
    </Panel>
  );
}
