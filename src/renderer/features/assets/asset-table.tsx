import {
  Checkbox,
  makeStyles,
  Table,
  TableBody,
  TableCell,
  TableHeader,
  TableHeaderCell,
  TableRow,
  tokens,
} from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import type { Asset } from '../../../shared/contract/assets.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { EntityNames } from '../../components/assets/entity-names.tsx';
import { Muted, PHONE_QUERY } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { assetDrawer } from '../../components/overlay-params.ts';
import { useMediaQuery } from '../../components/use-media-query.ts';
import { useUrlState } from '../../components/use-url-state.ts';

const COLUMNS: Record<string, (asset: Asset) => ReactNode> = {
  Type: (asset) => asset.resource_type_name,
  Source: (asset) => `${PLATFORM_NAMES[asset.platform]} · ${asset.account_name}`,
  Region: (asset) => asset.region ?? '--',
  Entity: (asset) => <EntityNames entities={asset.entities} />,
  Owner: (asset) => asset.owner ?? '--',
  Criticality: (asset) => asset.criticality ?? '--',
};

const useStyles = makeStyles({
  scroller: { overflowX: 'auto' },
  table: {
    tableLayout: 'auto',
    '& td': { paddingBlock: tokens.spacingVerticalXS },
    '& :is(td, th):first-child': { width: '32px', padding: 0 },
    '& td:nth-child(2)': { minWidth: '200px', overflowWrap: 'anywhere' },
  },
});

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
  const { searchWith } = useUrlState();
  const isPhone = useMediaQuery(PHONE_QUERY);
  const columns = isPhone ? [] : Object.entries(COLUMNS);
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
  return (
    <div className={styles.scroller}>
      <Table aria-label="Assets" className={styles.table}>
        <TableHeader>
          <TableRow>
            <TableCell>
              {tick(
                'Select this page',
                assets.map(({ id }) => id),
              )}
            </TableCell>
            {['Name', ...columns.map(([label]) => label)].map((label) => (
              <TableHeaderCell key={label}>{label}</TableHeaderCell>
            ))}
          </TableRow>
        </TableHeader>
        <TableBody>
          {assets.map((asset) => (
            <TableRow key={asset.id}>
              <TableCell>{tick(`Select ${asset.name}`, [asset.id])}</TableCell>
              <TableCell>
                <AppLink to={{ search: searchWith(assetDrawer(asset.id)) }}>{asset.name}</AppLink>
                {isPhone && (
                  <div>
                    <Muted>
                      {[asset.resource_type_name, asset.account_name, asset.region]
                        .filter(Boolean)
                        .join(' · ')}
                    </Muted>
                  </div>
                )}
              </TableCell>
              {columns.map(([label, cell]) => (
                <TableCell key={label}>{cell(asset)}</TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </div>
  );
}
