import { useState, type ReactElement } from 'react';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { Muted, Row, Rows, Stack } from '../../components/layout.tsx';
import { PAGE_SIZE, Pager } from '../../components/pager.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { matchesSearch } from '../../components/search.ts';
import { useUrlState } from '../../components/use-url-state.ts';
import { RuleRow } from './rule-row.tsx';
import type { OpenReport } from './use-report.ts';

const SEARCHED_FROM = 8;

export function RuleList({
  open,
  list,
  label,
  empty,
}: {
  open: OpenReport;
  list: 'nonCompliant' | 'compliant' | 'exemptions' | 'notChecked';
  label: string;
  empty: string;
}): ReactElement {
  const { params, replace } = useUrlState();
  const all = open.report[list];
  const [search, chosen] = [params.get('q') ?? '', params.get('rule')];
  const rules = all.filter(({ rule_display_name, rule_code, platform, benchmarks }) =>
    matchesSearch(
      [rule_display_name, rule_code, PLATFORM_NAMES[platform], ...benchmarks].join(' '),
      search,
    ),
  );
  const [wanted, setPage] = useState(1);
  const place = rules.findIndex(({ rule_code }) => rule_code === chosen);
  const page =
    place >= 0
      ? Math.floor(place / PAGE_SIZE) + 1
      : Math.min(wanted, Math.ceil(rules.length / PAGE_SIZE));
  const view = list === 'notChecked' ? 'dashboard' : list;
  const choose = (rule: string | null, onPage: number): void => {
    setPage(onPage);
    replace({ view, rule });
  };
  if (all.length === 0) return <Muted>{empty}</Muted>;
  return (
    <Stack gap="xs">
      {(all.length >= SEARCHED_FROM || search) && (
        <Row>
          <SearchField
            label="Search rules"
            value={search}
            onChange={(text) => replace({ view, q: text || null, rule: null })}
          />
        </Row>
      )}
      {rules.length === 0 && <Muted>No rule matches.</Muted>}
      <Rows label={label}>
        {rules.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((rule) => (
          <RuleRow
            key={rule.rule_code}
            open={open}
            rule={rule}
            isOpen={rule.rule_code === chosen}
            onToggle={() => choose(rule.rule_code === chosen ? null : rule.rule_code, page)}
          />
        ))}
      </Rows>
      <Pager page={page} total={rules.length} onChange={(next) => choose(null, next)} />
    </Stack>
  );
}
