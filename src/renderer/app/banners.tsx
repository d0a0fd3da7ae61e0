import { Button, makeStyles, Text, tokens } from '@fluentui/react-components';
import { BeakerRegular, PauseCircleRegular } from '@fluentui/react-icons';
import { lazy, Suspense, type ReactElement, type ReactNode } from 'react';
import { isDesktop } from '../api/desktop.ts';
import { useSession } from '../api/session.ts';
import { TONE_STYLES, type Tone } from '../components/badges.tsx';
import { ClientLabel } from '../components/client-label.tsx';
import { HAIRLINE, PHONE, Row } from '../components/layout.tsx';
import { ExternalLink } from '../components/links.tsx';
import { LeaveSampleButton, RemoveSampleButton } from '../components/sample-controls.tsx';
import { openSwitcher } from './company-switch.tsx';

const DesktopBanners = lazy(async () => ({
  default: (await import('./desktop-banners.tsx')).DesktopBanners,
}));

const useStyles = makeStyles({
  banner: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    justifyContent: 'space-between',
    gap: `${tokens.spacingVerticalXS} ${tokens.spacingHorizontalM}`,
    padding: `${tokens.spacingVerticalSNudge} ${tokens.spacingHorizontalXL}`,
    borderBottom: HAIRLINE,
    '& svg': { flexShrink: 0 },
    [PHONE]: { paddingInline: tokens.spacingHorizontalM },
  },
});

export function Banner({
  label,
  tone,
  children,
}: {
  label: string;
  tone: Tone;
  children: ReactNode;
}): ReactElement {
  return (
    <section
      aria-label={label}
      aria-live="polite"
      className={useStyles().banner}
      style={TONE_STYLES[tone]}
    >
      {children}
    </section>
  );
}

/** What the desktop app has to say about itself, whoever is logged in. */
export function AppBanners(): ReactElement {
  return <Suspense>{isDesktop && <DesktopBanners />}</Suspense>;
}

export function CompanyBanners({ isPhone }: { isPhone: boolean }): ReactElement {
  const { company, isAdmin } = useSession();
  return (
    <>
      {company.managedBy && <CompanyModeBanner provider={company.managedBy} isPhone={isPhone} />}
      {company.isSample && !company.managedBy && <SampleBanner isPhone={isPhone} />}
      {isAdmin && company.plan.isLapsed && <LapsedBanner />}
    </>
  );
}

function CompanyModeBanner({
  provider,
  isPhone,
}: {
  provider: { id: string; name: string };
  isPhone: boolean;
}): ReactElement {
  const { switchCompany } = useSession();
  return (
    <Banner label="Company mode" tone="brand">
      <Row>
        <ClientLabel />
        {!isPhone && (
          <Text size={200} truncate wrap={false}>
            You are acting for {provider.name}.
          </Text>
        )}
      </Row>
      <Row>
        <Button size="small" onClick={openSwitcher}>
          Switch client
        </Button>
        <Button
          size="small"
          appearance="primary"
          onClick={() => switchCompany(provider.id, '/companies')}
        >
          Exit Company Mode
        </Button>
      </Row>
    </Banner>
  );
}

function LapsedBanner(): ReactElement {
  const { status, manageUrl } = useSession().company.plan;
  return (
    <Banner label="Subscription" tone="warning">
      <Row grow>
        <PauseCircleRegular fontSize={16} />
        <Text size={200}>
          <strong>The subscription is {status.replace('_', ' ')}.</strong> Everything can still be
          read, but scans, new connections and invites are off.
          {!manageUrl && " This server's operator can change that."}
        </Text>
      </Row>
      {manageUrl && <ExternalLink href={manageUrl}>Manage plan</ExternalLink>}
    </Banner>
  );
}

function SampleBanner({ isPhone }: { isPhone: boolean }): ReactElement {
  return (
    <Banner label="Sample" tone="brand">
      <Row>
        <BeakerRegular fontSize={16} />
        <Text size={200}>
          <strong>Sample{!isPhone && ' company.'}</strong>
          {!isPhone && ' Made-up accounts, judged by the real rules.'}
        </Text>
      </Row>
      <Row>
        <LeaveSampleButton size="small" appearance="primary" />
        <RemoveSampleButton size="small" />
      </Row>
    </Banner>
  );
}
