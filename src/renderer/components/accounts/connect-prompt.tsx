import { CompoundButton, Divider, makeStyles, Text, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { isImported, PLATFORM_NAMES, type PlatformCode } from '../../../shared/domain/platform.ts';
import { useSession } from '../../api/session.ts';
import { ImportButton } from '../import-button.tsx';
import { Muted, Row, Stack, Surface } from '../layout.tsx';
import { connectDialog } from '../overlay-params.ts';
import { OpenSampleButton } from '../sample-controls.tsx';
import { useUrlState } from '../use-url-state.ts';
import { CONNECTORS, PlatformIcon } from './connectors.tsx';

const useStyles = makeStyles({
  prompt: { alignItems: 'center', textAlign: 'center', paddingBlock: '48px' },
  connectors: { justifyContent: 'center', alignItems: 'stretch', maxWidth: '960px' },
  connector: { width: '300px', justifyContent: 'flex-start', textAlign: 'start' },
  title: { margin: `0 0 ${tokens.spacingVerticalXS}` },
  or: { maxWidth: '320px' },
});

export function ConnectPrompt({ platforms }: { platforms: readonly PlatformCode[] }): ReactElement {
  const styles = useStyles();
  const { push } = useUrlState();
  const { company, isCompanyMode } = useSession();
  return (
    <Surface>
      <Stack gap="xl" className={styles.prompt}>
        <Row wrap className={styles.connectors}>
          {CONNECTORS.filter(({ platform }) => platforms.includes(platform)).map(
            ({ platform, summary }) => (
              <CompoundButton
                key={platform}
                className={styles.connector}
                icon={<PlatformIcon platform={platform} />}
                secondaryContent={summary}
                onClick={() => push(connectDialog(platform))}
              >
                Connect {PLATFORM_NAMES[platform]}
              </CompoundButton>
            ),
          )}
        </Row>
        <div>
          <Text as="h2" size={500} weight="semibold" align="center" block className={styles.title}>
            Time to do some chores!
          </Text>
          <div>Connect one of the platforms above, let&apos;s get cleaning...</div>
          <Muted>You will need to be an admin on the target system to do so.</Muted>
        </div>
        {platforms.some(isImported) && <ImportButton>Import another tool’s results</ImportButton>}
        {!company.isSample && !isCompanyMode && (
          <>
            <Divider className={styles.or}>No account at hand?</Divider>
            <OpenSampleButton />
          </>
        )}
      </Stack>
    </Surface>
  );
}
