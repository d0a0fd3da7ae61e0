import type { ReactElement } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { CheckGroup } from '../check-group.tsx';
import { shortAccountLabel } from '../format.ts';

export interface SourceFilterProps {
  accounts: IntegrationAccount[];
  /** Null is every account, those connected later too. */
  sources: readonly string[] | null;
  onChange: (sources: string[] | null) => void;
}

export function SourceFilter({
  accounts,
  sources,
  className,
  onChange,
}: SourceFilterProps & { className?: string }): ReactElement {
  const ids = accounts.map(({ id }) => id);
  return (
    <CheckGroup
      label="Source accounts"
      className={className}
      options={accounts.map((account) => ({
        value: account.id,
        label: `${PLATFORM_NAMES[account.platform]} · ${shortAccountLabel(account)}`,
      }))}
      chosen={sources ?? ids}
      onChange={(chosen) => onChange(ids.every((id) => chosen.includes(id)) ? null : chosen)}
    />
  );
}
