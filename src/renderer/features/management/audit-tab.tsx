import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { exportAuditLog, listAuditLog } from '../../../shared/contract/audit.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { DownloadButton } from '../../components/download-button.tsx';
import { dateTime } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel, Row } from '../../components/layout.tsx';
import { PAGE_SIZE } from '../../components/pager.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { Pending } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';

export function AuditTab(): ReactElement {
  const { params, replace } = useUrlState();
  const search = params.get('search') ?? '';
  return (
    <Panel title="Audit log">
      <Row spread wrap>
        <SearchField
          label="Search the log"
          value={search}
          onChange={(text) => replace({ search: text || null })}
        />
        <DownloadButton route={exportAuditLog} input={{ search }}>
          Export CSV
        </DownloadButton>
      </Row>
      <Entries key={search} search={search} />
    </Panel>
  );
}

function Entries({ search }: { search: string }): ReactElement {
  const { company } = useSession();
  const [cursors, setCursors] = useState<string[]>([]);
  const log = useCompanyQuery(
    listAuditLog,
    { search, limit: PAGE_SIZE, cursor: cursors.at(-1) },
    { staleTime: 0 },
  );
  if (!log.data) return <Pending label="Loading the audit log" queries={[log]} />;
  const { data, nextCursor } = log.data;
  return (
    <>
      <ItemList
        label="Audit log"
        items={data}
        empty={search ? 'No entry matches.' : 'Nothing has happened here yet.'}
      >
        {({ id, at, actorName, actorEmail, inNameOf, detail }) => (
          <Item
            key={id}
            title={detail}
            detail={[
              dateTime(at),
              actorName,
              actorEmail,
              inNameOf !== company.name && `in the name of: ${inNameOf}`,
            ]
              .filter(Boolean)
              .join(' · ')}
          />
        )}
      </ItemList>
      {(cursors.length > 0 || nextCursor !== null) && (
        <Row spread>
          <Button
            size="small"
            disabledFocusable={cursors.length === 0}
            onClick={() => setCursors(cursors.slice(0, -1))}
          >
            Newer
          </Button>
          <Button
            size="small"
            disabledFocusable={nextCursor === null}
            onClick={() => setCursors([...cursors, nextCursor ?? ''])}
          >
            Older
          </Button>
        </Row>
      )}
    </>
  );
}
