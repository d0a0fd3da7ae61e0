import { Button, makeStyles, Text, tokens } from '@fluentui/react-components';
import { ChevronUpDownRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { SubscriptionStatus } from '../../shared/domain/plan.ts';
import { useSession } from '../api/session.ts';
import { Tag, type Tone } from '../components/badges.tsx';
import { Muted, Row, Stack } from '../components/layout.tsx';
import { ExternalLink } from '../components/links.tsx';
import { CompanyLogo } from '../components/stored-image.tsx';
import { hasOtherCompanies, openSwitcher } from './company-switch.tsx';

const PLAN_LABELS = { ESSENTIAL: 'Essential', TRAINING: 'Training' };

const STATUSES: Record<SubscriptionStatus, [string, Tone]> = {
  active: ['Active', 'neutral'],
  trialing: ['Trial', 'brand'],
  past_due: ['Past due', 'warning'],
  paused: ['Paused', 'warning'],
  incomplete: ['Incomplete', 'warning'],
  incomplete_expired: ['Expired', 'danger'],
  canceled: ['Canceled', 'danger'],
  ended: ['Ended', 'danger'],
  unpaid: ['Unpaid', 'danger'],
  inactive: ['Inactive', 'danger'],
};

const useStyles = makeStyles({
  mark: {
    justifyContent: 'flex-start',
    gap: tokens.spacingHorizontalS,
    minWidth: 0,
    height: '40px',
    padding: `0 ${tokens.spacingHorizontalXXS}`,
    border: 'none',
    color: tokens.colorNeutralForeground1,
    '> svg': { flexShrink: 0 },
  },
  plan: { paddingLeft: tokens.spacingHorizontalXXS, fontSize: tokens.fontSizeBase200 },
});

/** The company on screen, with its plan. It opens the switcher where there is another to go to. */
export function CompanyMark({ isCollapsed }: { isCollapsed?: boolean }): ReactElement {
  const styles = useStyles();
  const session = useSession();
  const { company, isCompanyMode, seesPortfolio } = session;
  const { name, isSample } = company;
  const kind = isCompanyMode ? 'Client' : seesPortfolio ? 'Service provider' : 'Parapet';
  const mark = (
    <>
      <CompanyLogo name={name} logo={company.logo} size={32} />
      {!isCollapsed && (
        <Stack grow>
          <Text weight="semibold" truncate wrap={false} title={name}>
            {name}
          </Text>
          <Muted>{isSample ? 'Sample' : kind}</Muted>
        </Stack>
      )}
    </>
  );
  return (
    <Stack gap="s">
      {hasOtherCompanies(session) ? (
        <Button
          appearance="subtle"
          aria-label={isCollapsed ? 'Switch company' : undefined}
          className={styles.mark}
          onClick={openSwitcher}
        >
          {mark}
          {!isCollapsed && <ChevronUpDownRegular fontSize={16} aria-label="Switch company" />}
        </Button>
      ) : (
        <Row className={styles.mark}>{mark}</Row>
      )}
      {!isCollapsed && !isCompanyMode && !isSample && <PlanBadge />}
    </Stack>
  );
}

function PlanBadge(): ReactElement | null {
  const { company, isAdmin } = useSession();
  const styles = useStyles();
  const { type, status, manageUrl } = company.plan;
  if (status === 'withheld') return null;
  const [label, tone] = STATUSES[status];
  return (
    <Row wrap className={styles.plan}>
      <Tag tone={tone}>
        {PLAN_LABELS[type]} · {label}
      </Tag>
      {isAdmin && manageUrl && <ExternalLink href={manageUrl}>Manage plan</ExternalLink>}
    </Row>
  );
}
