import { makeStyles, Text, tokens } from '@fluentui/react-components';
import { CommentRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { ReportRule } from '../../../shared/contract/trust.ts';
import { counted } from '../../../shared/counted.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import {
  causesInWords,
  countsInWords,
  namesInWords,
} from '../../../shared/domain/trust-wording.ts';
import { PriorityTag, Tag } from '../../components/badges.tsx';
import { ExpandingRow } from '../../components/expanding-row.tsx';
import { dateTime } from '../../components/format.ts';
import { Fact, Facts, Muted, Row, Stack } from '../../components/layout.tsx';
import { SelfReportedTag } from '../../components/opportunities/opportunity-card.tsx';
import { RuleComments } from './rule-comments.tsx';
import type { OpenReport } from './use-report.ts';

const useStyles = makeStyles({
  reason: {
    paddingLeft: tokens.spacingHorizontalM,
    borderLeft: `${tokens.strokeWidthThick} solid ${tokens.colorNeutralStroke1}`,
    whiteSpace: 'pre-wrap',
  },
});

export function RuleRow({
  open,
  rule,
  isOpen,
  onToggle,
}: {
  open: OpenReport;
  rule: ReportRule;
  isOpen: boolean;
  onToggle: () => void;
}): ReactElement {
  const styles = useStyles();
  const { counts } = rule;
  const comments = open.comments.filter(({ rule_code }) => rule_code === rule.rule_code);
  return (
    <ExpandingRow
      isOpen={isOpen}
      onToggle={onToggle}
      title={rule.rule_display_name}
      summary={
        <Row wrap>
          <PriorityTag priority={rule.rule_priority_id} isSettled={counts.failing === 0} />
          {rule.isSelfReported && <SelfReportedTag />}
          {comments.length > 0 && (
            <Tag tone="brand" icon={<CommentRegular />}>
              {counted(comments.length, 'comment')}
            </Tag>
          )}
          <Muted>
            {PLATFORM_NAMES[rule.platform]} · {countsInWords(rule)}
          </Muted>
        </Row>
      }
    >
      <Text>{rule.description}</Text>
      <Facts>
        {rule.openSince && <Fact label="Open since">{dateTime(rule.openSince)}</Fact>}
        {counts.failing > 0 && (
          <Fact label="Failing">
            {rule.assets.length > 0
              ? namesInWords(rule.assets, counts.failing)
              : `${counted(counts.failing, 'asset')}, not named here`}
          </Fact>
        )}
        {rule.causes.length > 0 && <Fact label="Not checked">{causesInWords(rule)}</Fact>}
        <Fact label="Rule">{[rule.rule_code, ...rule.benchmarks].join(' · ')}</Fact>
      </Facts>
      {rule.accepted.map(({ reason, by, created_at, expires_at, count, assets }) => (
        <Stack key={`${reason} ${by} ${expires_at}`} className={styles.reason}>
          <Text>{reason}</Text>
          <Muted>
            {assets.length > 0 ? namesInWords(assets, count) : counted(count, 'asset')} · exempted
            by {by}, {dateTime(created_at)}
            {expires_at && ` · until ${dateTime(expires_at)}`}
          </Muted>
        </Stack>
      ))}
      <RuleComments open={open} ruleCode={rule.rule_code} comments={comments} />
    </ExpandingRow>
  );
}
