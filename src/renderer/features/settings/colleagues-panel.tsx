import type { ReactElement } from 'react';
import { z } from 'zod';
import {
  colleaguePort,
  getColleagueAccess,
  setColleagueAccess,
  type ColleagueAccess,
} from '../../../shared/contract/colleagues.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { useServerInfo } from '../../api/server-info.ts';
import { Tag } from '../../components/badges.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { Muted, Panel } from '../../components/layout.tsx';
import { SecretText } from '../../components/secret-text.tsx';
import { Notice, Pending } from '../../components/states.tsx';
import { PanelForm } from './panel-form.tsx';

const portForm = z.object({ port: z.string().transform(Number).pipe(colleaguePort) });

export function ColleaguesPanel(): ReactElement | null {
  const access = useCompanyQuery(getColleagueAccess, {}, { staleTime: 0 });
  if (!access.data) return <Pending label="Loading" queries={[access]} />;
  return access.data.isAvailable ? <AccessForm {...access.data} /> : null;
}

function AccessForm({ isOn, port, url, fingerprint, problem }: ColleagueAccess): ReactElement {
  const { refetch } = useServerInfo();
  const form = useForm(portForm, { port: String(port) });
  const save = useCompanyMutation(setColleagueAccess, {
    refreshes: [getColleagueAccess],
    onSuccess: () => void refetch(),
    onError: form.fail,
  });
  return (
    <Panel
      title="Let colleagues reach this computer"
      aside={<Tag tone={url ? 'success' : 'neutral'}>{url ? 'On' : 'Off'}</Tag>}
    >
      While Parapet runs, people on your network can accept an invite, take their training and read
      policies in a browser, over HTTPS. Findings, connections and settings stay on this computer.
      {problem !== null && (
        <Notice intent="warning" title={problem}>
          Turn it off, then on again with another port.
        </Notice>
      )}
      {url !== null && (
        <>
          <SecretText label="address" text={url} />
          <Muted>
            The certificate is this computer's own, so browsers warn once. Colleagues should go on
            only if its SHA-256 fingerprint is:
          </Muted>
          <SecretText label="fingerprint" text={fingerprint ?? ''} />
        </>
      )}
      <PanelForm
        submitLabel={isOn ? 'Turn off' : 'Turn on'}
        busy={save.isPending}
        error={form.error}
        onSubmit={form.submit((chosen) => save.mutate({ isOn: !isOn, ...chosen }))}
      >
        {!isOn && (
          <TextField
            label="Port"
            hint="Your firewall may ask whether to allow it."
            {...form.field('port')}
          />
        )}
      </PanelForm>
    </Panel>
  );
}
