import { Checkbox, makeStyles } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { Asset } from '../../../shared/contract/assets.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { EntityNames } from '../../components/assets/entity-names.tsx';
import { DataTable, type Column } from '../../components/data-table.tsx';
import { Muted, PHONE_QUERY } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { assetDrawer } from '../../components/overlay-params.ts';
import { useMediaQuery } from '../../components/use-media-query.ts';
import { useUrlState } from '../../components/use-url-state.ts';

const DETAILS: Column<Asset>[] = [
  { label: 'Type', wrapsAt: 110, cell: (asset) => asset.resource_type_name },
  {
    label: 'Source',
    wrapsAt: 130,
    cell: (asset) => `${PLATFORM_NAMES[asset.platform]} · ${asset.account_name}`,
  },
  { label: 'Region', cell: (asset) => asset.region ?? '--' },
  { label: 'Entity', wrapsAt: 100, cell: (asset) => <EntityNames entities={asset.entities} /> },
  { label: 'Owner', wrapsAt: 100, cell: (asset) => asset.owner ?? '--' },
  { label: 'Criticality', cell: (asset) => asset.criticality ?? '--' },
];

const useStyles = makeStyles({ table: { '& :is(td, th):first-child': { padding: 0 } } });

export function AssetTable({
  assets,
  chosen,
  onChoose,
}: {
  assets: readonly Asset[];
  chosen: readonly string[];
  onChoose: (ids: string[]) => void;
}): ReactElement {
  const styles = useStyles();
  const isPhone = useMediaQuery(PHONE_QUERY);
  const tick = (label: string, ids: string[]): ReactElement => {
    const others = chosen.filter((id) => !ids.includes(id));
    const ticked = chosen.length - others.length;
    return (
      <Checkbox
        aria-label={label}
        checked={ticked > 0 && (ticked === ids.length || 'mixed')}
        onChange={(_, { checked }) => onChoose(checked ? [...others, ...ids] : others)}
      />
    );
  };
  const columns: Column<Asset>[] = [
    {
      label: 'Selected',
      width: 32,
      header: tick(
        'Select this page',
        assets.map(({ id }) => id),
      ),
      cell: ({ id, name }) => tick(`Select ${name}`, [id]),
    },
    { label: 'Name', wrapsAt: 200, cell: (asset) => <NameCell asset={asset} isAlone={isPhone} /> },
    ...(isPhone ? [] : DETAILS),
  ];
  return (
    <DataTable
      label="Assets"
      className={styles.table}
      items={assets}
      keyOf={({ id }) => id}
      columns={columns}
    />
  );
}

/** Alone, it also says what the main hidden columns would. */
function NameCell({ asset, isAlone }: { asset: Asset; isAlone: boolean }): ReactElement {
  const { searchWith } = useUrlState();
  const details = [asset.resource_type_name, asset.account_name, asset.region];
  return (
    <>
      <AppLink to={{ search: searchWith(assetDrawer(asset.id)) }}>{asset.name}</AppLink>
      {isAlone && (
        <div>
          <Muted>{details.filter(Boolean).join(' · ')}</Muted>
        </div>
      )}
    </>
  );
}
