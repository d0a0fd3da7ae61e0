import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { Opportunity } from '../../shared/contract/opportunities.ts';
import { listAffectedLessons } from '../../shared/contract/training.ts';
import { counted } from '../../shared/counted.ts';
import { useCompanyQuery } from '../api/company-data.ts';
import { Muted, Row, Rows, Section } from './layout.tsx';
import { AppLink } from './links.tsx';

const useStyles = makeStyles({ lesson: { paddingBlock: tokens.spacingVerticalXS } });

/** The opportunity names them, offline too. Links and counts follow once the server gives them. */
export function AffectedLessons({
  opportunity: { rule_code: ruleCode, lessons },
}: {
  opportunity: Opportunity;
}): ReactElement {
  const styles = useStyles();
  const { data } = useCompanyQuery(listAffectedLessons, { ruleCode }, { staleTime: 0 });
  return (
    <Section title="Affected Lesson Videos">
      <Rows label="Affected Lesson Videos">
        {lessons?.map((title) => {
          const lesson = data?.lessons.find((each) => each.title === title);
          return (
            <li key={title} className={styles.lesson}>
              {data && lesson ? (
                <Row spread>
                  <AppLink
                    to={`/securityTraining/${data.programId}/manage?lesson=${lesson.videoId}`}
                  >
                    {title}
                  </AppLink>
                  <Muted>{counted(lesson.late, 'person', 'people')} overdue</Muted>
                </Row>
              ) : (
                title
              )}
            </li>
          );
        })}
      </Rows>
    </Section>
  );
}
