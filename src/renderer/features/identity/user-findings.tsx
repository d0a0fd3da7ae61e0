import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { UserDetail } from '../../../shared/contract/identity.ts';
import { PLATFORM_NAMES, type PlatformCode } from '../../../shared/domain/platform.ts';
import { PriorityTag } from '../../components/badges.tsx';
import { Item } from '../../components/item-list.tsx';
import { Muted, Panel, Rows } from '../../components/layout.tsx';
import { opportunityDrawer } from '../../components/overlay-params.ts';
import { Scroller } from '../../components/scroller.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useUrlState } from '../../components/use-url-state.ts';

const TAB_NAMES: Record<PlatformCode, string> = {
  ...PLATFORM_NAMES,
  GWS: 'Google',
  MS365: 'M365',
  PARAPET: 'Across platforms',
};

export function UserFindings({ user: { findings } }: { user: UserDetail }): ReactElement {
  const { push } = useUrlState();
  const [tab, setTab] = useState('All');
  const platforms = [...new Set(findings.map(({ platform }) => platform))];
  const chosen = platforms.find((platform) => platform === tab);
  const shown = findings.filter(({ platform }) => !chosen || platform === chosen);
  return (
    <Panel title="Current Opportunity">
      {findings.length === 0 ? (
        <Muted>No finding is open on their accounts.</Muted>
      ) : (
        <>
          <Tabs
            label="Platform"
            size="small"
            tabs={[
              { key: 'All', label: 'All' },
              ...platforms.map((key) => ({ key, label: TAB_NAMES[key] })),
            ]}
            value={chosen ?? 'All'}
            onChange={setTab}
          />
          <Scroller label="opportunities" height={300}>
            <Rows label="Opportunities">
              {shown.map(
                (
                  { oppo_id, rule_display_name: title, rule_priority_id, evidence, platform },
                  index,
                ) => (
                  <Item
                    // oxlint-disable-next-line react/no-array-index-key -- Two of their accounts can fail one rule alike.
                    key={index}
                    title={title}
                    tags={<PriorityTag priority={rule_priority_id} isSettled={false} />}
                    detail={
                      platform === 'PARAPET' ? evidence : `${PLATFORM_NAMES[platform]}: ${evidence}`
                    }
                  >
                    <Button
                      size="small"
                      aria-label={`View Detail: ${title}`}
                      onClick={() => push(opportunityDrawer(oppo_id))}
                    >
                      View Detail
                    </Button>
                  </Item>
                ),
              )}
            </Rows>
          </Scroller>
        </>
      )}
    </Panel>
  );
}
