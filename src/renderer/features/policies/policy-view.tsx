import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { EditRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import {
  archivePolicy,
  deletePolicy,
  getPolicy,
  getPolicyPdf,
  listPolicies,
  remindOfPolicy,
  type PolicyDetail,
} from '../../../shared/contract/policies.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { BackLink } from '../../components/back-link.tsx';
import { Tag } from '../../components/badges.tsx';
import { SubscribedButton } from '../../components/buttons.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { DownloadButton } from '../../components/download-button.tsx';
import { date, dateTime } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Muted, Panel, Row, Stack } from '../../components/layout.tsx';
import { Meter } from '../../components/meter.tsx';
import { Pending } from '../../components/states.tsx';
import { useReminded } from '../../components/use-reminded.ts';
import { useUrlState } from '../../components/use-url-state.ts';
import { AssignDialog, PublishDialog, ReviewDialog } from './policy-dialogs.tsx';
import { PolicyTags } from './policy-tags.tsx';
import { PolicyText } from './policy-text.tsx';
import { POLICY_READS } from './reads.ts';
import { VersionDrawer } from './version-drawer.tsx';

const DIALOGS = { publish: PublishDialog, assign: AssignDialog, review: ReviewDialog };

const useStyles = makeStyles({
  columns: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 800px) 380px',
    alignItems: 'start',
    gap: tokens.spacingHorizontalM,
    '@media (max-width: 1100px)': { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
  document: { overflowWrap: 'anywhere' },
});

export function PolicyView({ id }: { id: string }): ReactElement {
  const query = useCompanyQuery(getPolicy, { id }, { staleTime: 0 });
  return (
    <Stack gap="s">
      <BackLink to="/policy-management">All policies</BackLink>
      {query.data ? (
        <Policy policy={query.data} />
      ) : (
        <Pending label="Loading the policy" queries={[query]} />
      )}
    </Stack>
  );
}

function Policy({ policy }: { policy: PolicyDetail }): ReactElement {
  const styles = useStyles();
  const { push, replace } = useUrlState();
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const [shownVersion, showVersion] = useState<number>();
  const { id, title, status, version, reviewAt } = policy;
  const isArchived = status === 'ARCHIVED';
  const Dialog = dialog && DIALOGS[dialog];
  return (
    <div className={styles.columns}>
      <Panel
        title={title}
        className={styles.document}
        aside={
          <Row wrap>
            <PolicyTags policy={policy} />
          </Row>
        }
      >
        <Row wrap>
          {!isArchived && policy.hasUnpublishedChanges && (
            <SubscribedButton appearance="primary" onClick={() => setDialog('publish')}>
              Publish
            </SubscribedButton>
          )}
          {!isArchived && (
            <Button icon={<EditRegular />} onClick={() => push({ edit: id })}>
              Edit
            </Button>
          )}
          {!policy.hasUnpublishedChanges && (
            <DownloadButton route={getPolicyPdf} input={{ id, version }}>
              PDF
            </DownloadButton>
          )}
        </Row>
        <PolicyText markdown={policy.body} />
      </Panel>
      <Stack gap="m">
        {!isArchived && <Readers policy={policy} onAssign={() => setDialog('assign')} />}
        {status === 'PUBLISHED' && reviewAt && (
          <Panel
            title="Review"
            aside={
              <Button size="small" onClick={() => setDialog('review')}>
                Mark as reviewed
              </Button>
            }
          >
            <span>
              Due by {date(reviewAt)}, and every {policy.reviewEveryMonths} months.
            </span>
          </Panel>
        )}
        <Panel
          title="Versions"
          aside={
            version === 0 ? (
              <ConfirmButton
                verb="Delete"
                subject={title}
                route={deletePolicy}
                input={{ id }}
                refreshes={[listPolicies]}
                onDone={() => replace({ policy: null })}
              >
                This draft was never published, and is deleted for good.
              </ConfirmButton>
            ) : (
              <ConfirmButton
                verb={isArchived ? 'Restore' : 'Archive'}
                subject={title}
                route={archivePolicy}
                input={{ id, isArchived: !isArchived }}
                refreshes={POLICY_READS}
              >
                {isArchived
                  ? 'Its readers see it again.'
                  : 'Its readers no longer see it. Its versions and acknowledgements are kept.'}
              </ConfirmButton>
            )
          }
        >
          <ItemList
            label="Versions"
            items={policy.versions}
            empty="Nothing is published yet."
            pageSize={5}
          >
            {({ version: number, publishedAt, publishedBy, note }) => (
              <Item
                key={number}
                title={`Version ${number}`}
                detail={[date(publishedAt), publishedBy, note].filter(Boolean).join(' · ')}
              >
                <Button
                  size="small"
                  aria-label={`View version ${number}`}
                  onClick={() => showVersion(number)}
                >
                  View
                </Button>
              </Item>
            )}
          </ItemList>
        </Panel>
      </Stack>
      {Dialog && <Dialog policy={policy} onClose={() => setDialog(undefined)} />}
      {shownVersion && (
        <VersionDrawer id={id} version={shownVersion} onClose={() => showVersion(undefined)} />
      )}
    </div>
  );
}

function Readers({
  policy,
  onAssign,
}: {
  policy: PolicyDetail;
  onAssign: () => void;
}): ReactElement {
  const { id, version, assigned, acknowledged, isForEveryone } = policy;
  const remind = useCompanyMutation(remindOfPolicy, useReminded());
  const isDone = (person: PolicyDetail['people'][number]): boolean =>
    person.acknowledged?.version === version;
  const readers = policy.people
    .filter(({ isAssigned }) => isAssigned)
    .toSorted((a, b) => Number(isDone(a)) - Number(isDone(b)));
  return (
    <Panel
      title="Readers"
      aside={
        <Button size="small" onClick={onAssign}>
          Assign
        </Button>
      }
    >
      {isForEveryone && <Muted>Everyone, including those who join later.</Muted>}
      {version > 0 && assigned > 0 && (
        <Row spread>
          <Meter part={acknowledged} whole={assigned} label="acknowledged" />
          {acknowledged < assigned && (
            <SubscribedButton
              size="small"
              busy={remind.isPending}
              onClick={() => remind.mutate({ id })}
            >
              Remind
            </SubscribedButton>
          )}
        </Row>
      )}
      <ItemList
        label="Readers"
        items={readers}
        empty="Nobody is asked to read this yet."
        pageSize={6}
      >
        {(person) => (
          <Item
            key={person.email}
            title={person.name}
            tags={
              version > 0 && (
                <Tag tone={isDone(person) ? 'success' : 'warning'}>
                  {isDone(person) ? 'Acknowledged' : 'Waiting'}
                </Tag>
              )
            }
            detail={
              person.acknowledged
                ? `Version ${person.acknowledged.version}, on ${dateTime(person.acknowledged.at)}`
                : person.email
            }
          />
        )}
      </ItemList>
    </Panel>
  );
}
