import { Button, Checkbox } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { getRuleSettings, type RuleSetting } from '../../../shared/contract/rule-settings.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { PRIORITY_LABELS } from '../../../shared/domain/priority.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { PriorityTag, Tag } from '../badges.tsx';
import { Choice } from '../choice.tsx';
import { dateTime } from '../format.ts';
import { Item, ItemList } from '../item-list.tsx';
import { Muted, Panel, Row } from '../layout.tsx';
import { SearchField } from '../search-field.tsx';
import { matchesSearch } from '../search.ts';
import { Pending } from '../states.tsx';
import { useUrlState } from '../use-url-state.ts';
import { PriorityDialog, type ListedRule } from './priority-dialog.tsx';

export function PriorityList(): ReactElement {
  const { company, seesPortfolio: isProvider } = useSession();
  const { params, replace } = useUrlState();
  const [changing, setChanging] = useState<ListedRule | null>(null);
  const scope = isProvider && params.get('scope') === 'clients' ? 'clients' : 'company';
  const search = params.get('search') ?? '';
  const onlyChanged = params.has('changed');
  const query = useCompanyQuery(getRuleSettings, { scope });
  const rules = query.data?.data
    .filter(({ title, ruleCode, platform, setting }) => {
      const text = `${title} ${ruleCode} ${PLATFORM_NAMES[platform]}`;
      return (setting !== null || !onlyChanged) && matchesSearch(text, search);
    })
    .toSorted((a, b) => Number(b.setting !== null) - Number(a.setting !== null));
  return (
    <Panel title="Rule priorities">
      <Muted>
        A priority decides the rank, due date, grade, score and notifications. A rule that is
        switched off counts for nothing. Trust reports list each change with its reason.
        {scope === 'clients' && ' A client’s own choice replaces yours.'}
      </Muted>
      <Row wrap>
        {isProvider && (
          <Choice<typeof scope>
            aria-label="Applies to"
            value={scope}
            options={['company', 'clients']}
            label={(each) => (each === 'clients' ? 'For all clients' : `For ${company.name}`)}
            onChange={(each) => replace({ scope: each === 'clients' ? each : null })}
          />
        )}
        <SearchField
          label="Search rules"
          value={search}
          onChange={(text) => replace({ search: text || null })}
        />
        <Checkbox
          label="Only changed"
          checked={onlyChanged}
          onChange={(_, { checked }) => replace({ changed: checked ? 'only' : null })}
        />
      </Row>
      {rules ? (
        <ItemList
          key={`${scope} ${search}`}
          label="Rules"
          items={rules}
          empty={search ? 'No rule matches.' : 'Every rule has its usual priority.'}
        >
          {(rule) => (
            <RuleItem key={rule.ruleCode} rule={rule} onChange={() => setChanging(rule)} />
          )}
        </ItemList>
      ) : (
        <Pending label="Loading rules" queries={[query]} />
      )}
      {changing && (
        <PriorityDialog rule={changing} scope={scope} onClose={() => setChanging(null)} />
      )}
    </Panel>
  );
}

function RuleItem({ rule, onChange }: { rule: ListedRule; onChange: () => void }): ReactElement {
  const { setting } = rule;
  const priority = setting ? setting.priority : rule.usualPriority;
  return (
    <Item
      title={rule.title}
      tags={
        setting && <Tag tone="brand">{setting.isFromProvider ? 'Set by provider' : 'Changed'}</Tag>
      }
      detail={
        <>
          {PLATFORM_NAMES[rule.platform]} · {rule.ruleCode}
          {setting && <div>{whyChanged(setting)}</div>}
        </>
      }
    >
      {priority === null ? (
        <Tag tone="neutral">Switched off</Tag>
      ) : (
        <PriorityTag priority={priority} isSettled={false} />
      )}
      <Button size="small" aria-label={`Change ${rule.title}`} onClick={onChange}>
        Change
      </Button>
    </Item>
  );
}

function whyChanged({ usualPriority, setBy, setAt, reason }: RuleSetting): string {
  return `Usually “${PRIORITY_LABELS[usualPriority]}”. ${setBy}, ${dateTime(setAt)}: ${reason}`;
}
