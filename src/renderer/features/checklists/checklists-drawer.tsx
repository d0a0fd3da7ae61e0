import { makeStyles, tokens } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { listChecklists, type ChecklistTemplate } from '../../../shared/contract/checklists.ts';
import { getConnectionQuota } from '../../../shared/contract/integrations.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { SubscribedButton } from '../../components/buttons.tsx';
import { showInfo } from '../../components/info-modal.tsx';
import { Item } from '../../components/item-list.tsx';
import { Muted, Rows, Section, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { checklistPage, checklistsDrawer } from '../../components/overlay-params.ts';
import { SideDrawer } from '../../components/overlays.tsx';
import { Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { LaunchDialog } from './launch-dialog.tsx';
import { ChecklistProgress } from './progress.tsx';

const useStyles = makeStyles({
  launched: { paddingBlock: tokens.spacingVerticalS, overflowWrap: 'anywhere' },
  name: { fontWeight: tokens.fontWeightSemibold },
});

export function ChecklistsOverlay(): ReactElement | null {
  return useUrlState().params.has('checklists') ? <ChecklistsDrawer /> : null;
}

function ChecklistsDrawer(): ReactElement {
  const styles = useStyles();
  const { replace } = useUrlState();
  const query = useCompanyQuery(listChecklists, {}, { staleTime: 0 });
  return (
    <SideDrawer
      title="Configuration Assessment"
      width={496}
      onClose={() => replace(checklistsDrawer(null))}
    >
      {query.data ? (
        <>
          <Section title="Your checklists">
            {query.data.launched.length === 0 ? (
              <Muted>
                None yet. Launch one below for a service that Parapet cannot read. Each “no” becomes
                an opportunity, marked self-reported.
              </Muted>
            ) : (
              <Rows label="Your checklists">
                {query.data.launched.map(({ integrationId, platformName, accountId, progress }) => (
                  <li key={integrationId} className={styles.launched}>
                    <Stack gap="s">
                      <AppLink to={checklistPage(integrationId)} className={styles.name}>
                        {platformName} / {accountId}
                      </AppLink>
                      <ChecklistProgress progress={progress} />
                    </Stack>
                  </li>
                ))}
              </Rows>
            )}
          </Section>
          <Section title="Templates">
            <Rows label="Templates">
              {query.data.data.map((template) => (
                <TemplateRow key={template.checklistPlatform} template={template} />
              ))}
            </Rows>
          </Section>
        </>
      ) : (
        <Pending label="Loading checklists" queries={[query]} />
      )}
    </SideDrawer>
  );
}

function TemplateRow({ template }: { template: ChecklistTemplate }): ReactElement {
  const companyId = useSession().company.id;
  const [isLaunching, setLaunching] = useState(false);
  const quota = useCompanyMutation(getConnectionQuota, {
    onSuccess: ({ hasConnectionQuota }) =>
      hasConnectionQuota
        ? setLaunching(true)
        : showInfo({
            title: 'No more checklists can be launched',
            content:
              'The maximum connections for Checklist have been reached. Remove an existing connection first, or contact support.',
          }),
    onError: useNotify().notifyError,
  });
  return (
    <Item title={template.name} detail={`${template.summary} ${template.itemCount}\u00A0items.`}>
      <SubscribedButton
        size="small"
        aria-label={`Launch ${template.name}`}
        busy={quota.isPending}
        onClick={() => quota.mutate({ companyId, platform: 'CHECKLIST' })}
      >
        Launch
      </SubscribedButton>
      {isLaunching && <LaunchDialog template={template} onClose={() => setLaunching(false)} />}
    </Item>
  );
}
