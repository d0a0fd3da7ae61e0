import { Button, Field } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { decideProvider, listAllCompanies, setPlan } from '../../../shared/contract/operator.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { counted } from '../../../shared/counted.ts';
import { isLapsed, SUBSCRIPTION_STATUSES } from '../../../shared/domain/plan.ts';
import { refreshSession } from '../../api/active-company.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { Tag } from '../../components/badges.tsx';
import { Choice } from '../../components/choice.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { inWords } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { matchesSearch } from '../../components/search.ts';
import { useUrlState } from '../../components/use-url-state.ts';

type Company = RouteOutput<typeof listAllCompanies>['companies'][number];

const APPLICATIONS = {
  pending: <Tag tone="warning">Applied as a provider</Tag>,
  approved: <Tag tone="brand">Service provider</Tag>,
  denied: <Tag tone="neutral">Denied as a provider</Tag>,
};

export function CompaniesPanel({
  companies,
  planIds,
}: {
  companies: readonly Company[];
  planIds: readonly string[];
}): ReactElement {
  const { params, replace } = useUrlState();
  const search = params.get('search') ?? '';
  const [edited, setEdited] = useState<Company>();
  const matching = companies.filter(({ name }) => matchesSearch(name, search));
  return (
    <Panel
      title="Companies"
      aside={
        <SearchField
          label="Search companies"
          value={search}
          onChange={(text) => replace({ search: text || null })}
        />
      }
    >
      <ItemList label="Companies" items={matching} empty="No company has that name.">
        {(company) => (
          <CompanyItem key={company.id} company={company} onEdit={() => setEdited(company)} />
        )}
      </ItemList>
      {edited && (
        <PlanDialog company={edited} planIds={planIds} onClose={() => setEdited(undefined)} />
      )}
    </Panel>
  );
}

function CompanyItem({ company, onEdit }: { company: Company; onEdit: () => void }): ReactElement {
  const { id, name, providerApplication: application, status } = company;
  const note =
    application === 'pending' && company.applicationNote && `“${company.applicationNote}”`;
  const decision = {
    subject: name,
    route: decideProvider,
    refreshes: [listAllCompanies],
    onDone: () => void refreshSession(),
  };
  return (
    <Item
      title={name}
      tags={
        <>
          {application && APPLICATIONS[application]}
          {isLapsed(status) && <Tag tone="danger">{inWords(status)}</Tag>}
        </>
      }
      detail={[`Plan ${company.planId}`, counted(company.members, 'member'), note]
        .filter(Boolean)
        .join(' · ')}
    >
      {application && application !== 'approved' && (
        <ConfirmButton verb="Approve" input={{ id, isApproved: true }} {...decision}>
          It can then create clients, and invite other companies to become clients.
        </ConfirmButton>
      )}
      {application && application !== 'denied' && (
        <ConfirmButton verb="Deny" input={{ id, isApproved: false }} {...decision}>
          It cannot act as a service provider, or enter any client that it has, until you approve
          it.
        </ConfirmButton>
      )}
      <Button size="small" aria-label={`Change plan of ${name}`} onClick={onEdit}>
        Change plan
      </Button>
    </Item>
  );
}

function PlanDialog({
  company,
  planIds,
  onClose,
}: {
  company: Company;
  planIds: readonly string[];
  onClose: () => void;
}): ReactElement {
  const [planId, setPlanId] = useState(company.planId);
  const [status, setStatus] = useState(company.status);
  const save = useCompanyMutation(setPlan, {
    refreshes: [listAllCompanies],
    onSuccess: () => {
      onClose();
      void refreshSession();
    },
  });
  return (
    <FormDialog
      title={`The plan of ${company.name}`}
      width={472}
      submitLabel="Save"
      busy={save.isPending}
      error={save.error}
      onClose={onClose}
      onSubmit={() => save.mutate({ id: company.id, planId, status })}
    >
      <Field label="Plan">
        <Choice value={planId} options={planIds} label={String} onChange={setPlanId} />
      </Field>
      <Field
        label="Subscription"
        hint={
          isLapsed(status) ? 'It keeps its data, but cannot scan, connect or invite.' : undefined
        }
      >
        <Choice
          value={status}
          options={SUBSCRIPTION_STATUSES}
          label={inWords}
          onChange={setStatus}
        />
      </Field>
    </FormDialog>
  );
}
