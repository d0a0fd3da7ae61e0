import { Button, Link, makeStyles, Text, tokens } from '@fluentui/react-components';
import { QuestionCircleRegular } from '@fluentui/react-icons';
import { useState, type ReactElement, type ReactNode } from 'react';
import { listPortfolioRules, type Client } from '../../../shared/contract/portfolio.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { counted } from '../../../shared/counted.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { PriorityTag } from '../../components/badges.tsx';
import { number } from '../../components/format.ts';
import { Muted, Row, Rows, Stack } from '../../components/layout.tsx';
import { Paged } from '../../components/paged.tsx';
import { matchesSearch } from '../../components/search.ts';
import { EmptyState, Pending } from '../../components/states.tsx';
import { NoMatch } from './filters.tsx';
import { scansLeft } from './scan-all.tsx';

type Rule = RouteOutput<typeof listPortfolioRules>['data'][number];

const useStyles = makeStyles({
  rule: { padding: `${tokens.spacingVerticalM} ${tokens.spacingHorizontalL}` },
  client: { minWidth: 0, gap: tokens.spacingHorizontalSNudge, overflowWrap: 'anywhere' },
  small: { fontSize: tokens.fontSizeBase200, overflowWrap: 'anywhere' },
});

export function RuleList({ clients, search }: { clients: Client[]; search: string }): ReactElement {
  const query = useCompanyQuery(
    listPortfolioRules,
    {},
    { staleTime: 0, refetchInterval: scansLeft(clients) > 0 ? 2000 : 15_000 },
  );
  if (!query.data) return <Pending label="Loading rules" queries={[query]} />;
  const names = new Map(clients.map(({ id, name }) => [id, name]));
  const rules = query.data.data
    .map((rule) => ({
      ...rule,
      failing: rule.failing
        .filter(({ companyId }) => names.has(companyId))
        .toSorted((a, b) => b.assets - a.assets),
      notChecked: rule.notChecked.filter((id) => names.has(id)),
    }))
    .filter(({ failing, notChecked }) => failing.length + notChecked.length > 0)
    .toSorted(
      (a, b) =>
        Number(a.failing.length === 0) - Number(b.failing.length === 0) ||
        a.rule_priority_id - b.rule_priority_id ||
        b.failing.length - a.failing.length,
    );
  const matches = rules.filter((rule) =>
    matchesSearch(`${rule.rule_display_name} ${rule.rule_code}`, search),
  );
  if (rules.length === 0 && clients.length > 0) return <NothingKnown clients={clients} />;
  if (matches.length === 0) return <NoMatch what="rules" />;
  return (
    <Paged items={matches}>
      {(shown) => (
        <Rows label="Rules">
          {shown.map((rule) => (
            <RuleRow key={rule.rule_code} rule={rule} names={names} />
          ))}
        </Rows>
      )}
    </Paged>
  );
}

function NothingKnown({ clients }: { clients: Client[] }): ReactElement {
  const unread = clients.filter(({ posture }) => !posture?.grade.letter || posture.grade.atBest);
  return (
    <EmptyState
      icon={QuestionCircleRegular}
      title="No failing rule is known"
      detail={
        unread.length > 0
          ? `Not checked: ${counted(unread.length, 'client')}. Open each and connect or mend its accounts.`
          : 'What the next scans find will appear here.'
      }
    />
  );
}

function RuleRow({ rule, names }: { rule: Rule; names: Map<string, string> }): ReactElement {
  const styles = useStyles();
  const { switchCompany } = useSession();
  const { rule_display_name: title, failing, notChecked } = rule;
  return (
    <li className={styles.rule}>
      <Stack gap="s">
        <Row wrap spread>
          <Text as="h2" style={{ margin: 0 }}>
            <Text weight="semibold">{title}:</Text>{' '}
            {failing.length > 0 ? counted(failing.length, 'client') : 'no known failure'}
          </Text>
          <PriorityTag priority={rule.rule_priority_id} isSettled={failing.length === 0} />
        </Row>
        <Row wrap gap="xs">
          <FirstFew count={14}>
            {failing.map(({ companyId, assets, oppo_id }) => (
              <Button
                key={companyId}
                size="small"
                className={styles.client}
                title={`${counted(assets, 'asset')} failing`}
                onClick={() => switchCompany(companyId, `/dashboard?opportunity=${oppo_id}`)}
              >
                {names.get(companyId)}
                {assets > 1 && <Muted>{number(assets)}</Muted>}
              </Button>
            ))}
          </FirstFew>
        </Row>
        {notChecked.length > 0 && (
          <Row wrap>
            <Muted>{number(notChecked.length)} not checked:</Muted>
            <FirstFew count={5}>
              {notChecked.map((id) => (
                <Link key={id} className={styles.small} onClick={() => switchCompany(id)}>
                  {names.get(id)}
                </Link>
              ))}
            </FirstFew>
          </Row>
        )}
      </Stack>
    </li>
  );
}

function FirstFew({ count, children }: { count: number; children: ReactNode[] }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const hidden = children.length - count;
  return (
    <>
      {isOpen ? children : children.slice(0, count)}
      {hidden > 0 && (
        <Button
          size="small"
          appearance="subtle"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {isOpen ? 'Fewer' : `${number(hidden)} more`}
        </Button>
      )}
    </>
  );
}
