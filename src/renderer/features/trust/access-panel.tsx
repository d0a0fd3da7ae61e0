import type { ReactElement } from 'react';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import {
  answerTrustRequest,
  getTrustAccess,
  revokeTrustShare,
} from '../../../shared/contract/trust.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { Tag } from '../../components/badges.tsx';
import { BusyButton } from '../../components/buttons.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { dateTime } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel } from '../../components/layout.tsx';
import { Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { LIVE } from './use-report.ts';

type Access = RouteOutput<typeof getTrustAccess>;
type Party = Pick<Access['shares'][number], 'email' | 'name' | 'companyName'>;

const STATUS_TAGS = {
  active: null,
  waiting: <Tag tone="warning">Link not opened yet</Tag>,
  ended: <Tag tone="neutral">No access now</Tag>,
};

function titleOf({ email, name, companyName }: Party): string {
  return companyName ? `${name ?? email} (${companyName})` : (name ?? email);
}

export function SharesPanel(): ReactElement {
  const access = useCompanyQuery(getTrustAccess, {}, LIVE);
  if (!access.data) {
    return (
      <Panel title="Who has access">
        <Pending label="Loading who has access" queries={[access]} />
      </Panel>
    );
  }
  const { requests, shares } = access.data;
  return (
    <Panel title="Who has access">
      <ItemList
        label="Who has access"
        items={[...requests, ...shares]}
        pageSize={10}
        empty="The report is not shared with any other company."
      >
        {(party) =>
          'requestedAt' in party ? (
            <RequestItem key={`request ${party.email}`} request={party} />
          ) : (
            <Item
              key={party.email}
              title={titleOf(party)}
              tags={STATUS_TAGS[party.status]}
              detail={`${party.email} · shared ${dateTime(party.grantedAt)}`}
            >
              <ConfirmButton
                verb="Revoke"
                subject={`the access of ${party.email}`}
                route={revokeTrustShare}
                input={{ email: party.email }}
                refreshes={[getTrustAccess]}
              >
                The report closes to them at once. What they have downloaded stays with them.
              </ConfirmButton>
            </Item>
          )
        }
      </ItemList>
    </Panel>
  );
}

function RequestItem({ request }: { request: Access['requests'][number] }): ReactElement {
  const { notify, notifyError } = useNotify();
  const { email } = request;
  const answer = useCompanyMutation(answerTrustRequest, {
    refreshes: [getTrustAccess],
    onError: notifyError,
  });
  async function give(isGranted: boolean): Promise<void> {
    await answer.mutateAsync({ email, isGranted });
    notify('success', `You have ${isGranted ? 'granted' : 'rejected'} the access.`);
  }
  return (
    <Item
      title={titleOf(request)}
      tags={
        <>
          <Tag tone="brand">Asks for access</Tag>
          {!request.isEmailProven && <Tag tone="warning">Email unconfirmed</Tag>}
        </>
      }
      detail={`${email} · asked ${dateTime(request.requestedAt)}`}
    >
      {[true, false].map((isGranted) => (
        <BusyButton
          key={String(isGranted)}
          size="small"
          appearance={isGranted ? 'primary' : 'secondary'}
          aria-label={`${isGranted ? 'Allow' : 'Reject'} ${email}`}
          busy={answer.isPending && answer.variables.isGranted === isGranted}
          // `onError` has shown a failure.
          onClick={() => void give(isGranted).catch(() => undefined)}
        >
          {isGranted ? 'Allow' : 'Reject'}
        </BusyButton>
      ))}
    </Item>
  );
}

export function ViewsPanel(): ReactElement {
  const access = useCompanyQuery(getTrustAccess, {}, LIVE);
  return (
    <Panel title="Who looked">
      {access.data ? (
        <ItemList label="Who looked" items={access.data.views} pageSize={5} empty="Nobody yet.">
          {(view) => (
            <Item
              key={`${view.email} ${view.what} ${view.at}`}
              title={titleOf(view)}
              detail={`${view.what} · ${dateTime(view.at)} · ${view.email}`}
            />
          )}
        </ItemList>
      ) : (
        <Pending label="Loading who looked" queries={[access]} />
      )}
    </Panel>
  );
}
