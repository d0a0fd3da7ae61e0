import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { GradeLetter } from '../../shared/domain/grade.ts';
import { TONE_STROKES, TONE_STYLES, type Tone } from './badges.tsx';
import { HAIRLINE } from './layout.tsx';

interface Graded {
  letter: GradeLetter | null;
  atBest: boolean;
}

const TONES: Record<GradeLetter, Tone> = {
  'A+': 'success',
  A: 'success',
  B: 'warning',
  C: 'danger',
};

const useStyles = makeStyles({
  mark: {
    display: 'grid',
    placeItems: 'center',
    flexShrink: 0,
    width: '48px',
    height: '48px',
    border: HAIRLINE,
    borderRadius: tokens.borderRadiusXLarge,
    fontSize: tokens.fontSizeBase600,
    fontWeight: tokens.fontWeightSemibold,
  },
  large: { width: '64px', height: '64px', fontSize: tokens.fontSizeHero800 },
});

/** Grey while something unread could lower the grade, so that it never looks like a pass. */
export function gradeTone({ letter, atBest }: Graded): Tone {
  return letter && !atBest ? TONES[letter] : 'neutral';
}

/** The letter in a box, for beside the grade in words. */
export function GradeMark({ grade, large }: { grade: Graded; large?: boolean }): ReactElement {
  const styles = useStyles();
  const tone = gradeTone(grade);
  return (
    <div
      aria-hidden
      className={mergeClasses(styles.mark, large && styles.large)}
      style={{ ...TONE_STYLES[tone], borderColor: TONE_STROKES[tone] }}
    >
      {grade.letter ?? '–'}
    </div>
  );
}
