import { Button } from '@fluentui/react-components';
import { AddRegular, DocumentTextRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import {
  exportAcknowledgements,
  listPolicies,
  type PolicySummary,
} from '../../../shared/contract/policies.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { SubscribedButton } from '../../components/buttons.tsx';
import { DownloadButton } from '../../components/download-button.tsx';
import { date } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel, Row } from '../../components/layout.tsx';
import { Meter } from '../../components/meter.tsx';
import { EmptyState, Pending } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { PolicyTags } from './policy-tags.tsx';

function factsOf({ status, version, reviewAt, assigned }: PolicySummary): string {
  if (version === 0) return 'Never published';
  const isLive = status === 'PUBLISHED';
  const facts = [
    `Version ${version}`,
    isLive && reviewAt && `Review by ${date(reviewAt)}`,
    isLive && assigned === 0 && 'Assigned to nobody',
  ];
  return facts.filter(Boolean).join(' · ');
}

export function CompanyPolicies(): ReactElement {
  const { push } = useUrlState();
  const query = useCompanyQuery(listPolicies, {}, { staleTime: 0 });
  if (!query.data) return <Pending label="Loading policies" queries={[query]} />;
  const policies = query.data.data;
  return (
    <Panel
      title="Company policies"
      aside={
        <Row wrap>
          {policies.some(({ version }) => version > 0) && (
            <DownloadButton route={exportAcknowledgements} input={{}}>
              Export acknowledgements
            </DownloadButton>
          )}
          <SubscribedButton icon={<AddRegular />} onClick={() => push({ edit: 'new' })}>
            New policy
          </SubscribedButton>
        </Row>
      }
    >
      {policies.length === 0 ? (
        <EmptyState
          icon={DocumentTextRegular}
          title="No policies yet"
          detail="Start from a complete template, change it to match how you work, and publish it."
        >
          <Button appearance="primary" onClick={() => push({ tab: 'library' })}>
            Browse the library
          </Button>
        </EmptyState>
      ) : (
        <ItemList label="Policies" items={policies} empty="">
          {(policy) => (
            <Item
              key={policy.id}
              title={policy.title}
              tags={<PolicyTags policy={policy} />}
              detail={factsOf(policy)}
            >
              {policy.status === 'PUBLISHED' && policy.assigned > 0 && (
                <Meter part={policy.acknowledged} whole={policy.assigned} label="acknowledged" />
              )}
              <Button
                size="small"
                aria-label={`Open ${policy.title}`}
                onClick={() => push({ policy: policy.id })}
              >
                Open
              </Button>
            </Item>
          )}
        </ItemList>
      )}
    </Panel>
  );
}
