import { Switch } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import {
  ALERT_TYPES,
  getNotificationPreferences,
  setNotificationPreferences,
} from '../../../shared/contract/notifications.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { useServerInfo } from '../../api/server-info.ts';
import { useSession } from '../../api/session.ts';
import { Muted, Panel, Stack } from '../../components/layout.tsx';
import { Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';

const LABELS: Record<(typeof ALERT_TYPES)[number], string> = {
  NEW_FIX_IMMEDIATELY_FINDING: 'A scan finds something new to fix immediately',
  RANSOMWARE_ALERT: 'There is a ransomware alert',
  CONNECTION_BROKEN: 'An account can no longer be scanned',
  EXEMPTION_EXPIRING: 'An exemption is about to expire',
};

export function NotificationsTab(): ReactElement {
  const { member, isAdmin } = useSession();
  const sendsMail = useServerInfo().data?.sendsMail === true && !member.isGuest;
  const saved = useCompanyQuery(getNotificationPreferences, {}, { staleTime: 0 });
  const save = useCompanyMutation(setNotificationPreferences, {
    refreshes: [getNotificationPreferences],
    onError: useNotify().notifyError,
  });
  const shown = save.isPending ? save.variables : saved.data;
  if (!shown) return <Pending label="Loading your choices" queries={[saved]} />;
  return (
    <>
      {isAdmin && (
        <Panel title="Tell me when">
          <Stack>
            {ALERT_TYPES.map((type) => (
              <Switch
                key={type}
                label={LABELS[type]}
                checked={!shown.mutedTypes.includes(type)}
                onChange={(_, { checked }) => {
                  const others = shown.mutedTypes.filter((muted) => muted !== type);
                  save.mutate({ ...shown, mutedTypes: checked ? others : [...others, type] });
                }}
              />
            ))}
          </Stack>
          <Muted>
            This holds for every company that you work in. Invites and requests always reach you.
          </Muted>
        </Panel>
      )}
      <Panel title="By mail">
        {sendsMail ? (
          <Switch
            label={`Also send my notifications to ${member.email}`}
            checked={shown.byMail}
            onChange={(_, { checked }) => save.mutate({ ...shown, byMail: checked })}
          />
        ) : (
          'Notifications appear only in your inbox here, because this server sends you no mail.'
        )}
      </Panel>
    </>
  );
}
