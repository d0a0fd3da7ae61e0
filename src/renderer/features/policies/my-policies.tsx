import { Button, makeStyles } from '@fluentui/react-components';
import { DocumentTextRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import {
  acknowledgePolicy,
  listMyPolicies,
  type MyPolicy,
} from '../../../shared/contract/policies.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { dateTime } from '../../components/format.ts';
import { ItemList } from '../../components/item-list.tsx';
import { Panel } from '../../components/layout.tsx';
import { MyPolicyItem } from '../../components/my-policy-item.tsx';
import { SideDrawer } from '../../components/overlays.tsx';
import { EmptyState, ErrorNotice, Notice, Pending } from '../../components/states.tsx';
import { POLICY_READS } from './reads.ts';
import { VersionDrawer } from './version-drawer.tsx';

const useStyles = makeStyles({ page: { maxWidth: '880px' } });

export function MyPolicies(): ReactElement {
  const styles = useStyles();
  const query = useCompanyQuery(listMyPolicies, {}, { staleTime: 0 });
  if (!query.data) return <Pending label="Loading policies" queries={[query]} />;
  return (
    <Panel title="Your policies" className={styles.page}>
      {query.data.data.length === 0 ? (
        <EmptyState
          icon={DocumentTextRegular}
          title="No policies are assigned to you"
          detail="You will be told when there is one to read."
        />
      ) : (
        <ItemList label="Your policies" items={query.data.data} empty="">
          {(policy) => <MyPolicyItem key={policy.id} policy={policy} />}
        </ItemList>
      )}
    </Panel>
  );
}

export function MyPolicyDrawer({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const query = useCompanyQuery(listMyPolicies, {}, { staleTime: 0 });
  const policy = query.data?.data.find((each) => each.id === id);
  if (policy && query.isFetchedAfterMount) return <Reading policy={policy} onClose={onClose} />;
  return (
    <SideDrawer title="Policy" width={760} onClose={onClose}>
      {query.data && !query.isFetching ? (
        <EmptyState icon={DocumentTextRegular} title="This policy is no longer assigned to you" />
      ) : (
        <Pending label="Loading the policy" queries={[query]} />
      )}
    </SideDrawer>
  );
}

function Reading({ policy, onClose }: { policy: MyPolicy; onClose: () => void }): ReactElement {
  // The text must not change under someone who is about to acknowledge it.
  const [version, setVersion] = useState(policy.version);
  const { refetch } = useCompanyQuery(listMyPolicies, {});
  const acknowledge = useCompanyMutation(acknowledgePolicy, {
    refreshes: POLICY_READS,
    onError: () => void refetch(),
  });
  const { id, acknowledgedAt } = policy;
  function readLatest(): void {
    acknowledge.reset();
    setVersion(policy.version);
  }
  return (
    <VersionDrawer key={version} id={id} version={version} onClose={onClose}>
      {version !== policy.version ? (
        <Notice
          intent="warning"
          title="A newer version was published while you were reading."
          action={<Button onClick={readLatest}>Read version {policy.version}</Button>}
        />
      ) : acknowledgedAt ? (
        <Notice
          intent="success"
          title={`You acknowledged this version on ${dateTime(acknowledgedAt)}.`}
        />
      ) : (
        <>
          <Notice
            intent="info"
            title={`I have read version ${version} of this policy, and will follow it.`}
            action={
              <BusyButton
                appearance="primary"
                busy={acknowledge.isPending}
                onClick={() => acknowledge.mutate({ id, version })}
              >
                Acknowledge
              </BusyButton>
            }
          />
          <ErrorNotice error={acknowledge.error} />
        </>
      )}
    </VersionDrawer>
  );
}
