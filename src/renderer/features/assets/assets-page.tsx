import { Button, Link } from '@fluentui/react-components';
import { BoxSearchRegular, EditRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { exportAssets, listAssets, type AssetFilter } from '../../../shared/contract/assets.ts';
import { counted } from '../../../shared/counted.ts';
import { PLATFORM_CODES } from '../../../shared/domain/platform.ts';
import { useAccounts } from '../../api/accounts.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { AccountErrors } from '../../components/accounts/account-status.tsx';
import { ConnectPrompt } from '../../components/accounts/connect-prompt.tsx';
import { FirstScan } from '../../components/accounts/first-scan.tsx';
import { ChangeAssetsDialog } from '../../components/assets/change-dialog.tsx';
import { DownloadButton } from '../../components/download-button.tsx';
import { number } from '../../components/format.ts';
import { Heading, Row, Stack, Surface } from '../../components/layout.tsx';
import { PAGE_SIZE, Pager } from '../../components/pager.tsx';
import { EmptyState, Pending } from '../../components/states.tsx';
import { useCursors } from '../../components/use-cursors.ts';
import { useUrlState } from '../../components/use-url-state.ts';
import { AssetFilters, NO_FILTER, readAssetFilter } from './asset-filters.tsx';
import { AssetTable } from './asset-table.tsx';

export function AssetsPage(): ReactElement {
  const accounts = useAccounts();
  const filter = readAssetFilter(useUrlState().params);
  if (!accounts.data) return <Pending label="Loading assets" queries={[accounts]} />;
  if (accounts.data.length === 0) return <ConnectPrompt platforms={PLATFORM_CODES} />;
  if (!accounts.data.some(({ lastScanAt }) => lastScanAt))
    return <FirstScan accounts={accounts.data} />;
  return (
    <Stack gap="m">
      <AccountErrors accounts={accounts.data.filter(({ error }) => error)} />
      <Surface>
        <Stack gap="m">
          <AssetFilters filter={filter} />
          {/* Another filter starts at the first page, with nothing selected. */}
          <AssetList key={JSON.stringify(filter)} filter={filter} />
        </Stack>
      </Surface>
    </Stack>
  );
}

function AssetList({ filter }: { filter: AssetFilter }): ReactElement {
  const { replace } = useUrlState();
  const { cursor, restart, pager } = useCursors();
  const [chosen, choose] = useState<string[] | 'all'>([]);
  const [isChanging, setChanging] = useState(false);
  const list = useCompanyQuery(listAssets, { ...filter, limit: PAGE_SIZE, cursor });
  if (!list.data) {
    return (
      <>
        <Pending label="Loading assets" queries={[list]} />
        {list.error && cursor && (
          <Row>
            <Button onClick={restart}>Back to the first page</Button>
          </Row>
        )}
      </>
    );
  }

  const { data: assets, total, nextCursor } = list.data;
  if (total === 0) {
    return (
      <EmptyState icon={BoxSearchRegular} title="No assets match.">
        <Button onClick={() => replace(NO_FILTER)}>Show all assets</Button>
      </EmptyState>
    );
  }
  const selected = chosen === 'all' ? total : chosen.length;
  return (
    <>
      <Row spread wrap>
        <Row gap="m" wrap>
          <Heading>
            {selected > 0
              ? `${number(selected)} of ${number(total)} selected`
              : counted(total, 'asset')}
          </Heading>
          {selected > 0 && selected < total && (
            <Link onClick={() => choose('all')}>Select all {number(total)}</Link>
          )}
        </Row>
        <Row wrap>
          <Button
            icon={<EditRegular />}
            disabled={selected === 0}
            onClick={() => setChanging(true)}
          >
            Assign
          </Button>
          <DownloadButton route={exportAssets} input={filter}>
            Export CSV
          </DownloadButton>
        </Row>
      </Row>
      <AssetTable
        assets={assets}
        chosen={chosen === 'all' ? assets.map(({ id }) => id) : chosen}
        onChoose={choose}
      />
      <Pager total={total} {...pager(nextCursor)} />
      {isChanging && (
        <ChangeAssetsDialog
          subject={counted(selected, 'asset')}
          target={chosen === 'all' ? { filter } : { ids: chosen }}
          onChanged={() => {
            choose([]);
            // Those that left the entity may have emptied this page.
            if (filter.entityId) restart();
          }}
          onClose={() => setChanging(false)}
        />
      )}
    </>
  );
}
