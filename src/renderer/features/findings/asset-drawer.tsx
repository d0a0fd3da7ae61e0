import { Button, makeStyles, Text } from '@fluentui/react-components';
import { EditRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { getAsset, type Asset } from '../../../shared/contract/assets.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { SWEEPER_LABELS } from '../../../shared/domain/priority.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { ChangeAssetsDialog } from '../../components/assets/change-dialog.tsx';
import { EntityNames } from '../../components/assets/entity-names.tsx';
import { PriorityTag, Tag } from '../../components/badges.tsx';
import { CopyButton } from '../../components/buttons.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { accountLabel, dateTime, resourceId } from '../../components/format.ts';
import { Fact, Facts, Row, Rows, Section, Stack, Surface } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { FixButton } from '../../components/opportunities/fix-button.tsx';
import { PriorityRow } from '../../components/opportunities/opportunity-card.tsx';
import { opportunityDrawer } from '../../components/overlay-params.ts';
import { SideDrawer } from '../../components/overlays.tsx';
import { Pending } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { AssetTimeline } from '../../components/changes/asset-timeline.tsx';
import { CodeBlock } from './code-block.tsx';
import { Evidence } from './evidence.tsx';

type AssetOpportunity = RouteOutput<typeof getAsset>['opportunities'][number];

const STATE_TABS = { failing: 'nonCompliant', exempted: 'exemptions', unknown: 'notChecked' };

const useStyles = makeStyles({
  text: { flex: '1 1 300px', overflowWrap: 'anywhere' },
});

export function AssetDrawer({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const query = useCompanyQuery(getAsset, { id });
  return (
    <SideDrawer title={query.data?.asset.name ?? 'Asset'} width={680} onClose={onClose}>
      {query.data ? (
        <AssetDetail {...query.data} />
      ) : (
        <Pending label="Loading the asset" queries={[query]} />
      )}
    </SideDrawer>
  );
}

function AssetDetail({ asset, opportunities }: RouteOutput<typeof getAsset>): ReactElement {
  const [isChanging, setChanging] = useState(false);
  const ports = asset.detailed_value.Ports ?? [];
  return (
    <>
      <Section title="What is this?">{asset.resource_type_description}</Section>
      <Facts>
        <Fact label="Resource Id">
          {resourceId(asset.resource_id)}{' '}
          <CopyButton label="Copy Resource Id" text={resourceId(asset.resource_id)} />
        </Fact>
        <Fact label="Connected Account">
          {PLATFORM_NAMES[asset.platform]} ·{' '}
          {accountLabel({
            name: asset.account_name,
            accountId: asset.account_id,
            platform: asset.platform,
          })}
        </Fact>
        <Fact label="Type">{asset.resource_type_name}</Fact>
        {asset.region && <Fact label="Region">{asset.region}</Fact>}
        <Fact label="Entity">
          <EntityNames entities={asset.entities} />
        </Fact>
        <Fact label="Criticality">{asset.criticality ?? '--'}</Fact>
        <Fact label="Created">
          {asset.isCreationKnown ? dateTime(asset.ct) : `Unknown; first seen ${dateTime(asset.ct)}`}
        </Fact>
        <Fact label="Assigned owner">{asset.owner ?? '--'}</Fact>
      </Facts>
      <Row>
        <Button size="small" icon={<EditRegular fontSize={16} />} onClick={() => setChanging(true)}>
          Change entity, owner or criticality
        </Button>
      </Row>
      {isChanging && (
        <ChangeAssetsDialog
          subject={asset.name}
          only={asset}
          target={{ ids: [asset.id] }}
          onClose={() => setChanging(false)}
        />
      )}
      {opportunities.length > 0 && (
        <Section title="Current Opportunities">
          <Surface flush>
            <Rows label="Current Opportunities">
              {opportunities.map((entry) => (
                <OpportunityRow key={entry.opportunity.oppo_id} asset={asset} {...entry} />
              ))}
            </Rows>
          </Surface>
        </Section>
      )}
      {ports.length > 0 && (
        <Section title="Open ports">
          <Row wrap>
            {ports.map((port) => (
              <Tag key={port} tone="neutral">
                {port}
              </Tag>
            ))}
          </Row>
        </Section>
      )}
      <Disclosure title="Timeline">
        <AssetTimeline assetId={asset.id} />
      </Disclosure>
      <Disclosure title="What Parapet read">
        <CodeBlock label="JSON" code={JSON.stringify(asset.detailed_value, null, 2)} />
      </Disclosure>
    </>
  );
}

function OpportunityRow({
  asset,
  opportunity,
  state,
  evidence,
  gap,
}: AssetOpportunity & { asset: Asset }): ReactElement {
  const styles = useStyles();
  const { searchWith } = useUrlState();
  const { oppo_id, rule_priority_id: priority } = opportunity;
  const isFailing = state === 'failing';
  return (
    <PriorityRow priority={isFailing ? priority : null}>
      <Stack gap="xs" className={styles.text}>
        <Text weight="semibold">{opportunity.rule_display_name}</Text>
        <Row wrap>
          <PriorityTag
            priority={priority}
            labels={asset.platform === 'SWEEPER' ? SWEEPER_LABELS : undefined}
            isSettled={state === 'exempted'}
          />
          {state === 'exempted' && <Tag tone="neutral">Exempted</Tag>}
          {gap && <Tag tone="warning">{state === 'unknown' ? 'Not checked' : 'Not rechecked'}</Tag>}
        </Row>
        <Evidence evidence={evidence} gap={gap} />
      </Stack>
      <Row gap="m">
        <AppLink
          to={{
            search: searchWith({ ...opportunityDrawer(oppo_id), findings: STATE_TABS[state] }),
          }}
        >
          View Detail
        </AppLink>
        {isFailing && opportunity.has_remediation_steps && (
          <FixButton opportunityId={oppo_id} externalId={asset.external_id} />
        )}
      </Row>
    </PriorityRow>
  );
}
