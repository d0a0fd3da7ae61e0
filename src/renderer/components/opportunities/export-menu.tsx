import { Menu, MenuItem, MenuList, MenuPopover, MenuTrigger } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { exportFindings } from '../../../shared/contract/exports.ts';
import type { Area } from '../../../shared/domain/area.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../../../shared/export/model.ts';
import { BusyButton } from '../buttons.tsx';
import { useDownload } from '../use-download.ts';
import type { SourceFilterProps } from './source-filter.tsx';

const FORMAT_TEXTS: Record<ExportFormat, [name: string, use: string]> = {
  csv: ['CSV', 'For a spreadsheet'],
  json: ['JSON', 'For a script'],
  ocsf: ['OCSF', 'For a SIEM or a security lake'],
  sarif: ['SARIF', 'For code scanning and CI'],
  html: ['HTML page', 'To read, send or print'],
};

/** Downloads every finding of the page's area in the chosen accounts. */
export function ExportMenu({
  area,
  accounts,
  sources,
}: Omit<SourceFilterProps, 'onChange'> & { area?: Area }): ReactElement {
  const file = useDownload(exportFindings);
  const { chosen = [], left = [] } = Object.groupBy(
    accounts.map(({ id }) => id),
    (id) => ((sources?.includes(id) ?? true) ? 'chosen' : 'left'),
  );
  // The shorter list, since it travels in the address.
  const filter =
    chosen.length < left.length ? { integrationIds: chosen } : { exceptIntegrationIds: left };
  return (
    <Menu>
      <MenuTrigger disableButtonEnhancement>
        <BusyButton
          size="small"
          busy={file.isPending}
          disabled={chosen.length === 0}
          icon={<ArrowDownloadRegular fontSize={16} />}
        >
          Export
        </BusyButton>
      </MenuTrigger>
      <MenuPopover>
        <MenuList>
          {EXPORT_FORMATS.map((format) => (
            <MenuItem
              key={format}
              subText={FORMAT_TEXTS[format][1]}
              onClick={() => file.mutate({ format, area, ...filter })}
            >
              {FORMAT_TEXTS[format][0]}
            </MenuItem>
          ))}
        </MenuList>
      </MenuPopover>
    </Menu>
  );
}
