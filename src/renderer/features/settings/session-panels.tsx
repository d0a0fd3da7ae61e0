import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { createApiToken, listSessions, revokeSession } from '../../../shared/contract/account.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { Tag } from '../../components/badges.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { TextField } from '../../components/form.tsx';
import { dateTime } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel } from '../../components/layout.tsx';
import { SecretText } from '../../components/secret-text.tsx';
import { Pending } from '../../components/states.tsx';
import { PasswordDialog, ShownOnce } from './password-dialog.tsx';

export function SessionPanels(): ReactElement {
  const [isAsking, setAsking] = useState(false);
  const [token, setToken] = useState<string>();
  return (
    <>
      <Panel title="Sessions">
        <Sessions kind="session" label="Sessions" empty="There are no sessions." />
      </Panel>
      <Panel title="API tokens" aside={<Button onClick={() => setAsking(true)}>New token</Button>}>
        <Sessions
          kind="api_token"
          label="API tokens"
          empty="A token lets a script do what you can do. You have none."
        />
      </Panel>
      {isAsking && (
        <PasswordDialog
          title="New API token"
          submitLabel="Create"
          route={createApiToken}
          initial={{ name: '' }}
          fields={(field) => (
            <TextField
              label="Name"
              hint="What it is for, such as Nightly export."
              {...field('name')}
            />
          )}
          onClose={() => setAsking(false)}
          onDone={({ apiToken }) => {
            setAsking(false);
            setToken(apiToken);
          }}
        />
      )}
      {token !== undefined && (
        <ShownOnce title="Your API token" onClose={() => setToken(undefined)}>
          <div>Copy it now: it is not shown again. Send it as Authorization: Bearer.</div>
          <SecretText label="token" text={token} />
        </ShownOnce>
      )}
    </>
  );
}

function Sessions({
  kind,
  label,
  empty,
}: {
  kind: 'session' | 'api_token';
  label: string;
  empty: string;
}): ReactElement {
  const sessions = useCompanyQuery(listSessions, {}, { staleTime: 0 });
  if (!sessions.data) return <Pending label={`Loading ${label}`} queries={[sessions]} />;
  return (
    <ItemList
      label={label}
      items={sessions.data.data.filter((each) => each.kind === kind)}
      empty={empty}
    >
      {({ id, name, createdAt, lastUsedAt, isCurrent }) => (
        <Item
          key={id}
          title={kind === 'session' ? name.replace(/^./, (first) => first.toUpperCase()) : name}
          tags={isCurrent && <Tag tone="brand">This one</Tag>}
          detail={`Since ${dateTime(createdAt)} · last used about ${dateTime(lastUsedAt)}`}
        >
          {!isCurrent && (
            <ConfirmButton
              verb="Revoke"
              subject={name}
              route={revokeSession}
              input={{ id }}
              refreshes={[listSessions]}
            >
              It stops working at once.
            </ConfirmButton>
          )}
        </Item>
      )}
    </ItemList>
  );
}
