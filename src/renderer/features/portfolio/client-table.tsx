import { Link, makeStyles, Spinner, Text, tokens } from '@fluentui/react-components';
import { AlertOffRegular } from '@fluentui/react-icons';
import { useState, type ReactElement, type ReactNode } from 'react';
import { listMembers } from '../../../shared/contract/members.ts';
import type { Client } from '../../../shared/contract/portfolio.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { Tag } from '../../components/badges.tsx';
import { DataTable, type Column } from '../../components/data-table.tsx';
import { number, percent } from '../../components/format.ts';
import { gradeTone } from '../../components/grade.tsx';
import { Muted, PHONE_QUERY, Row, Stack } from '../../components/layout.tsx';
import { Paged } from '../../components/paged.tsx';
import { CompanyLogo } from '../../components/stored-image.tsx';
import { TimeAgo } from '../../components/time-ago.tsx';
import { useMediaQuery } from '../../components/use-media-query.ts';
import { useUrlState } from '../../components/use-url-state.ts';
import { AssignDialog, ClientMenu, RemoveDialog, type ClientDialog } from './client-actions.tsx';
import type { ClientFilter, SortKey } from './client-filter.ts';
import { NoMatch } from './filters.tsx';
import { Sparkline } from './sparkline.tsx';

type Posture = NonNullable<Client['posture']>;

interface PostureColumn {
  key: SortKey;
  label: string;
  width: number;
  /** Its worst, which come first, are its highest. */
  descends?: true;
  cell: (posture: Posture) => ReactNode;
}

const NARROW_QUERY = '(max-width: 1240px)';
const UNKNOWN = <Muted>–</Muted>;

const MAIN_COLUMNS: PostureColumn[] = [
  { key: 'grade', label: 'Grade', width: 88, cell: gradeTag },
  {
    key: 'score',
    label: 'Score',
    width: 68,
    cell: ({ score }) => (score === null ? UNKNOWN : <Text weight="semibold">{score}</Text>),
  },
];

const WIDE_COLUMNS: PostureColumn[] = [
  ...MAIN_COLUMNS,
  { key: 'trend', label: '30 days', width: 120, cell: ({ trend }) => <Sparkline trend={trend} /> },
  {
    key: 'coverage',
    label: 'Coverage',
    width: 88,
    cell: ({ coverage: { read, total } }) => (total > 0 ? percent(read, total) : UNKNOWN),
  },
  { key: 'urgent', label: 'Fix immediately', width: 120, descends: true, cell: urgentCount },
  { key: 'connections', label: 'Connections', width: 112, descends: true, cell: connectionState },
  { key: 'scanned', label: 'Last scan', width: 140, cell: lastScan },
];

const useStyles = makeStyles({
  table: { '& :is(td, th):first-child': { paddingLeft: tokens.spacingHorizontalL } },
  client: { paddingBlock: tokens.spacingVerticalXXS, '& svg': { flexShrink: 0 } },
  name: {
    color: tokens.colorNeutralForeground1,
    fontWeight: tokens.fontWeightSemibold,
    overflowWrap: 'anywhere',
  },
});

export function ClientTable({
  clients,
  filter,
}: {
  clients: Client[];
  filter: ClientFilter;
}): ReactElement {
  const styles = useStyles();
  const { replace } = useUrlState();
  const isNarrow = useMediaQuery(NARROW_QUERY);
  // Kept here, so that it outlives a row that a refresh moves to another page.
  const isPhone = useMediaQuery(PHONE_QUERY);
  const [dialog, setDialog] = useState<{ kind: ClientDialog; client: Client }>();
  const Dialog = dialog?.kind === 'assign' ? AssignDialog : RemoveDialog;

  function sortedBy(key: SortKey, descends = false): Column<Client>['sort'] {
    const isSorted = key === filter.sort;
    const direction = filter.isReversed === descends ? 'ascending' : 'descending';
    return {
      direction: isSorted ? direction : undefined,
      onSort: () =>
        replace({
          sort: key === 'score' ? null : key,
          reverse: isSorted && !filter.isReversed ? 'yes' : null,
          page: null,
        }),
    };
  }

  const columns: Column<Client>[] = [
    {
      label: 'Client',
      wrapsAt: 120,
      sort: sortedBy('name'),
      cell: (client) => <ClientName client={client} isNarrow={isNarrow} />,
    },
    ...(isNarrow ? MAIN_COLUMNS : WIDE_COLUMNS).map(({ key, label, width, descends, cell }) => ({
      label,
      width: isPhone ? 56 : width,
      sort: sortedBy(key, descends),
      cell: ({ posture }: Client) => (posture ? cell(posture) : UNKNOWN),
    })),
    {
      label: 'Actions',
      header: null,
      width: 32,
      cell: (client) => (
        <ClientMenu client={client} onOpen={(kind) => setDialog({ kind, client })} />
      ),
    },
  ];
  return (
    <>
      {clients.length === 0 ? (
        <NoMatch what="clients" />
      ) : (
        <Paged items={clients}>
          {(shown) => (
            <DataTable
              label="Clients"
              className={styles.table}
              items={shown}
              keyOf={({ id }) => id}
              columns={columns}
            />
          )}
        </Paged>
      )}
      {dialog && <Dialog client={dialog.client} onClose={() => setDialog(undefined)} />}
    </>
  );
}

/** In a narrow window it also says what the hidden columns would. */
function ClientName({ client, isNarrow }: { client: Client; isNarrow: boolean }): ReactElement {
  const styles = useStyles();
  const { member, switchCompany } = useSession();
  const staff = useCompanyQuery(listMembers, {}).data?.members ?? [];
  const { id, name, posture, analystIds, isMuted } = client;
  const analysts = staff
    .filter(({ userId }) => analystIds.includes(userId))
    .map(({ userId, first_name, last_name }) =>
      userId === member.userId ? 'you' : `${first_name} ${last_name}`,
    );
  return (
    <Row gap="m" className={styles.client}>
      {!isNarrow && <CompanyLogo name={name} logo={client.logo} size={28} />}
      <Stack>
        <Row gap="xs">
          <Link className={styles.name} onClick={() => switchCompany(id)}>
            {name}
          </Link>
          {isMuted && <AlertOffRegular fontSize={14} aria-label="Muted" title="Muted" />}
        </Row>
        {analysts.length > 0 && <Muted>Assigned to {analysts.join(', ')}</Muted>}
        {!posture && <Muted>Training plan: no findings</Muted>}
        {isNarrow && posture && (
          <Row wrap gap="xs">
            {posture.open.FIX_IMMEDIATELY > 0 && (
              <Tag tone="danger">{number(posture.open.FIX_IMMEDIATELY)} fix immediately</Tag>
            )}
            {posture.brokenConnections > 0 && connectionState(posture)}
            {posture.coverage.read < posture.coverage.total && (
              <Muted>{percent(posture.coverage.read, posture.coverage.total)} read ·</Muted>
            )}
            {lastScan(posture)}
          </Row>
        )}
      </Stack>
    </Row>
  );
}

function gradeTag({ grade }: Posture): ReactNode {
  return grade.letter ? (
    <Tag tone={gradeTone(grade)}>{grade.label}</Tag>
  ) : (
    <Muted>{grade.label}</Muted>
  );
}

function urgentCount({ open, score, grade }: Posture): ReactNode {
  if (score === null) return UNKNOWN;
  return open.FIX_IMMEDIATELY > 0 ? (
    <Tag tone="danger">{number(open.FIX_IMMEDIATELY)}</Tag>
  ) : (
    <Muted>{grade.atBest ? '0 known' : 0}</Muted>
  );
}

function connectionState({ connections, brokenConnections }: Posture): ReactNode {
  if (brokenConnections === 0)
    return <Muted>{connections === 0 ? 'None yet' : number(connections)}</Muted>;
  return (
    <Tag tone="warning">
      {number(brokenConnections)} of {number(connections)} broken
    </Tag>
  );
}

function lastScan({ scanning, lastScanAt, grade }: Posture): ReactNode {
  if (scanning > 0) {
    return (
      <Row>
        <Spinner size="extra-tiny" aria-hidden />
        <Muted>Scanning</Muted>
      </Row>
    );
  }
  return (
    <Row gap="xs">
      <Muted>{lastScanAt ? <TimeAgo time={lastScanAt} /> : 'Never scanned'}</Muted>
      {grade.isStale && <Tag tone="warning">Stale</Tag>}
    </Row>
  );
}
