import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import { requiredText } from '../../../shared/contract/fields.ts';
import {
  claimTrustReport,
  listSharedReports,
  requestTrustReport,
} from '../../../shared/contract/trust.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { Tag } from '../../components/badges.tsx';
import { SubscribedButton } from '../../components/buttons.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { dateTime } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel, Row } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { Pending } from '../../components/states.tsx';
import { CompanyLogo } from '../../components/stored-image.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { gradeInWords } from './report-heading.tsx';
import { LIVE, reportDrawer } from './use-report.ts';

const linkForm = z.object({
  token: requiredText('Share link is required!', 2000).transform((link) =>
    link.replace(/^.*[?&]share=/, ''),
  ),
});

export function SharedPanel(): ReactElement {
  const { isSample } = useSession().company;
  const { push } = useUrlState();
  const shared = useCompanyQuery(listSharedReports, {}, LIVE);
  const [isAsking, setAsking] = useState(false);
  return (
    <Panel
      title="Shared with you"
      aside={
        !isSample && (
          <Row wrap>
            <Button appearance="subtle" onClick={() => push({ share: '' })}>
              I have a link
            </Button>
            <SubscribedButton onClick={() => setAsking(true)}>Request access</SubscribedButton>
          </Row>
        )
      }
    >
      {shared.data ? (
        <ItemList
          label="Shared with you"
          items={[...shared.data.data, ...shared.data.requests]}
          pageSize={10}
          empty="No other company has shared its report with you. You can ask a supplier for theirs."
        >
          {(each) =>
            'companyId' in each ? (
              <Item
                key={each.companyId}
                media={<CompanyLogo name={each.companyName} logo={each.companyLogo} size={32} />}
                title={each.companyName}
                tags={each.grade.isStale && <Tag tone="warning">Stale</Tag>}
                detail={`${gradeInWords(each)}${each.measuredAt ? ` · Measured ${dateTime(each.measuredAt)}` : ''}`}
              >
                <Button
                  size="small"
                  aria-label={`Open the report of ${each.companyName}`}
                  onClick={() => push(reportDrawer(each.companyId))}
                >
                  Open
                </Button>
              </Item>
            ) : (
              <Item
                key={each.email}
                title={each.email}
                tags={<Tag tone="neutral">{each.isRejected ? 'Rejected' : 'Waiting'}</Tag>}
                detail={`You asked ${dateTime(each.requestedAt)}`}
              />
            )
          }
        </ItemList>
      ) : (
        <Pending label="Loading shared reports" queries={[shared]} />
      )}
      {isAsking && <RequestDialog onClose={() => setAsking(false)} />}
    </Panel>
  );
}

function RequestDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { notify } = useNotify();
  const form = useForm(requestTrustReport.input, { email: '' });
  const request = useCompanyMutation(requestTrustReport, {
    refreshes: [listSharedReports],
    onSuccess: () => {
      notify('success', 'Your request was sent.');
      onClose();
    },
    onError: form.fail,
  });
  return (
    <FormDialog
      title="Request access"
      width={520}
      submitLabel="Send request"
      busy={request.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit(request.mutate)}
    >
      <TextField
        label="Email"
        type="email"
        hint="An admin of the company whose report you want. They see your name, email and company."
        {...form.field('email')}
      />
    </FormDialog>
  );
}

/** Opens by the link itself, or for pasting one where there is no address bar. */
export function ClaimDialog({ token }: { token: string }): ReactElement {
  const { company } = useSession();
  const { replace } = useUrlState();
  const form = useForm(linkForm, { token });
  const claim = useCompanyMutation(claimTrustReport, {
    refreshes: [listSharedReports],
    onSuccess: ({ reportId }) => replace({ share: null, ...reportDrawer(reportId) }),
    onError: form.fail,
  });
  return (
    <FormDialog
      title="Open a shared report"
      width={520}
      submitLabel="Open"
      busy={claim.isPending}
      error={form.error}
      onClose={() => replace({ share: null })}
      onSubmit={form.submit(claim.mutate)}
    >
      <div>
        You keep the report for as long as it is shared and you are an admin of {company.name}.
      </div>
      {token === '' && <TextField label="Share link" {...form.field('token')} />}
    </FormDialog>
  );
}
