import { ProgressBar, Text } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { ImportOutcome } from '../../../shared/contract/imports.ts';
import { effectInWords, resultsInWords } from '../../../shared/domain/import-outcome.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { dateTime, fileSize } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { ErrorNotice, Notice } from '../../components/states.tsx';

export function FileOutcome({
  file,
  isRunning,
  outcome,
}: {
  file: File;
  isRunning: boolean;
  outcome: ImportOutcome | Error | undefined;
}): ReactElement {
  if (outcome && !(outcome instanceof Error)) return <Imported file={file} outcome={outcome} />;
  return (
    <Stack gap="xs">
      <Row spread>
        <Text weight="semibold" truncate wrap={false}>
          {file.name}
        </Text>
        <Muted>{fileSize(file.size)}</Muted>
      </Row>
      {isRunning ? (
        <ProgressBar aria-label={`Importing ${file.name}`} thickness="large" />
      ) : (
        <ErrorNotice error={outcome ?? null} />
      )}
    </Stack>
  );
}

function Imported({ file, outcome }: { file: File; outcome: ImportOutcome }): ReactElement {
  return (
    <Stack gap="xs">
      <Notice intent="success" title={`${file.name}:`}>
        {resultsInWords(outcome.results)}.
      </Notice>
      <ItemList label={`Accounts in ${file.name}`} items={outcome.accounts} empty="" pageSize={5}>
        {(account) => (
          <Item
            key={account.integrationId}
            title={`${PLATFORM_NAMES[account.platform]} · ${account.name}`}
            detail={`Results from ${dateTime(account.madeAt)}. ${effectInWords(account)}`}
          >
            <AppLink to={`/opportunities?source=${account.integrationId}`}>
              View opportunities
            </AppLink>
          </Item>
        )}
      </ItemList>
    </Stack>
  );
}
