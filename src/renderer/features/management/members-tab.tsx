import { Button } from '@fluentui/react-components';
import { PersonAddRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { listMembers, removeMember, revokeInvite } from '../../../shared/contract/members.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { ROLE_LABELS } from '../../../shared/domain/role.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { Tag } from '../../components/badges.tsx';
import { SubscribedButton } from '../../components/buttons.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { dateTime } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Muted, Panel, Row } from '../../components/layout.tsx';
import { InviteDialog, type Invitee } from '../../components/members/invite-dialog.tsx';
import { nameOf, RoleDialog, type Person } from '../../components/members/role-dialog.tsx';
import { untilInWords } from '../../components/members/role-field.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { matchesSearch } from '../../components/search.ts';
import { Pending } from '../../components/states.tsx';
import { UserAvatar } from '../../components/stored-image.tsx';
import { useUrlState } from '../../components/use-url-state.ts';

type People = RouteOutput<typeof listMembers>;

export function MembersTab(): ReactElement {
  const { company } = useSession();
  const { params, replace } = useUrlState();
  const search = params.get('search') ?? '';
  const people = useCompanyQuery(listMembers, {}, { staleTime: 0 });
  const [invitee, setInvitee] = useState<Invitee>();
  if (!people.data) return <Pending label="Loading members" queries={[people]} />;
  const { members, invites } = people.data;
  return (
    <>
      <Panel title="Members">
        <Row spread wrap>
          <SearchField
            label="Search members"
            value={search}
            onChange={(text) => replace({ search: text || null })}
          />
          {company.mayManageMembers && (
            <SubscribedButton
              appearance="primary"
              icon={<PersonAddRegular />}
              onClick={() => setInvitee({ email: '', role: 'EMPLOYEE' })}
            >
              Invite
            </SubscribedButton>
          )}
        </Row>
        {!company.mayManageMembers && (
          <Muted>
            {company.isSample
              ? 'A sample company takes no real members.'
              : `The admins of ${company.name} manage its members.`}
          </Muted>
        )}
        <ItemList
          label="Members"
          items={members.filter((person) =>
            matchesSearch(`${nameOf(person)} ${person.email}`, search),
          )}
          empty={
            members.length === 0 ? 'This company has no members of its own.' : 'No member matches.'
          }
        >
          {(person) => <MemberItem key={person.userId} person={person} />}
        </ItemList>
      </Panel>
      {invites.length > 0 && (
        <Panel title="Invites">
          <ItemList
            label="Invites"
            items={invites.filter(({ email }) => matchesSearch(email, search))}
            empty="No invite matches."
          >
            {(invite) => (
              <InviteItem key={invite.id} invite={invite} onResend={() => setInvitee(invite)} />
            )}
          </ItemList>
        </Panel>
      )}
      {invitee && <InviteDialog invitee={invitee} onClose={() => setInvitee(undefined)} />}
    </>
  );
}

function MemberItem({ person }: { person: Person }): ReactElement {
  const { member, company } = useSession();
  const [isEditing, setEditing] = useState(false);
  const { userId, role } = person;
  const name = nameOf(person);
  return (
    <Item
      media={<UserAvatar name={name} avatar={person.avatar} />}
      title={userId === member.userId ? `${name} (you)` : name}
      tags={
        <>
          <Tag tone={role === 'ADMIN' ? 'brand' : 'neutral'}>{ROLE_LABELS[role]}</Tag>
          {person.email && (
            <Tag tone={person.hasMfa ? 'success' : 'warning'}>
              {person.hasMfa ? 'MFA on' : 'No MFA'}
            </Tag>
          )}
        </>
      }
      detail={[person.email, person.jobTitle, person.accessEndsAt && untilInWords(person)]
        .filter(Boolean)
        .join(' · ')}
    >
      {company.mayManageMembers && (
        <>
          <Button
            size="small"
            aria-label={`Change role of ${name}`}
            onClick={() => setEditing(true)}
          >
            Change role
          </Button>
          <ConfirmButton
            verb="Remove"
            subject={name}
            route={removeMember}
            input={{ userId }}
            refreshes={[listMembers]}
          >
            They lose access to {company.name} at once. Their account is deleted, unless they belong
            to another company.
          </ConfirmButton>
        </>
      )}
      {isEditing && <RoleDialog person={person} onClose={() => setEditing(false)} />}
    </Item>
  );
}

function InviteItem({
  invite,
  onResend,
}: {
  invite: People['invites'][number];
  onResend: () => void;
}): ReactElement {
  const { id, email, role, expiresAt, isExpired } = invite;
  return (
    <Item
      title={email}
      tags={isExpired && <Tag tone="warning">Expired</Tag>}
      detail={`${ROLE_LABELS[role]} · ${isExpired ? 'expired' : 'expires'} ${dateTime(expiresAt)}`}
    >
      {useSession().company.mayManageMembers && (
        <>
          <SubscribedButton size="small" aria-label={`Invite again: ${email}`} onClick={onResend}>
            Invite again
          </SubscribedButton>
          <ConfirmButton
            verb="Withdraw"
            subject={`the invite to ${email}`}
            route={revokeInvite}
            input={{ id }}
            refreshes={[listMembers]}
          >
            Its link stops working.
          </ConfirmButton>
        </>
      )}
    </Item>
  );
}
