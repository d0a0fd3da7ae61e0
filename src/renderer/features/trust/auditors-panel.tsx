import { Button } from '@fluentui/react-components';
import { PersonAddRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { listMembers, removeMember, revokeInvite } from '../../../shared/contract/members.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { Tag } from '../../components/badges.tsx';
import { SubscribedButton } from '../../components/buttons.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Muted, Panel } from '../../components/layout.tsx';
import { InviteDialog } from '../../components/members/invite-dialog.tsx';
import { nameOf, RoleDialog, type Person } from '../../components/members/role-dialog.tsx';
import { untilInWords } from '../../components/members/role-field.tsx';
import { Pending } from '../../components/states.tsx';

export function AuditorsPanel(): ReactElement {
  const { mayManageMembers, isSample, name } = useSession().company;
  const people = useCompanyQuery(listMembers, {}, { staleTime: 0 });
  const [isInviting, setInviting] = useState(false);
  const auditors = [...(people.data?.members ?? []), ...(people.data?.invites ?? [])].filter(
    ({ role }) => role === 'TRUST_MANAGE',
  );
  return (
    <Panel
      title="Auditors"
      aside={
        mayManageMembers && (
          <SubscribedButton icon={<PersonAddRegular />} onClick={() => setInviting(true)}>
            Invite an auditor
          </SubscribedButton>
        )
      }
    >
      {people.data ? (
        <ItemList
          label="Auditors"
          items={auditors}
          pageSize={10}
          empty="An auditor joins by link, and sees the report and nothing else until an end date."
        >
          {(each) =>
            'userId' in each ? (
              <AuditorItem key={each.userId} person={each} />
            ) : (
              <Item
                key={each.id}
                title={each.email}
                tags={<Tag tone="warning">{each.isExpired ? 'Invite expired' : 'Invited'}</Tag>}
                detail={untilInWords(each)}
              >
                {mayManageMembers && (
                  <ConfirmButton
                    verb="Withdraw"
                    subject={`the invite to ${each.email}`}
                    route={revokeInvite}
                    input={{ id: each.id }}
                    refreshes={[listMembers]}
                  >
                    Its link stops working.
                  </ConfirmButton>
                )}
              </Item>
            )
          }
        </ItemList>
      ) : (
        <Pending label="Loading auditors" queries={[people]} />
      )}
      {!mayManageMembers && !isSample && <Muted>The admins of {name} invite its auditors.</Muted>}
      {isInviting && (
        <InviteDialog
          invitee={{ email: '', role: 'TRUST_MANAGE' }}
          isRoleFixed
          onClose={() => setInviting(false)}
        />
      )}
    </Panel>
  );
}

function AuditorItem({ person }: { person: Person }): ReactElement {
  const { mayManageMembers } = useSession().company;
  const [isEditing, setEditing] = useState(false);
  const name = nameOf(person);
  return (
    <Item title={name} detail={`${person.email} · ${untilInWords(person)}`}>
      {mayManageMembers && (
        <>
          <Button
            size="small"
            aria-label={`Change end date of ${name}`}
            onClick={() => setEditing(true)}
          >
            Change end date
          </Button>
          <ConfirmButton
            verb="Remove"
            subject={name}
            route={removeMember}
            input={{ userId: person.userId }}
            refreshes={[listMembers]}
          >
            The report closes to them at once. Their account is deleted, unless they belong to
            another company.
          </ConfirmButton>
        </>
      )}
      {isEditing && <RoleDialog person={person} isRoleFixed onClose={() => setEditing(false)} />}
    </Item>
  );
}
