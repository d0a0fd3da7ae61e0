import { makeStyles, Text, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { TrustReport } from '../../../shared/contract/trust.ts';
import { counted } from '../../../shared/counted.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { PRIORITIES, PRIORITY_LABELS, PRIORITY_NAMES } from '../../../shared/domain/priority.ts';
import { changeInWords, limitsOf } from '../../../shared/domain/trust-wording.ts';
import { PlatformIcon } from '../../components/accounts/connectors.tsx';
import { Dot, PRIORITY_COLORS, Tag } from '../../components/badges.tsx';
import { dateTime, number } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import {
  Fact,
  Facts,
  Muted,
  PHONE,
  Row,
  Section,
  Stack,
  Surface,
} from '../../components/layout.tsx';
import { SelfReportedTag } from '../../components/opportunities/opportunity-card.tsx';
import { DocumentList } from './documents.tsx';
import { RuleList } from './rule-list.tsx';
import type { OpenReport } from './use-report.ts';

const useStyles = makeStyles({
  tiles: {
    display: 'grid',
    gridTemplateColumns: 'repeat(3, minmax(0, 1fr))',
    gap: tokens.spacingHorizontalS,
  },
  tile: { padding: tokens.spacingHorizontalM, [PHONE]: { padding: tokens.spacingHorizontalS } },
  bar: {
    display: 'flex',
    height: '6px',
    overflow: 'hidden',
    borderRadius: tokens.borderRadiusCircular,
    backgroundColor: tokens.colorNeutralStroke2,
  },
});

export function OpenTiles({ open }: Pick<TrustReport, 'open'>): ReactElement {
  const styles = useStyles();
  return (
    <Stack gap="xs">
      <div className={styles.tiles}>
        {PRIORITIES.map((priority) => (
          <Surface key={priority} className={styles.tile}>
            <Text size={600} weight="semibold">
              {number(open[PRIORITY_NAMES[priority]])}
            </Text>
            <Row gap="xs">
              <Dot color={tokens[PRIORITY_COLORS[priority]]} />
              <Muted>{PRIORITY_LABELS[priority]}</Muted>
            </Row>
          </Surface>
        ))}
      </div>
      <Muted>Failing rules. Each counts once, however many accounts fail it.</Muted>
    </Stack>
  );
}

export function ReportDashboard(open: OpenReport): ReactElement {
  const { report } = open;
  const fixed = report.fixed.reduce((sum, { count }) => sum + count, 0);
  return (
    <Stack gap="xl">
      <OpenTiles open={report.open} />
      <Facts>
        {limitsOf(report, dateTime).map(([label, text]) => (
          <Fact key={label} label={label}>
            {text}
          </Fact>
        ))}
        <Fact label="Fixed">{counted(fixed, 'finding')} in the last 30 days.</Fact>
        <Fact label="Users">{number(report.userAssetsCount)}</Fact>
        {report.ownerEmail && <Fact label="Contact">{report.ownerEmail}</Fact>}
      </Facts>
      {report.categoriesWithCount.length > 0 && (
        <Section title="Categories">
          <Stack gap="m">
            {report.categoriesWithCount.map((category) => (
              <Category key={category.name} {...category} />
            ))}
          </Stack>
        </Section>
      )}
      <Section title="Documents">
        <DocumentList report={report} />
      </Section>
      <Section title="Connections">
        <ItemList label="Connections" items={report.connection} empty="Nothing is connected.">
          {({ platform, name, checkedAt, isRead, isSelfReported }) => (
            <Item
              key={`${platform} ${name} ${checkedAt}`}
              media={<PlatformIcon platform={platform} />}
              title={PLATFORM_NAMES[platform]}
              tags={
                <>
                  {!isRead && <Tag tone="warning">Could not be read</Tag>}
                  {isSelfReported && <SelfReportedTag />}
                </>
              }
              detail={`${name} · ${checkedAt ? `last read ${dateTime(checkedAt)}` : 'never read'}`}
            />
          )}
        </ItemList>
      </Section>
      {report.changedRules.length > 0 && (
        <Section title="Changed rules">
          <ItemList label="Changed rules" items={report.changedRules} empty="">
            {(change) => (
              <Item
                key={change.ruleCode}
                title={change.title}
                detail={`${changeInWords(change)} · ${change.reason} · ${change.setBy}, ${dateTime(change.setAt)}`}
              />
            )}
          </ItemList>
        </Section>
      )}
      {report.notChecked.length > 0 && (
        <Section title="Not checked">
          <RuleList open={open} list="notChecked" label="Not checked" empty="" />
        </Section>
      )}
    </Stack>
  );
}

function Category(category: TrustReport['categoriesWithCount'][number]): ReactElement {
  const { name, compliant, nonCompliant, total } = category;
  const part = (count: number, backgroundColor: string): ReactElement => (
    <div style={{ width: `${(100 * count) / total}%`, backgroundColor }} />
  );
  return (
    <Stack gap="xs">
      <Row spread wrap>
        <Text>{name}</Text>
        <Muted>
          {compliant} compliant and {nonCompliant} non-compliant, of {total}
        </Muted>
      </Row>
      <div aria-hidden className={useStyles().bar}>
        {part(compliant, tokens[PRIORITY_COLORS[3]])}
        {part(nonCompliant, tokens[PRIORITY_COLORS[1]])}
      </div>
    </Stack>
  );
}
