import { Button } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { Stack } from './layout.tsx';
import { saveFile } from './save-file.ts';
import { SecretText } from './secret-text.tsx';
import { Notice } from './states.tsx';

export function RecoveryCodes({ codes }: { codes: readonly string[] }): ReactElement {
  const text = codes.join('\n');
  const save = (): void =>
    saveFile({
      fileName: 'parapet-recovery-codes.txt',
      contentType: 'text/plain',
      content: new TextEncoder().encode(`${text}\n`),
    });
  return (
    <Stack gap="m">
      <Notice intent="warning" title="Keep these somewhere safe: they are shown only now.">
        Each works once, to reset your password or in place of an MFA code.
      </Notice>
      <SecretText label="recovery codes" text={text} />
      <div>
        <Button icon={<ArrowDownloadRegular />} onClick={save}>
          Download
        </Button>
      </div>
    </Stack>
  );
}
