import { makeStyles, Text, tokens } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { getFixPlan, type FixAction, type FixPlan } from '../../../shared/contract/fix-plan.ts';
import { counted } from '../../../shared/counted.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { PriorityTag, Tag } from '../../components/badges.tsx';
import { inWords } from '../../components/format.ts';
import { HAIRLINE, Heading, Muted, Row, Rows, Stack, Surface } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { FixButton } from '../../components/opportunities/fix-button.tsx';
import { PriorityRow } from '../../components/opportunities/opportunity-card.tsx';
import { opportunityDrawer } from '../../components/overlay-params.ts';
import { Pager } from '../../components/pager.tsx';
import { Pending } from '../../components/states.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useUrlState } from '../../components/use-url-state.ts';

const STEPS_PER_PAGE = 5;

const GOALS = [
  { key: 'score', label: 'Highest score' },
  { key: 'grade', label: 'Next grade' },
] as const;

const useStyles = makeStyles({
  header: {
    borderBottom: HAIRLINE,
    padding: `${tokens.spacingVerticalS} ${tokens.spacingHorizontalL} ${tokens.spacingVerticalM}`,
  },
  step: { minWidth: '28px', flexShrink: 0, color: tokens.colorNeutralForeground3 },
  main: { flex: '1 1 300px', overflowWrap: 'anywhere' },
  title: { color: tokens.colorNeutralForeground1, fontWeight: tokens.fontWeightSemibold },
  side: { marginLeft: 'auto' },
  effect: { alignItems: 'flex-end' },
  footer: {
    borderTop: HAIRLINE,
    paddingInline: tokens.spacingHorizontalL,
    ':empty': { display: 'none' },
  },
});

export function FixPlanPanel(): ReactElement | null {
  const styles = useStyles();
  const { params, replace } = useUrlState();
  const query = useCompanyQuery(getFixPlan, {});
  const plan = query.data;
  if (plan?.byScore.length === 0) return null;
  const goal = params.get('plan') === 'grade' ? 'grade' : 'score';
  return (
    <Surface flush>
      <Stack gap="xs" className={styles.header}>
        <Row spread wrap>
          <Heading>Fix plan</Heading>
          <Tabs
            label="Goal of the plan"
            size="small"
            tabs={GOALS}
            value={goal}
            onChange={(key) => replace({ plan: key === 'grade' ? key : null })}
          />
        </Row>
        {plan && <Muted>{goal === 'grade' ? gradePromise(plan) : scorePromise(plan)}</Muted>}
      </Stack>
      {plan ? (
        <Steps key={goal} actions={goal === 'grade' ? plan.toNextGrade.actions : plan.byScore} />
      ) : (
        <Pending label="Loading the fix plan" queries={[query]} />
      )}
    </Surface>
  );
}

function scorePromise({ score, byScore }: FixPlan): string {
  const first = byScore.slice(0, STEPS_PER_PAGE);
  const actions =
    first.length === 1 ? 'This action takes' : `The first ${first.length} actions take`;
  return `${actions} the score from ${score} to ${first.at(-1)?.after.score}.`;
}

function gradePromise({ grade, toNextGrade: { total, after, actions } }: FixPlan): string {
  const listed = actions.length < total ? ` The first ${actions.length} are listed.` : '';
  return `From ${grade.label} to ${after.grade.label} takes ${counted(total, 'action')}, and brings the score to ${after.score}.${listed}`;
}

function Steps({ actions }: { actions: FixAction[] }): ReactElement {
  const styles = useStyles();
  const [wanted, setPage] = useState(1);
  const page = Math.min(wanted, Math.ceil(actions.length / STEPS_PER_PAGE));
  const start = (page - 1) * STEPS_PER_PAGE;
  return (
    <>
      <Rows label="Fix plan">
        {actions.slice(start, start + STEPS_PER_PAGE).map((action, index) => (
          <Step key={action.oppo_id} place={start + index + 1} action={action} />
        ))}
      </Rows>
      <div className={styles.footer}>
        <Pager page={page} size={STEPS_PER_PAGE} total={actions.length} onChange={setPage} />
      </div>
    </>
  );
}

function Step({ place, action }: { place: number; action: FixAction }): ReactElement {
  const styles = useStyles();
  const { searchWith } = useUrlState();
  const { closes, overridesExempted, points } = action;
  const others = closes.slice(1).map(({ title }) => title);
  const findings = closes.reduce((sum, each) => sum + each.findings, 0);
  return (
    <PriorityRow priority={action.priority}>
      <Row className={styles.main}>
        <Text size={200} weight="semibold" className={styles.step}>
          {place}.
        </Text>
        <Stack gap="xs" grow>
          <div>
            <AppLink
              to={{ search: searchWith(opportunityDrawer(action.oppo_id)) }}
              className={styles.title}
            >
              {action.title}
            </AppLink>
          </div>
          <Row wrap>
            <PriorityTag priority={action.priority} isSettled={false} />
            <Tag tone="neutral">{inWords(action.effort)} effort</Tag>
            <Muted>
              {PLATFORM_NAMES[action.platform]} · {action.account_name}
            </Muted>
          </Row>
          <Muted>
            {counted(action.changes, 'change')} {action.changes === 1 ? 'closes' : 'close'}{' '}
            {counted(findings, 'finding')}.
            {others.length > 0 && ` Also settles: ${others.join('; ')}.`}
          </Muted>
          {overridesExempted > 0 && (
            <Text size={200}>
              It also reaches {counted(overridesExempted, 'finding')} that you accepted. Check that
              nothing depends on {overridesExempted === 1 ? 'it' : 'them'}.
            </Text>
          )}
        </Stack>
      </Row>
      <Row gap="m" className={styles.side}>
        <Stack className={styles.effect}>
          <Text weight="semibold">
            {points < 0.05 ? 'Under 0.1' : `+${points.toFixed(1)}`} points
          </Text>
          <Muted>
            Then {action.after.score}, grade {action.after.grade.label}
          </Muted>
        </Stack>
        {action.has_remediation_steps && <FixButton opportunityId={action.oppo_id} />}
      </Row>
    </PriorityRow>
  );
}
