import {
  makeStyles,
  Table,
  TableBody,
  TableCell,
  TableHeader,
  TableHeaderCell,
  TableRow,
  tokens,
} from '@fluentui/react-components';
import type { ComponentType, ReactElement } from 'react';
import type { IdentityUser, UserQuery } from '../../../shared/contract/identity.ts';
import { Muted } from '../../components/layout.tsx';
import {
  ApplicationsCell,
  LastSeenCell,
  MfaCell,
  NameCell,
  OpportunitiesCell,
  PasswordCell,
  RiskCell,
  shortId,
  StatusCell,
  type UserProps,
} from './user-cells.tsx';

type Sort = UserQuery['sortBy'];

export const COLUMNS: { label: string; sort?: Sort; Cell: ComponentType<UserProps> }[] = [
  { label: 'Status', sort: 'status', Cell: StatusCell },
  { label: 'Last seen', sort: 'lastSeen', Cell: LastSeenCell },
  { label: 'Password age', sort: 'passwordAge', Cell: PasswordCell },
  { label: 'Risk', sort: 'riskScore', Cell: RiskCell },
  { label: 'Applications', Cell: ApplicationsCell },
  { label: 'Opportunities', sort: 'opportunities', Cell: OpportunitiesCell },
  { label: 'MFA', sort: 'mfaEnabled', Cell: MfaCell },
];

const useStyles = makeStyles({
  scroller: { overflowX: 'auto' },
  table: {
    tableLayout: 'auto',
    '& th': { whiteSpace: 'nowrap' },
    '& td': { paddingBlock: tokens.spacingVerticalXS, whiteSpace: 'nowrap' },
    '& td:nth-child(2)': { whiteSpace: 'normal', minWidth: '240px' },
  },
});

export function UserTable({
  users,
  sortBy,
  order,
  onSort,
  onOpen,
}: {
  users: readonly IdentityUser[];
  sortBy: Sort;
  order: 'asc' | 'desc';
  onSort: (sort: Sort) => void;
  onOpen: (user: IdentityUser) => void;
}): ReactElement {
  const styles = useStyles();
  const direction = order === 'asc' ? 'ascending' : 'descending';
  return (
    <div className={styles.scroller}>
      <Table aria-label="Users" className={styles.table}>
        <TableHeader>
          <TableRow>
            {[{ label: 'User ID' }, { label: 'Name', sort: 'name' as const }, ...COLUMNS].map(
              ({ label, sort }) => (
                <TableHeaderCell
                  key={label}
                  sortable={sort !== undefined}
                  sortDirection={sort === sortBy ? direction : undefined}
                  onClick={sort && (() => onSort(sort))}
                >
                  {label}
                </TableHeaderCell>
              ),
            )}
          </TableRow>
        </TableHeader>
        <TableBody>
          {users.map((user) => (
            <TableRow key={user.userId}>
              <TableCell>
                <Muted>{shortId(user)}</Muted>
              </TableCell>
              <TableCell>
                <NameCell user={user} onOpen={() => onOpen(user)} />
              </TableCell>
              {COLUMNS.map(({ label, Cell }) => (
                <TableCell key={label}>
                  <Cell user={user} />
                </TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </div>
  );
}
