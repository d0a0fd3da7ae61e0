import { makeStyles, Text, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import {
  CONTROL_LABELS,
  type Control,
  type ControlStatus,
} from '../../../shared/contract/frameworks.ts';
import { counted } from '../../../shared/counted.ts';
import { PRIORITY_COLORS, Tag, type Tone } from '../../components/badges.tsx';
import { ExpandingRow } from '../../components/expanding-row.tsx';
import { Muted, Row } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { SelfReportedTag } from '../../components/opportunities/opportunity-card.tsx';
import { opportunityDrawer } from '../../components/overlay-params.ts';
import { useUrlState } from '../../components/use-url-state.ts';

export const STATUS_COLORS: Record<ControlStatus, string> = {
  failing: tokens[PRIORITY_COLORS[1]],
  notChecked: tokens[PRIORITY_COLORS[2]],
  exempted: tokens.colorCompoundBrandBackground,
  passing: tokens[PRIORITY_COLORS[3]],
  notAssessed: tokens.colorNeutralStroke1,
};

const TONES: Record<ControlStatus, Tone> = {
  failing: 'danger',
  notChecked: 'warning',
  exempted: 'brand',
  passing: 'success',
  notAssessed: 'neutral',
};

const useStyles = makeStyles({
  // In line with the titles of the rows that unfold.
  plain: { padding: `${tokens.spacingVerticalMNudge} 0 ${tokens.spacingVerticalMNudge} 26px` },
});

function StatusTag({ status }: { status: ControlStatus }): ReactElement {
  return <Tag tone={TONES[status]}>{CONTROL_LABELS[status]}</Tag>;
}

export function ControlRow({
  control: { id, title, status, rules, ruleCount },
  isOpen,
  onToggle,
}: {
  control: Control;
  isOpen: boolean;
  onToggle: () => void;
}): ReactElement {
  const styles = useStyles();
  const { searchWith } = useUrlState();
  const name = title ? `${id} ${title}` : id;
  const [first] = rules;
  if (!first) {
    return (
      <li className={styles.plain}>
        <Row wrap>
          <Text>{name}</Text>
          <StatusTag status={status} />
          <Muted>
            {ruleCount > 0 ? 'No rule for it applies to what is connected.' : 'No rule.'}
          </Muted>
        </Row>
      </li>
    );
  }
  const alike = rules.filter((rule) => rule.status === status).length;
  return (
    <ExpandingRow
      title={title ? name : `${id} · ${first.title}${rules.length > 1 ? ', and more' : ''}`}
      isOpen={isOpen}
      onToggle={onToggle}
      summary={
        <Row wrap>
          <StatusTag status={status} />
          <Muted>
            {alike} of {counted(rules.length, 'rule')}
          </Muted>
          {rules.every(({ isSelfReported }) => isSelfReported) && <SelfReportedTag />}
        </Row>
      }
    >
      {rules.map((rule) => (
        <Row key={rule.ruleCode} wrap>
          {rule.isOff ? <Tag tone="warning">Switched off</Tag> : <StatusTag status={rule.status} />}
          {rule.opportunityId ? (
            <AppLink to={searchWith(opportunityDrawer(rule.opportunityId))}>{rule.title}</AppLink>
          ) : (
            <Text>{rule.title}</Text>
          )}
          {rule.failing > 0 && <Muted>{counted(rule.failing, 'asset')}</Muted>}
          {rule.isSelfReported && <SelfReportedTag />}
        </Row>
      ))}
    </ExpandingRow>
  );
}
