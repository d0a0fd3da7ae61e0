import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { HatGraduationRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { exportTrainingRecords, listLearners } from '../../../shared/contract/learners.ts';
import { getTrainingPolicy } from '../../../shared/contract/training-policy.ts';
import { getAdminOverview } from '../../../shared/contract/training.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { DownloadButton } from '../../components/download-button.tsx';
import { ItemList } from '../../components/item-list.tsx';
import { Fact, Facts, Panel, Row, Rows, Stack, Surface } from '../../components/layout.tsx';
import { Modal } from '../../components/overlays.tsx';
import { EmptyState, Pending } from '../../components/states.tsx';
import { Tiles } from '../../components/tiles.tsx';
import { LearnerItem, RemindButton } from './learner-parts.tsx';
import { LessonItem } from './lesson-item.tsx';
import { answerInWords, POLICY_TITLE, PolicyForm, QUESTIONS } from './policy-form.tsx';

const useStyles = makeStyles({
  columns: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fit, minmax(min(440px, 100%), 1fr))',
    alignItems: 'start',
    gap: tokens.spacingHorizontalM,
  },
});

export function AdminOverview(): ReactElement {
  const styles = useStyles();
  const navigate = useNavigate();
  const query = useCompanyQuery(getAdminOverview, {}, { staleTime: 0 });
  if (!query.data) return <Pending label="Loading the overview" queries={[query]} />;
  const { programId, learners, videos } = query.data;
  const manage = (search = ''): void =>
    void navigate(`/securityTraining/${programId}/manage${search}`);
  if (learners.joined + learners.invited === 0) {
    return (
      <Stack gap="m">
        <Surface>
          <EmptyState
            icon={HatGraduationRegular}
            title="Nobody is enrolled yet"
            detail="Enrol people from your members, your directory or a CSV file, then give the lessons start dates."
          >
            <Button appearance="primary" onClick={() => manage('?tab=people')}>
              Manage course
            </Button>
          </EmptyState>
        </Surface>
        <PolicyPanel />
      </Stack>
    );
  }
  return (
    <Stack gap="m">
      <Row wrap>
        <Button appearance="primary" onClick={() => manage()}>
          Manage course
        </Button>
        <DownloadButton route={exportTrainingRecords} input={{}}>
          Export records
        </DownloadButton>
      </Row>
      <Tiles
        figures={{
          Learners: learners.joined,
          Overdue: learners.late,
          'Persistently late': learners.persistent,
          'Not joined yet': learners.invited,
        }}
      />
      <div className={styles.columns}>
        <Panel title="Lessons">
          <Rows label="Lessons">
            {videos.map((video) => (
              <LessonItem key={video.videoId} video={video} learners={learners.joined} />
            ))}
          </Rows>
        </Panel>
        <Stack gap="m">
          <OverduePanel programId={programId} />
          <PolicyPanel />
        </Stack>
      </div>
    </Stack>
  );
}

function OverduePanel({ programId }: { programId: string }): ReactElement {
  const query = useCompanyQuery(listLearners, { programId }, { staleTime: 0 });
  const overdue = query.data?.data.filter(({ late }) => late > 0);
  return (
    <Panel
      title="Who is overdue"
      aside={overdue && <RemindButton people={overdue} label="Remind all" />}
    >
      {overdue ? (
        <ItemList label="Overdue learners" items={overdue} empty="Nobody is overdue." pageSize={5}>
          {(learner) => <LearnerItem key={learner.userId} learner={learner} />}
        </ItemList>
      ) : (
        <Pending label="Loading learners" queries={[query]} />
      )}
    </Panel>
  );
}

function PolicyPanel(): ReactElement | null {
  const [isEditing, setEditing] = useState(false);
  const policy = useCompanyQuery(getTrainingPolicy, {}).data?.data;
  if (!policy) return null;
  return (
    <Panel
      title="Compliance policy"
      aside={
        <Button size="small" onClick={() => setEditing(true)}>
          Edit policy
        </Button>
      }
    >
      <Facts>
        {QUESTIONS.map((question) => (
          <Fact key={question.code} label={question.short}>
            {answerInWords(question, policy[question.code])}
          </Fact>
        ))}
      </Facts>
      {isEditing && (
        <Modal title={POLICY_TITLE} width={698} onClose={() => setEditing(false)}>
          <PolicyForm saved={policy} onClose={() => setEditing(false)} />
        </Modal>
      )}
    </Panel>
  );
}
