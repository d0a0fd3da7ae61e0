import type { ComponentType, ReactElement } from 'react';
import type { IdentityUser, UserQuery } from '../../../shared/contract/identity.ts';
import { DataTable, type Column } from '../../components/data-table.tsx';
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
  const direction = order === 'asc' ? 'ascending' : 'descending';
  const sortedBy = (by: Sort): Column<IdentityUser>['sort'] => ({
    direction: by === sortBy ? direction : undefined,
    onSort: () => onSort(by),
  });
  const columns: Column<IdentityUser>[] = [
    { label: 'User ID', cell: (user) => <Muted>{shortId(user)}</Muted> },
    {
      label: 'Name',
      wrapsAt: 240,
      sort: sortedBy('name'),
      cell: (user) => <NameCell user={user} onOpen={() => onOpen(user)} />,
    },
    ...COLUMNS.map(({ label, sort, Cell }) => ({
      label,
      sort: sort && sortedBy(sort),
      cell: (user: IdentityUser) => <Cell user={user} />,
    })),
  ];
  return <DataTable label="Users" items={users} keyOf={({ userId }) => userId} columns={columns} />;
}
