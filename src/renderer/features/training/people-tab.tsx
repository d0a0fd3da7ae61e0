import { PeopleRegular, PersonAddRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import {
  listLearners,
  removeLearners,
  type LearnerSummary,
} from '../../../shared/contract/learners.ts';
import { inviteMember } from '../../../shared/contract/members.ts';
import { getAdminOverview } from '../../../shared/contract/training.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { SubscribedButton } from '../../components/buttons.tsx';
import { Choice } from '../../components/choice.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { InviteOutcome } from '../../components/invite-notes.tsx';
import { ItemList } from '../../components/item-list.tsx';
import { Panel, Row } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { Modal } from '../../components/overlays.tsx';
import { matching } from '../../components/people-picker.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { EmptyState, Notice, Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { EnrolDialog } from './enrol-dialog.tsx';
import { LearnerItem, RemindButton } from './learner-parts.tsx';
import { TRAINING_READS } from './reads.ts';

const FILTERS: Record<string, { label: string; has: (learner: LearnerSummary) => boolean }> = {
  all: { label: 'Everyone', has: () => true },
  overdue: { label: 'Overdue', has: ({ late }) => late > 0 },
  open: { label: 'With lessons to do', has: ({ open }) => open > 0 },
  invited: { label: 'Not joined yet', has: ({ isInvited }) => isInvited },
};

export function PeopleTab(): ReactElement {
  const { programId = '' } = useParams();
  const { params, replace } = useUrlState();
  const [isEnrolling, setEnrolling] = useState(false);
  const query = useCompanyQuery(listLearners, { programId }, { staleTime: 0 });
  if (!query.data) return <Pending label="Loading learners" queries={[query]} />;
  const everyone = query.data.data;
  const search = params.get('search') ?? '';
  const filter = Object.keys(FILTERS).find((key) => key === params.get('show')) ?? 'all';
  const shown = matching(everyone, search).filter((learner) => FILTERS[filter]?.has(learner));
  return (
    <Panel
      title="People"
      aside={
        <SubscribedButton
          appearance="primary"
          icon={<PersonAddRegular />}
          onClick={() => setEnrolling(true)}
        >
          Enrol people
        </SubscribedButton>
      }
    >
      {everyone.length === 0 ? (
        <EmptyState
          icon={PeopleRegular}
          title="Nobody is enrolled yet"
          detail="Choose Enrol people to add your members, your directory or a CSV file."
        />
      ) : (
        <>
          <UnscheduledNotice />
          <Row wrap>
            <SearchField
              label="Search learners"
              value={search}
              onChange={(value) => replace({ search: value || null })}
            />
            <Choice
              aria-label="Show"
              value={filter}
              options={Object.keys(FILTERS)}
              label={(key) => FILTERS[key]?.label ?? key}
              onChange={(show) => replace({ show })}
            />
          </Row>
          <ItemList label="Learners" items={shown} empty="Nobody matches.">
            {(learner) => (
              <LearnerItem key={learner.userId} learner={learner}>
                {learner.open > 0 && <RemindButton people={[learner]} />}
                {learner.isInvited && <InviteAgain email={learner.email} />}
                <ConfirmButton
                  verb="Remove"
                  subject={learner.name}
                  route={removeLearners}
                  input={{ programId, userIds: [learner.userId] }}
                  refreshes={TRAINING_READS}
                >
                  They are taken off the course. What they passed stays in the records, and their
                  account or invite stays as it is.
                </ConfirmButton>
              </LearnerItem>
            )}
          </ItemList>
        </>
      )}
      {isEnrolling && <EnrolDialog programId={programId} onClose={() => setEnrolling(false)} />}
    </Panel>
  );
}

/** Enrolling is only half of setting up, and the other half is on another tab. */
function UnscheduledNotice(): ReactElement | null {
  const { data } = useCompanyQuery(getAdminOverview, {});
  if (!data?.videos.every(({ startDate }) => startDate === null)) return null;
  return (
    <Notice intent="info" title="Nobody is asked to take a lesson until it starts.">
      <AppLink inline to="?tab=lessons">
        Give the lessons start dates.
      </AppLink>
    </Notice>
  );
}

function InviteAgain({ email }: { email: string }): ReactElement {
  const { notifyError: onError } = useNotify();
  const invite = useCompanyMutation(inviteMember, { onError });
  return (
    <>
      <SubscribedButton
        size="small"
        aria-label={`Invite again: ${email}`}
        busy={invite.isPending}
        onClick={() => invite.mutate({ email, role: 'EMPLOYEE' })}
      >
        Invite again
      </SubscribedButton>
      {invite.data && (
        <Modal title="New invite" width={520} onClose={invite.reset}>
          <InviteOutcome email={email} invite={invite.data} />
        </Modal>
      )}
    </>
  );
}
