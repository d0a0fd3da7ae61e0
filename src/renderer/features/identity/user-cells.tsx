import { Button, makeStyles, Text, tokens, Tooltip } from '@fluentui/react-components';
import { InfoRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { IdentityUser } from '../../../shared/contract/identity.ts';
import { counted } from '../../../shared/counted.ts';
import { identityGrade } from '../../../shared/domain/risk.ts';
import { PlatformGlyph } from '../../components/accounts/connectors.tsx';
import { Tag } from '../../components/badges.tsx';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { UserAvatar } from '../../components/stored-image.tsx';
import { useNow } from '../../components/time-ago.tsx';
import { lastSeenInWords, opportunitiesTone, passwordTone, RISK_TONES } from './user-facts.ts';

const MOST_ICONS = 8;

export interface UserProps {
  user: IdentityUser;
}

const useStyles = makeStyles({
  open: {
    padding: 0,
    minWidth: 0,
    justifyContent: 'flex-start',
    textAlign: 'start',
    color: tokens.colorNeutralForeground1,
    overflowWrap: 'anywhere',
  },
  email: { overflowWrap: 'anywhere' },
  icon: {
    display: 'inline-flex',
    fontSize: tokens.fontSizeBase500,
    color: tokens.colorNeutralForeground2,
  },
});

export function NameCell({ user, onOpen }: UserProps & { onOpen: () => void }): ReactElement {
  const styles = useStyles();
  return (
    <Row gap="m" grow>
      <UserAvatar
        name={user.name}
        avatar={Object.values(user.profilePhotos)[0] ?? null}
        size={32}
      />
      <Stack grow className={styles.email}>
        <Button appearance="transparent" className={styles.open} onClick={onOpen}>
          {user.name}
        </Button>
        {user.email !== user.name && <Muted>{user.email ?? 'No address'}</Muted>}
      </Stack>
    </Row>
  );
}

export function StatusCell({
  user: { status },
}: {
  user: Pick<IdentityUser, 'status'>;
}): ReactElement {
  return <Tag tone={status === 'Active' ? 'success' : 'danger'}>{status}</Tag>;
}

export function LastSeenCell({ user }: UserProps): ReactElement {
  const words = lastSeenInWords(user, useNow());
  if (user.lastSeenState !== 'unlicensed') return <span>{words}</span>;
  const explanation = (
    <Stack>
      <Text size={200} weight="semibold">
        Available with License Upgrade
      </Text>
      Microsoft tells when someone last signed in only with Entra ID P1 or P2.
    </Stack>
  );
  return (
    <Row gap="xs">
      {words}
      <Tooltip content={explanation} relationship="description">
        <Button
          appearance="transparent"
          size="small"
          aria-label="Why it is unknown"
          icon={<InfoRegular fontSize={16} />}
        />
      </Tooltip>
    </Row>
  );
}

export function PasswordCell({ user: { passwordAge, hasSignIn } }: UserProps): ReactElement {
  if (passwordAge === null) return <span>{hasSignIn ? 'Unknown' : 'No password'}</span>;
  return <Tag tone={passwordTone(passwordAge)}>{counted(passwordAge, 'day')}</Tag>;
}

export function RiskCell({ user: { riskScore, isRiskIncomplete } }: UserProps): ReactElement {
  if (riskScore === null) return <Tag tone="neutral">Unknown</Tag>;
  const { letter, level } = identityGrade(riskScore);
  return (
    <Tag tone={RISK_TONES[letter]}>
      {letter} · {level}
      {isRiskIncomplete && letter !== 'F' && ' at best'}
    </Tag>
  );
}

export function ApplicationsCell({ user: { applications } }: UserProps): ReactElement {
  const styles = useStyles();
  return (
    <Row gap="xs" wrap>
      {applications.slice(0, MOST_ICONS).map(({ code, platformName }) => (
        <span key={code} className={styles.icon} title={platformName}>
          <PlatformGlyph platform={code} />
        </span>
      ))}
      {applications.length > MOST_ICONS && <Muted>+{applications.length - MOST_ICONS}</Muted>}
    </Row>
  );
}

export function OpportunitiesCell({ user: { opportunities } }: UserProps): ReactElement {
  return <Tag tone={opportunitiesTone(opportunities)}>{opportunities} open</Tag>;
}

export function MfaCell({ user: { mfaEnabled, hasSignIn } }: UserProps): ReactElement {
  if (mfaEnabled === null) return <Tag tone="neutral">{hasSignIn ? 'Unknown' : 'Keys only'}</Tag>;
  return <Tag tone={mfaEnabled ? 'success' : 'danger'}>{mfaEnabled ? 'On' : 'Off'}</Tag>;
}

export function shortId({ userId }: IdentityUser): string {
  return userId.slice(-6);
}
