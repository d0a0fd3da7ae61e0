import { Checkbox, makeStyles } from '@fluentui/react-components';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { addMailDomain } from '../../../shared/contract/domains.ts';
import { addTarget } from '../../../shared/contract/sweeper.ts';
import { ACCOUNT_READS } from '../../api/accounts.ts';
import { call, hasCode } from '../../api/call.ts';
import { refresh } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { SubscribedButton } from '../buttons.tsx';
import { TextField, useForm } from '../form.tsx';
import { PHONE, Row, Stack } from '../layout.tsx';
import { connectDialog } from '../overlay-params.ts';
import { PlainForm } from '../plain-form.tsx';
import { ErrorNotice } from '../states.tsx';
import { useNotify } from '../use-notify.tsx';
import { useUrlState } from '../use-url-state.ts';

const domainForm = addMailDomain.input.pick({ domain: true });

const useStyles = makeStyles({
  row: {
    alignItems: 'start',
    '> div': { flex: '1 1 200px' },
    '> button': { marginTop: '26px' },
    [PHONE]: { '> div': { flexBasis: '100%' }, '> button': { marginTop: 0 } },
  },
});

/** A first result with no credentials: the domain's mail records and, if it is theirs, its website. */
export function CheckDomain({ onStarted }: { onStarted?: () => void }): ReactElement {
  const styles = useStyles();
  const { company } = useSession();
  const { push } = useUrlState();
  const { notify } = useNotify();
  const form = useForm(domainForm, { domain: '' });
  const [isOwned, setOwned] = useState(false);
  const options = { companyId: company.id };

  async function start(typed: string): Promise<void> {
    // Mail goes to example.com although the site is www.example.com.
    const domain = typed.replace(/^(\w+:\/\/)?www\.(?=[^./]+\.)/i, '$1');
    const { accountId: name } = await call(addMailDomain, { domain }, options);
    // One often only redirects to the other, and Sweeper never leaves a target's host.
    const sites = [`www.${name}`, name];
    const refusals = await Promise.all(
      sites.map((target) =>
        call(addTarget, { target, isOwned: true, onlyIfFound: true }, options).then(
          () => null,
          (error: Error) => error,
        ),
      ),
    );
    const unproven = sites.find((_, index) => hasCode(refusals[index], 'PROOF_REQUIRED'));
    if (unproven) push({ ...connectDialog('SWEEPER'), site: unproven });
    else if (!refusals.includes(null))
      notify('info', 'No website was added.', refusals.at(-1)?.message);
    await refresh(company.id, ACCOUNT_READS);
  }

  const check = useMutation({
    mutationFn: start,
    onSuccess: () => onStarted?.(),
    onError: form.fail,
  });
  const submit = form.submit(({ domain }) =>
    isOwned
      ? check.mutate(domain)
      : form.fail(new Error('Confirm that the company owns this domain.')),
  );
  return (
    <PlainForm onSubmit={submit}>
      <Stack gap="xs">
        <Row wrap className={styles.row}>
          <TextField label="Your domain" placeholder="example.com" {...form.field('domain')} />
          <SubscribedButton type="submit" appearance="primary" busy={check.isPending}>
            Check my domain
          </SubscribedButton>
        </Row>
        <Checkbox
          label={`${company.name} owns it. Check its mail records and its website.`}
          checked={isOwned}
          onChange={(_, { checked }) => setOwned(checked === true)}
        />
        <ErrorNotice error={form.error} />
      </Stack>
    </PlainForm>
  );
}
