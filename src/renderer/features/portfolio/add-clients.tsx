import {
  Button,
  makeStyles,
  Menu,
  MenuButton,
  MenuGroupHeader,
  MenuItem,
  MenuList,
  MenuPopover,
  MenuTrigger,
} from '@fluentui/react-components';
import { AddRegular, ArrowUploadRegular, MailRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { z } from 'zod';
import { listClients } from '../../../shared/contract/portfolio.ts';
import {
  createClient,
  inviteClient,
  listProviderInvites,
} from '../../../shared/contract/providers.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { SubscribedButton } from '../../components/buttons.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { InviteOutcome, UnsharedNotice } from '../../components/invite-notes.tsx';
import { Row } from '../../components/layout.tsx';
import { FormDialog, Modal } from '../../components/overlays.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { ImportDialog } from './import-dialog.tsx';
import { useInviteReport } from './invite-list.tsx';

const WAYS = [
  { way: 'create', label: 'Create a client', icon: AddRegular, Dialog: CreateDialog },
  { way: 'import', label: 'Import from CSV', icon: ArrowUploadRegular, Dialog: ImportDialog },
  { way: 'invite', label: 'Invite a company', icon: MailRegular, Dialog: InviteDialog },
] as const;

export type WayToAdd = (typeof WAYS)[number]['way'];

interface ChoiceProps {
  onChoose: (way: WayToAdd) => void;
}

const newClient = createClient.input.extend({
  adminEmail: z
    .string()
    .transform((text) => text.trim() || undefined)
    .pipe(createClient.input.shape.adminEmail),
});

const useStyles = makeStyles({ centred: { justifyContent: 'center' } });

export function AddClientMenu({ onChoose }: ChoiceProps): ReactElement {
  const { isSample, plan } = useSession().company;
  const isOff = isSample || plan.isLapsed;
  return (
    <Menu positioning="below-end">
      <MenuTrigger disableButtonEnhancement>
        <MenuButton appearance="primary">Add clients</MenuButton>
      </MenuTrigger>
      <MenuPopover>
        <MenuList>
          {isOff && (
            <MenuGroupHeader>
              {isSample ? 'Only in a company of your own' : 'Off until the subscription is renewed'}
            </MenuGroupHeader>
          )}
          {WAYS.map(({ way, label, icon: Icon }) => (
            <MenuItem key={way} icon={<Icon />} disabled={isOff} onClick={() => onChoose(way)}>
              {label}
            </MenuItem>
          ))}
        </MenuList>
      </MenuPopover>
    </Menu>
  );
}

export function AddClientButtons({ onChoose }: ChoiceProps): ReactElement {
  return (
    <Row wrap className={useStyles().centred}>
      {WAYS.map(({ way, label, icon: Icon }) => (
        <SubscribedButton key={way} icon={<Icon />} onClick={() => onChoose(way)}>
          {label}
        </SubscribedButton>
      ))}
    </Row>
  );
}

export function AddClientDialog({
  way,
  onClose,
}: {
  way: WayToAdd;
  onClose: () => void;
}): ReactElement | undefined {
  const Dialog = WAYS.find((each) => each.way === way)?.Dialog;
  return Dialog && <Dialog onClose={onClose} />;
}

function CreateDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { switchCompany } = useSession();
  const form = useForm(newClient, { name: '', adminEmail: '' });
  const create = useCompanyMutation(createClient, { refreshes: [listClients], onError: form.fail });
  if (create.data) {
    const { companyId, adminInvite } = create.data;
    const { name, adminEmail = '' } = create.variables;
    return (
      <Modal
        title={`${name} is now your client`}
        width={520}
        onClose={onClose}
        actions={
          <>
            <Button onClick={onClose}>Done</Button>
            <Button
              appearance="primary"
              onClick={() => switchCompany(companyId, '/dashboard?connectors=open')}
            >
              Connect an account
            </Button>
          </>
        }
      >
        <div>It is not graded until one of its accounts is connected and scanned.</div>
        {adminInvite && <InviteOutcome email={adminEmail} invite={adminInvite} />}
      </Modal>
    );
  }
  return (
    <FormDialog
      title="Create a client"
      width={520}
      submitLabel="Create"
      busy={create.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(create.mutate)}
    >
      <TextField label="Company Name" {...form.field('name')} />
      <TextField
        label="Admin email (optional)"
        type="email"
        hint="They are invited as the company's own admin. Without one, you alone manage it."
        {...form.field('adminEmail')}
      />
      {form.values.adminEmail !== '' && <UnsharedNotice invitee="ADMIN" />}
    </FormDialog>
  );
}

function InviteDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { push } = useUrlState();
  const report = useInviteReport();
  const form = useForm(inviteClient.input, { email: '' });
  const invite = useCompanyMutation(inviteClient, {
    refreshes: [listProviderInvites],
    onSuccess: ({ mail }) => {
      report(form.values.email.trim(), mail);
      onClose();
      push({ view: 'invites', page: null });
    },
    onError: form.fail,
  });
  return (
    <FormDialog
      title="Invite a company"
      width={520}
      submitLabel="Invite"
      busy={invite.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(invite.mutate)}
    >
      <UnsharedNotice invitee="ADMIN" />
      <TextField
        label="Email of its admin"
        type="email"
        hint="They have 14 days to accept, and can sign up meanwhile."
        {...form.field('email')}
      />
    </FormDialog>
  );
}
