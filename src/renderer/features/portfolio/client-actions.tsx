import {
  Button,
  Checkbox,
  Field,
  Menu,
  MenuDivider,
  MenuItem,
  MenuList,
  MenuPopover,
  MenuTrigger,
} from '@fluentui/react-components';
import {
  AlertOffRegular,
  AlertRegular,
  ArrowSyncRegular,
  DeleteRegular,
  MoreHorizontalRegular,
  PersonRegular,
} from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { listMembers } from '../../../shared/contract/members.ts';
import { listClients, updateClient, type Client } from '../../../shared/contract/portfolio.ts';
import { endManagement } from '../../../shared/contract/providers.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { queryClient } from '../../api/query-client.ts';
import { useSession } from '../../api/session.ts';
import { CheckGroup } from '../../components/check-group.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { Notice, Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { useScanClients } from './scan-all.tsx';

export type ClientDialog = 'assign' | 'remove';

interface DialogProps {
  client: Client;
  onClose: () => void;
}

interface MenuProps {
  client: Client;
  onOpen: (dialog: ClientDialog) => void;
}

export function ClientMenu(props: MenuProps): ReactElement {
  return (
    <Menu positioning="below-end">
      <MenuTrigger disableButtonEnhancement>
        <Button
          appearance="subtle"
          aria-label={`Actions for ${props.client.name}`}
          icon={<MoreHorizontalRegular />}
        />
      </MenuTrigger>
      <MenuPopover>
        <ClientMenuItems {...props} />
      </MenuPopover>
    </Menu>
  );
}

function ClientMenuItems({ client, onOpen }: MenuProps): ReactElement {
  const { isSample, plan } = useSession().company;
  const { notify, notifyError } = useNotify();
  const { id, name, isMuted, posture } = client;
  const scan = useScanClients();
  const mute = useCompanyMutation(updateClient, {
    refreshes: [listClients],
    onSuccess: () =>
      notify('success', `You will ${isMuted ? 'again' : 'no longer'} be notified about ${name}.`),
    onError: notifyError,
  });
  return (
    <MenuList>
      <MenuItem
        icon={<ArrowSyncRegular />}
        disabled={plan.isLapsed || !posture?.connections}
        onClick={() => scan.mutate({ clientIds: [id] })}
      >
        Scan now
      </MenuItem>
      <MenuItem icon={<PersonRegular />} onClick={() => onOpen('assign')}>
        Assign analysts
      </MenuItem>
      <MenuItem
        icon={isMuted ? <AlertRegular /> : <AlertOffRegular />}
        onClick={() => mute.mutate({ clientId: id, isMuted: !isMuted })}
      >
        {isMuted ? 'Unmute' : 'Mute'}
      </MenuItem>
      {!isSample && (
        <>
          <MenuDivider />
          <MenuItem icon={<DeleteRegular />} onClick={() => onOpen('remove')}>
            Remove client
          </MenuItem>
        </>
      )}
    </MenuList>
  );
}

export function AssignDialog({ client, onClose }: DialogProps): ReactElement {
  const query = useCompanyQuery(listMembers, {});
  const [chosen, setChosen] = useState(client.analystIds);
  const assign = useCompanyMutation(updateClient, { refreshes: [listClients], onSuccess: onClose });
  const admins = query.data?.members.filter(({ role }) => role === 'ADMIN');
  // Someone who is no longer an admin has no box to clear.
  const analystIds = chosen.filter((id) => admins?.some(({ userId }) => userId === id) ?? true);
  return (
    <FormDialog
      title={`Analysts of ${client.name}`}
      width={472}
      submitLabel="Save"
      busy={assign.isPending}
      error={assign.error}
      onClose={onClose}
      onSubmit={() => assign.mutate({ clientId: client.id, analystIds })}
    >
      <div>
        Only they are notified about this client; with none, every admin is. All your admins can
        still enter it.
      </div>
      {admins ? (
        <CheckGroup
          label="Analysts"
          options={admins.map(({ userId, first_name, last_name, email }) => ({
            value: userId,
            label: `${first_name} ${last_name}${email && ` (${email})`}`,
          }))}
          chosen={chosen}
          onChange={setChosen}
        />
      ) : (
        <Pending label="Loading your admins" queries={[query]} />
      )}
    </FormDialog>
  );
}

export function RemoveDialog({ client, onClose }: DialogProps): ReactElement {
  const { notify } = useNotify();
  const [isSure, setSure] = useState<boolean>();
  const { id, name, inviteId, hasMembers } = client;
  const remove = useCompanyMutation(endManagement, {
    refreshes: [listClients],
    onSuccess: () => {
      queryClient.removeQueries({ queryKey: [id] });
      notify('success', hasMembers ? `${name} is no longer your client.` : `${name} was deleted.`);
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Remove ${name}?`}
      width={520}
      submitLabel={hasMembers ? 'Remove' : 'Delete client'}
      busy={remove.isPending}
      error={remove.error}
      onClose={onClose}
      onSubmit={() =>
        hasMembers || isSure
          ? remove.mutate({ inviteId, deleteCompany: !hasMembers })
          : setSure(false)
      }
    >
      {hasMembers ? (
        <div>
          All your admins lose access at once. The company and its data stay with its own admins,
          whom you can invite again.
        </div>
      ) : (
        <>
          <Notice intent="warning" title="This deletes the company and all its data, for good.">
            It has no members of its own, so nobody could reach its accounts, findings and history
            again. To hand it over instead, open it and invite its admin under Management.
          </Notice>
          <Field validationMessage={isSure === false ? 'Tick this to go on.' : undefined}>
            <Checkbox
              label={`Delete ${name} and its data`}
              checked={isSure === true}
              onChange={(_, { checked }) => setSure(checked === true || undefined)}
            />
          </Field>
        </>
      )}
    </FormDialog>
  );
}
