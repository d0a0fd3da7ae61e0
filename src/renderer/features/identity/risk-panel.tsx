import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { TONE_STYLES } from '../../components/badges.tsx';
import { Muted, Panel, Row, Rows } from '../../components/layout.tsx';
import { Notice } from '../../components/states.tsx';
import { RISK_TONES, type GradedRisk } from './user-facts.ts';

const RADIUS = 40;
const CIRCUMFERENCE = 2 * Math.PI * RADIUS;

const useStyles = makeStyles({
  ring: {
    position: 'relative',
    display: 'grid',
    placeItems: 'center',
    flexShrink: 0,
    width: '72px',
    height: '72px',
    margin: 0,
  },
  arc: { position: 'absolute', inset: 0, rotate: '-90deg', fill: 'none', strokeWidth: '9' },
  letter: { fontSize: tokens.fontSizeBase600, fontWeight: tokens.fontWeightSemibold },
  part: { paddingBlock: tokens.spacingVerticalXS },
});

export function RiskRing({ risk: { score, letter, level } }: { risk: GradedRisk }): ReactElement {
  const styles = useStyles();
  const { color } = TONE_STYLES[RISK_TONES[letter]];
  return (
    <figure aria-label={`Risk ${letter}, ${level}: ${score} of 100`} className={styles.ring}>
      <svg aria-hidden viewBox="0 0 90 90" className={styles.arc}>
        <circle cx={45} cy={45} r={RADIUS} stroke={tokens.colorNeutralStroke2} />
        <circle
          cx={45}
          cy={45}
          r={RADIUS}
          stroke={color}
          strokeDasharray={`${(score / 100) * CIRCUMFERENCE} ${CIRCUMFERENCE}`}
        />
      </svg>
      <span className={styles.letter} style={{ color }}>
        {letter}
      </span>
    </figure>
  );
}

/** What the score is made of. */
export function RiskPanel({
  risk,
  className,
}: {
  risk: GradedRisk;
  className: string;
}): ReactElement {
  const styles = useStyles();
  const { score, level, parts, factor, unknowns } = risk;
  return (
    <Panel
      title="Risk score"
      className={className}
      aside={
        <Muted>
          {score} of 100 · {level}
        </Muted>
      }
    >
      {parts.length === 0 ? (
        <Muted>Nothing that was read adds to it.</Muted>
      ) : (
        <Rows label="What the score is made of">
          {[
            ...parts.map(({ label, points }) => [label, `+${points}`]),
            ['Weight for how much they can reach', `× ${factor}`],
          ].map(([label, figure]) => (
            <li key={label} className={styles.part}>
              <Row spread>
                <span>{label}</span>
                <span>{figure}</span>
              </Row>
            </li>
          ))}
        </Rows>
      )}
      {unknowns.length > 0 && (
        <Notice intent="warning" title={`Unknown: ${unknowns.join(', ')}.`}>
          The true score may be higher.
        </Notice>
      )}
    </Panel>
  );
}
