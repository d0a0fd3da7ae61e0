import type { ReactElement } from 'react';
import { z } from 'zod';
import { companyName } from '../../../shared/contract/auth.ts';
import { updateCompany } from '../../../shared/contract/company.ts';
import { setCompanyLogo } from '../../../shared/contract/images.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { TextField, useForm } from '../../components/form.tsx';
import { inWords, number } from '../../components/format.ts';
import { Fact, Facts, Panel } from '../../components/layout.tsx';
import { ExternalLink } from '../../components/links.tsx';
import { CompanyLogo } from '../../components/stored-image.tsx';
import { ImageUpload } from './image-upload.tsx';
import { PanelForm } from './panel-form.tsx';
import { useSaved } from './use-saved.ts';

const companyForm = z.object({
  companyName,
  employees: z
    .string()
    .trim()
    .regex(/^(\d{0,7}|\d{1,3}([,. ]\d{3}))$/, 'Enter a whole number.')
    .transform((text) => (text === '' ? null : Number(text.replace(/\D/g, '')))),
});

export function CompanyTab(): ReactElement {
  const { name, logo, numberOfEmployees, plan } = useSession().company;
  const form = useForm(companyForm, {
    companyName: name,
    employees: String(numberOfEmployees ?? ''),
  });
  const save = useCompanyMutation(updateCompany, {
    onSuccess: useSaved()('The company is saved.'),
    onError: form.fail,
  });
  return (
    <>
      <Panel title="Company">
        <ImageUpload noun="logo" route={setCompanyLogo} hasImage={logo !== null}>
          <CompanyLogo name={name} logo={logo} size={56} />
        </ImageUpload>
        <PanelForm
          busy={save.isPending}
          error={form.error}
          onSubmit={form.submit((values) =>
            save.mutate({ name: values.companyName, numberOfEmployees: values.employees }),
          )}
        >
          <TextField label="Company Name" {...form.field('companyName')} />
          <TextField label="Number of employees (optional)" {...form.field('employees')} />
        </PanelForm>
      </Panel>
      <Panel
        title="Plan"
        aside={plan.manageUrl && <ExternalLink href={plan.manageUrl}>Manage plan</ExternalLink>}
      >
        <Facts>
          <Fact label="Plan">{inWords(plan.type)}</Fact>
          <Fact label="Subscription">{inWords(plan.status)}</Fact>
          <Fact label="Accounts">Up to {number(plan.quotas.connections)} for each platform</Fact>
          <Fact label="Members">Up to {number(plan.quotas.members)}</Fact>
          <Fact label="Clients">Up to {number(plan.quotas.clients)}</Fact>
        </Facts>
      </Panel>
    </>
  );
}
