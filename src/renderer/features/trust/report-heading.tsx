import { makeStyles, Text } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { TrustReport } from '../../../shared/contract/trust.ts';
import { Tag } from '../../components/badges.tsx';
import { GradeMark } from '../../components/grade.tsx';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { CompanyLogo } from '../../components/stored-image.tsx';
import { TimeAgo } from '../../components/time-ago.tsx';

const useStyles = makeStyles({
  name: { overflowWrap: 'anywhere' },
});

export function gradeInWords({ grade, score }: Pick<TrustReport, 'grade' | 'score'>): string {
  return grade.letter ? `Grade ${grade.label} · Score ${score} of 100` : grade.label;
}

export function ReportHeading({ report }: { report: TrustReport }): ReactElement {
  const styles = useStyles();
  const { companyName, grade, measuredAt } = report;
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
      <GradeMark grade={grade} />
    </Row>
  );
}
