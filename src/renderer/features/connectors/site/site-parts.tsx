import { Checkbox, Link } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import type { IntegrationAccount } from '../../../../shared/contract/integrations.ts';
import { addTarget, getTargetProof } from '../../../../shared/contract/sweeper.ts';
import { parseTarget } from '../../../../shared/domain/web-target.ts';
import { useCompanyMutation, useCompanyQuery } from '../../../api/company-data.ts';
import { useSession } from '../../../api/session.ts';
import { Disclosure } from '../../../components/disclosure.tsx';
import { TextField, useForm } from '../../../components/form.tsx';
import { Fact, Section, Stack } from '../../../components/layout.tsx';
import { connectDialog } from '../../../components/overlay-params.ts';
import { FormDialog } from '../../../components/overlays.tsx';
import { SecretText } from '../../../components/secret-text.tsx';
import { useUrlState } from '../../../components/use-url-state.ts';
import { connectOptions } from '../connect-options.ts';
import type { ConnectProps } from '../connect-props.ts';
import { typedList } from '../list-setting.tsx';

const siteForm = z.object({
  target: addTarget.input.shape.target.superRefine((typed, context) => {
    const parsed = parseTarget(typed);
    if ('problem' in parsed) context.addIssue(parsed.problem);
  }),
  ports: typedList
    .transform((ports) => (ports.length > 0 ? ports.map(Number) : undefined))
    .pipe(addTarget.input.shape.ports),
});

export function AddSiteDialog({
  account,
  onConnected,
  onQuotaExceeded,
  onClose,
}: ConnectProps): ReactElement {
  const { company, member } = useSession();
  const { params } = useUrlState();
  const form = useForm(siteForm, {
    target: account?.site?.url ?? params.get('site') ?? '',
    ports: account?.site?.ports?.join(', ') ?? '',
  });
  const [isOwned, setOwned] = useState(account !== undefined || params.has('site'));
  const [allowsPrivate, setAllowsPrivate] = useState(account?.site?.allowsPrivate ?? false);
  const parsed = parseTarget(form.values.target);
  const url = 'url' in parsed ? parsed.url : '';
  const proof = useCompanyQuery(getTargetProof, { target: url }, { enabled: url !== '' }).data
    ?.proof;
  const add = useCompanyMutation(
    addTarget,
    connectOptions({ onConnected, onQuotaExceeded }, form.fail),
  );
  return (
    <FormDialog
      title={account ? `Change ${account.name}` : 'Add a website'}
      width={560}
      submitLabel={account ? 'Save and scan' : 'Add and scan'}
      busy={add.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit((values) =>
        isOwned
          ? add.mutate({ ...values, isOwned, allowsPrivate })
          : form.fail(new Error('Confirm that the company owns this site.')),
      )}
    >
      <div>
        Sweeper reads the site&apos;s certificate, headers and a few well-known files, and tries a
        few ports. It sends no attacks, and names itself in the site&apos;s logs.
      </div>
      <TextField label="Website" placeholder="www.example.com" {...form.field('target')} />
      <Checkbox
        label={`${company.name} owns this site, or has its owner’s permission to scan it`}
        checked={isOwned}
        onChange={(_, { checked }) => setOwned(checked === true)}
      />
      {proof && (
        <Section title="This server also asks for proof">
          Publish this text, then add the site.
          <SecretText label="the proof" text={proof.token} />
          Either as a TXT record at
          <SecretText label="the record’s name" text={proof.recordName} />
          or as the file
          <SecretText label="the file’s address" text={proof.fileUrl} />
        </Section>
      )}
      <Disclosure title="Ports and private networks">
        <Stack gap="m">
          <TextField
            label="Ports to try (optional)"
            hint="Instead of the usual database and remote-access ports."
            {...form.field('ports')}
          />
          <Checkbox
            label={
              member.isOperator
                ? 'Allow a private address, such as an intranet’s'
                : 'Only this server’s operator can allow private addresses'
            }
            disabled={!member.isOperator}
            checked={allowsPrivate}
            onChange={(_, { checked }) => setAllowsPrivate(checked === true)}
          />
        </Stack>
      </Disclosure>
    </FormDialog>
  );
}

export function SiteDetails({
  account: { id, site },
}: {
  account: IntegrationAccount;
}): ReactElement {
  const { push } = useUrlState();
  if (!site) return <Fact label="Access">Bundled sample facts</Fact>;
  if (site.isFromAws)
    return <Fact label="Found">In an AWS account, and scanned after each scan of it</Fact>;
  return (
    <Fact label="Address">
      {site.url}
      {site.allowsPrivate && ', which may be private'}{' '}
      <Link inline aria-label="Change address" onClick={() => push(connectDialog('SWEEPER', id))}>
        Change
      </Link>
    </Fact>
  );
}
