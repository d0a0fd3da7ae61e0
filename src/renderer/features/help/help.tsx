import { Button, Link, makeStyles, tokens } from '@fluentui/react-components';
import { DismissRegular, QuestionCircleRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { useMarkSeen } from '../../api/guide-keys.ts';
import { useSession } from '../../api/session.ts';
import { IconButton } from '../../components/buttons.tsx';
import { showInfo } from '../../components/info-modal.tsx';
import { HAIRLINE, PHONE, Row, Stack, Surface } from '../../components/layout.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { OVERVIEWS, type Overview } from './overviews.ts';

const useStyles = makeStyles({
  hint: { marginBottom: tokens.spacingVerticalM, paddingBlock: tokens.spacingVerticalS },
  picture: {
    width: '100%',
    aspectRatio: '16 / 9',
    border: HAIRLINE,
    borderRadius: tokens.borderRadiusMedium,
    boxSizing: 'border-box',
  },
  thumbnail: { width: '88px', flexShrink: 0, display: 'flex', [PHONE]: { display: 'none' } },
  points: { margin: 0, paddingInlineStart: tokens.spacingHorizontalXL },
});

function show(overview: Overview): void {
  showInfo({ title: overview.title, content: <Explanation overview={overview} /> });
}

export function HelpButton(): ReactElement | null {
  const overview = OVERVIEWS[useLocation().pathname];
  if (!overview) return null;
  return (
    <IconButton label="Help" icon={<QuestionCircleRegular />} onClick={() => show(overview)} />
  );
}

/** Heads a page until the user dismisses it. The help button stays. */
export function HelpHint(): ReactElement | null {
  const styles = useStyles();
  const { guideKeys } = useSession().member;
  const overview = OVERVIEWS[useLocation().pathname];
  const markSeen = useMarkSeen(useNotify().notifyError);
  if (!overview || guideKeys.includes(overview.key)) return null;
  return (
    <Surface className={styles.hint}>
      <Row gap="m">
        <span className={styles.thumbnail}>
          <img className={styles.picture} src={overview.image} alt="" />
        </span>
        <Stack grow>
          <div>
            <Link onClick={() => show(overview)}>{overview.title}</Link>
          </div>
          {overview.description}
        </Stack>
        <Button
          appearance="subtle"
          aria-label="Dismiss this overview"
          icon={<DismissRegular />}
          onClick={() => markSeen.mutate(overview.key)}
        />
      </Row>
    </Surface>
  );
}

function Explanation({
  overview: { description, points, image },
}: {
  overview: Overview;
}): ReactElement {
  const styles = useStyles();
  return (
    <>
      <div>{description}</div>
      <ul className={styles.points}>
        {points.map((point) => (
          <li key={point}>{point}</li>
        ))}
      </ul>
      <img
        className={styles.picture}
        src={image}
        alt="The page, as it looks for the sample company"
      />
    </>
  );
}
