import type { ReactElement } from 'react';
import { getCompany } from '../../shared/contract/company.ts';
import { applyAsProvider } from '../../shared/contract/providers.ts';
import { refreshSession } from '../api/active-company.ts';
import { useCompanyMutation } from '../api/company-data.ts';
import { useSession } from '../api/session.ts';
import { Tag } from './badges.tsx';
import { SubscribedButton } from './buttons.tsx';
import { TextAreaField, useForm } from './form.tsx';
import { Muted, Panel, Row } from './layout.tsx';
import { AppLink } from './links.tsx';
import { ErrorNotice, Notice } from './states.tsx';
import { useNotify } from './use-notify.tsx';

export function ProviderApplication(): ReactElement {
  const { company, seesSecurity } = useSession();
  const status = company.providerApplication;
  return (
    <Panel
      title="Manage other companies"
      aside={status === 'approved' && <Tag tone="success">Approved</Tag>}
    >
      <div>
        A service provider sees all its clients in one portfolio, and its admins work inside each of
        them as admins. A client can end that at any time.
      </div>
      {status === 'pending' && (
        <Notice intent="info" title="Your application is waiting for this server's operator.">
          You will be notified of the decision.
        </Notice>
      )}
      {status === 'denied' && (
        <Notice intent="warning" title="This server's operator denied the application.">
          You can apply again, with a note.
        </Notice>
      )}
      {!seesSecurity && <Muted>The Training plan does not include this.</Muted>}
      {seesSecurity && status === 'approved' && (
        <Row>
          <AppLink to="/companies">Open the portfolio</AppLink>
        </Row>
      )}
      {seesSecurity && (status === null || status === 'denied') && <ApplicationForm />}
    </Panel>
  );
}

function ApplicationForm(): ReactElement {
  const { member, company } = useSession();
  const { notify } = useNotify();
  const form = useForm(applyAsProvider.input, { note: '' });
  const apply = useCompanyMutation(applyAsProvider, {
    refreshes: [getCompany],
    onSuccess: ({ status }) => {
      if (status === 'approved') notify('success', `${company.name} is now a service provider.`);
      void refreshSession();
    },
    onError: form.fail,
  });
  return (
    <>
      {!member.isOperator && (
        <TextAreaField label="Note for this server's operator (optional)" {...form.field('note')} />
      )}
      <ErrorNotice error={form.error} />
      <Row>
        <SubscribedButton
          appearance="primary"
          busy={apply.isPending}
          onClick={form.submit(apply.mutate)}
        >
          Apply as a service provider
        </SubscribedButton>
      </Row>
    </>
  );
}
