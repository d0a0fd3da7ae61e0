import { makeStyles, Text, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { TrustReport } from '../../../shared/contract/trust.ts';
import { GRADE_TONES, Tag, TONE_STROKES, TONE_STYLES } from '../../components/badges.tsx';
import { HAIRLINE, Muted, Row, Stack } from '../../components/layout.tsx';
import { CompanyLogo } from '../../components/stored-image.tsx';
import { TimeAgo } from '../../components/time-ago.tsx';

const useStyles = makeStyles({
  name: { overflowWrap: 'anywhere' },
  letter: {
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
});

export function gradeInWords({ grade, score }: Pick<TrustReport, 'grade' | 'score'>): string {
  return grade.letter ? `Grade ${grade.label} · Score ${score} of 100` : grade.label;
}

export function ReportHeading({ report }: { report: TrustReport }): ReactElement {
  const styles = useStyles();
  const { companyName, grade, measuredAt } = report;
  const tone = grade.letter && !grade.atBest ? GRADE_TONES[grade.letter] : 'neutral';
  return (
    <Row gap="m">
      <CompanyLogo name={companyName} logo={report.companyLogo} size={48} />
      <Stack grow>
        <Row wrap>
          <Text size={400} weight="semibold" className={styles.name}>
            {companyName}
          </Text>
          {report.isSample && <Tag tone="neutral">Sample data</Tag>}
          {grade.isStale && <Tag tone="warning">Stale</Tag>}
        </Row>
        <Muted>
          {gradeInWords(report)}
          {measuredAt && (
            <>
              {' · Measured '}
              <TimeAgo time={measuredAt} />
            </>
          )}
        </Muted>
      </Stack>
      <div
        aria-hidden
        className={styles.letter}
        style={{ ...TONE_STYLES[tone], borderColor: TONE_STROKES[tone] }}
      >
        {grade.letter ?? '–'}
      </div>
    </Row>
  );
}
