import { Checkbox } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  authorizeAzure,
  authorizeGcp,
  bindAzureSubscriptions,
  bindGcpProjects,
} from '../../../../shared/contract/sign-in.ts';
import { ACCOUNT_READS } from '../../../api/accounts.ts';
import { useCompanyMutation, useCompanyQuery } from '../../../api/company-data.ts';
import { CheckGroup } from '../../../components/check-group.tsx';
import { accountLabel } from '../../../components/format.ts';
import { Row } from '../../../components/layout.tsx';
import { FormDialog } from '../../../components/overlays.tsx';
import { SearchField } from '../../../components/search-field.tsx';
import { matchesSearch } from '../../../components/search.ts';
import { Notice, Pending } from '../../../components/states.tsx';
import type { ConnectProps } from '../connect-props.ts';

const AZURE = {
  things: 'subscriptions',
  role: 'Reader',
  authorize: authorizeAzure,
  bind: bindAzureSubscriptions,
};
const GCP = { things: 'projects', role: 'Viewer', authorize: authorizeGcp, bind: bindGcpProjects };
const MOST_SHOWN = 200;

/** After a cloud's sign-in: which of the subscriptions or projects that it can read to connect. */
export function ChooseAccounts({
  platform,
  attemptId,
  onConnected,
  onClose,
}: Pick<ConnectProps, 'platform' | 'onConnected' | 'onClose'> & {
  attemptId: string;
}): ReactElement {
  const { things, role, authorize, bind } = platform === 'AZURE' ? AZURE : GCP;
  const found = useCompanyQuery(authorize, { attemptId }, { staleTime: Infinity, gcTime: 0 });
  const [chosen, setChosen] = useState<string[]>([]);
  const [search, setSearch] = useState('');
  const save = useCompanyMutation(bind, {
    refreshes: ACCOUNT_READS,
    onSuccess: ({ data: [first] }) => first && onConnected(first),
  });
  const all = found.data?.data;
  const matching = (all ?? []).filter((each) => matchesSearch(accountLabel(each), search));
  const ids = matching.map(({ accountId }) => accountId);
  const others = chosen.filter((id) => !ids.includes(id));
  const picked = chosen.length - others.length;
  return (
    <FormDialog
      title={`Choose ${things}`}
      width={640}
      submitLabel={chosen.length > 0 ? `Connect ${chosen.length}` : 'Connect'}
      busy={save.isPending}
      error={save.error}
      onClose={onClose}
      onSubmit={() => save.mutate({ attemptId, accountIds: chosen })}
    >
      {!all && <Pending label={`Listing ${things}`} queries={[found]} />}
      {all?.length === 0 && (
        <Notice intent="warning" title={`This account can read no ${things}.`}>
          Give it the {role} role on those to scan, then sign in again.
        </Notice>
      )}
      {all && all.length > 0 && (
        <>
          <Row spread wrap>
            <Checkbox
              label={`All ${matching.length}`}
              checked={picked > 0 && (picked === ids.length || 'mixed')}
              onChange={(_, { checked }) => setChosen(checked ? [...others, ...ids] : others)}
            />
            <SearchField label={`Search ${things}`} value={search} onChange={setSearch} />
          </Row>
          <CheckGroup
            label={things}
            chosen={chosen}
            onChange={setChosen}
            options={matching.slice(0, MOST_SHOWN).map((each) => ({
              value: each.accountId,
              label: `${accountLabel(each)}${each.isConnected ? ' · already connected' : ''}`,
            }))}
          />
          {matching.length > MOST_SHOWN &&
            `Search to see the other ${matching.length - MOST_SHOWN}.`}
        </>
      )}
    </FormDialog>
  );
}
