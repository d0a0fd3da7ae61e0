import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { listAffectedLessons } from '../../shared/contract/training.ts';
import { useCompanyQuery } from '../api/company-data.ts';
import { counted } from './format.ts';
import { Muted, Row, Rows, Section } from './layout.tsx';
import { AppLink } from './links.tsx';
import { ErrorNotice } from './states.tsx';

const useStyles = makeStyles({ lesson: { paddingBlock: tokens.spacingVerticalXS } });

/** For a training opportunity; nothing while no lesson is overdue. */
export function AffectedLessons({ ruleCode }: { ruleCode: string }): ReactElement | null {
  const styles = useStyles();
  const { data, error } = useCompanyQuery(listAffectedLessons, { ruleCode }, { staleTime: 0 });
  if (!data) return <ErrorNotice error={error} />;
  if (data.lessons.length === 0) return null;
  return (
    <Section title="Affected Lesson Videos">
      <Rows label="Affected Lesson Videos">
        {data.lessons.map(({ videoId, title, late }) => (
          <li key={videoId} className={styles.lesson}>
            <Row spread>
              <AppLink to={`/securityTraining/${data.programId}/manage?lesson=${videoId}`}>
                {title}
              </AppLink>
              <Muted>{counted(late, 'person', 'people')} overdue</Muted>
            </Row>
          </li>
        ))}
      </Rows>
    </Section>
  );
}
