import { Button, Checkbox, Text } from '@fluentui/react-components';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import type { CommandInput } from '../../shared/desktop-commands.ts';
import { isUnencrypted, serverAddress } from '../../shared/domain/server-address.ts';
import { command } from '../api/desktop.ts';
import { BusyButton } from './buttons.tsx';
import { TextField, useForm } from './form.tsx';
import { Muted, Row, Stack } from './layout.tsx';
import { FormDialog } from './overlays.tsx';
import { ErrorNotice, Notice } from './states.tsx';

const addressForm = z.object({ address: serverAddress });

function useChooseServer(
  onError?: (error: Error) => void,
): UseMutationResult<void, Error, CommandInput<'chooseServer'>> {
  return useMutation({
    mutationFn: (choice: CommandInput<'chooseServer'>) => command('chooseServer', choice),
    // Nothing that the page has read holds for another server.
    onSuccess: () => location.replace('/'),
    onError,
  });
}

/** The desktop's buttons for changing to a team server, and back. */
export function ServerChoice({ origin }: { origin: string | undefined }): ReactElement {
  const [isAsking, setAsking] = useState(false);
  const goLocal = useChooseServer();
  return (
    <Stack gap="s">
      <Row wrap>
        <Button onClick={() => setAsking(true)}>
          {origin ? 'Change server' : 'Use a team server'}
        </Button>
        {origin && (
          <BusyButton
            busy={goLocal.isPending}
            onClick={() => goLocal.mutate({ address: null, allowsUnencrypted: false })}
          >
            Use this computer
          </BusyButton>
        )}
      </Row>
      <ErrorNotice error={goLocal.error} />
      {isAsking && <AddressDialog onClose={() => setAsking(false)} />}
    </Stack>
  );
}

function AddressDialog({ onClose }: { onClose: () => void }): ReactElement {
  const form = useForm(addressForm, { address: '' });
  const [trusted, setTrusted] = useState<string>();
  const choose = useChooseServer(form.fail);
  const origin = serverAddress.safeParse(form.values.address).data;
  return (
    <FormDialog
      title="Use a team server"
      width={480}
      submitLabel="Test and connect"
      busy={choose.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(({ address }) =>
        choose.mutate({ address, allowsUnencrypted: trusted === address }),
      )}
    >
      <Stack gap="m">
        <Text>
          You log in to it next. An encrypted copy of what you may see is then kept on this
          computer, for when the server cannot be reached.
        </Text>
        <TextField
          label="Server address"
          placeholder="parapet.example.com"
          hint="Its name, or any link into it."
          {...form.field('address')}
        />
        {origin !== undefined && isUnencrypted(origin) && (
          <>
            <Notice intent="warning" title="This address is not encrypted.">
              Anyone on the network could read your password and your findings.
            </Notice>
            <Checkbox
              label="I trust this network"
              checked={trusted === origin}
              onChange={(_, { checked }) => setTrusted(checked === true ? origin : undefined)}
            />
          </>
        )}
        <Muted>Accounts connected on this computer stay, but are not scanned meanwhile.</Muted>
      </Stack>
    </FormDialog>
  );
}
