import {
  Button,
  Checkbox,
  makeStyles,
  Popover,
  PopoverSurface,
  PopoverTrigger,
  Text,
  tokens,
} from '@fluentui/react-components';
import { InfoRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { Finding, FindingTab } from '../../../shared/contract/findings.ts';
import type { Opportunity } from '../../../shared/contract/opportunities.ts';
import { Tag } from '../../components/badges.tsx';
import { dateTime, shortDateTime } from '../../components/format.ts';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { AssigneeTag, OverdueTag } from '../../components/opportunities/work-tags.tsx';
import { assetDrawer } from '../../components/overlay-params.ts';
import { useUrlState } from '../../components/use-url-state.ts';
import { Evidence } from './evidence.tsx';
import { VerifyButton } from './verify-button.tsx';

const useStyles = makeStyles({
  row: {
    display: 'flex',
    alignItems: 'flex-start',
    padding: `${tokens.spacingVerticalS} ${tokens.spacingHorizontalM}`,
    overflowWrap: 'anywhere',
  },
  toggle: {
    margin: `calc(-1 * ${tokens.spacingVerticalXS}) 0 0 calc(-1 * ${tokens.spacingHorizontalS})`,
  },
  body: { alignItems: 'flex-start' },
  text: { flex: '1 1 260px' },
  line: { minHeight: '24px' },
  detail: { fontSize: tokens.fontSizeBase200, whiteSpace: 'nowrap' },
  reason: {
    maxWidth: '340px',
    maxHeight: '320px',
    overflowY: 'auto',
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
});

export function FindingRow({
  opportunity,
  finding,
  tab,
  isSelected,
  onSelect,
}: {
  opportunity: Opportunity;
  finding: Finding;
  tab: FindingTab;
  /** Null in a tab with no bulk action. */
  isSelected: boolean | null;
  onSelect: (isSelected: boolean) => void;
}): ReactElement {
  const styles = useStyles();
  const { searchWith } = useUrlState();
  const { name, gap } = finding;
  return (
    <li className={styles.row}>
      {isSelected !== null && (
        <Checkbox
          className={styles.toggle}
          aria-label={`Select ${name}`}
          checked={isSelected}
          onChange={(_, { checked }) => onSelect(checked === true)}
        />
      )}
      <Row wrap grow className={styles.body}>
        <Stack gap="xs" className={styles.text}>
          <Row wrap className={styles.line}>
            <Text weight="semibold">{name}</Text>
            {finding.region && finding.region !== name && <Muted>{finding.region}</Muted>}
            {gap && tab !== 'notChecked' && <Tag tone="warning">Not rechecked</Tag>}
            {tab === 'compliant' && finding.fixed_at && (
              <Tag tone="success">Fixed: {shortDateTime(finding.fixed_at)}</Tag>
            )}
            <OverdueTag dueAt={finding.due_at} />
            <AssigneeTag names={finding.assignee ? [finding.assignee.name] : []} />
          </Row>
          <Evidence evidence={finding.evidence} gap={gap} />
          {finding.due_at && <Muted>Due {dateTime(finding.due_at)}</Muted>}
          {tab === 'exemptions' && <Exemption finding={finding} />}
        </Stack>
        <Row gap="m" className={styles.line}>
          <AppLink
            to={{ search: searchWith(assetDrawer(finding.asset_id)) }}
            className={styles.detail}
          >
            View Detail
          </AppLink>
          {tab === 'nonCompliant' && (
            <VerifyButton
              size="small"
              opportunity={opportunity}
              externalId={finding.asset_external_id}
            />
          )}
        </Row>
      </Row>
    </li>
  );
}

function Exemption({ finding }: { finding: Finding }): ReactElement {
  const styles = useStyles();
  const author = [finding.first_name, finding.last_name].join(' ').trim();
  return (
    <Row gap="xs">
      <Popover withArrow size="small" positioning="below-start">
        <PopoverTrigger>
          <Button
            appearance="subtle"
            size="small"
            icon={<InfoRegular />}
            aria-label={`Why ${finding.name} is exempted`}
          />
        </PopoverTrigger>
        <PopoverSurface tabIndex={-1} aria-label="Exemption Reason">
          <div className={styles.reason}>
            <Text weight="semibold">Exemption Reason:</Text> {finding.reason}
          </div>
        </PopoverSurface>
      </Popover>
      <Muted>
        By: {author || '--'} · {shortDateTime(finding.created_at)}
        {finding.expires_at && ` · Expires ${dateTime(finding.expires_at)}`}
      </Muted>
    </Row>
  );
}
