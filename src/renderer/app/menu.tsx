import { makeStyles, mergeClasses, tokens, Tooltip } from '@fluentui/react-components';
import {
  AppsListRegular,
  BoardRegular,
  BookOpenRegular,
  BoxMultipleRegular,
  BuildingMultipleRegular,
  CertificateRegular,
  CloudRegular,
  DocumentTextRegular,
  HatGraduationRegular,
  HistoryRegular,
  LaptopRegular,
  GlobeSearchRegular,
  MailShieldRegular,
  PanelLeftContractRegular,
  PanelLeftExpandRegular,
  PeopleRegular,
  PersonKeyRegular,
  SettingsRegular,
  ShieldLockRegular,
  TaskListLtrRegular,
  type FluentIcon,
} from '@fluentui/react-icons';
import { Fragment, type ReactElement } from 'react';
import { NavLink } from 'react-router-dom';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { useSession, type Audience, type Session } from '../api/session.ts';
import { TONE_STYLES } from '../components/badges.tsx';
import { IconButton } from '../components/buttons.tsx';
import { HAIRLINE, Muted, Row, Stack } from '../components/layout.tsx';
import { CompanyMark } from './company-mark.tsx';

interface Entry {
  path: string;
  label: string;
  icon: FluentIcon;
  who: Audience;
}

const OVERVIEW: Entry[] = [
  { path: '/companies', label: 'Companies', icon: BuildingMultipleRegular, who: 'seesPortfolio' },
  { path: '/dashboard', label: 'Dashboard', icon: BoardRegular, who: 'seesSecurity' },
  { path: '/changes', label: 'What changed', icon: HistoryRegular, who: 'seesSecurity' },
];

const SECURITY: Entry[] = [
  {
    path: '/identity-access',
    label: 'Identity & Access',
    icon: PersonKeyRegular,
    who: 'seesSecurity',
  },
  { path: '/cloudSecurity', label: 'Cloud Security', icon: CloudRegular, who: 'seesSecurity' },
  { path: '/emailSecurity', label: 'Email Security', icon: MailShieldRegular, who: 'seesSecurity' },
  { path: '/saasSecurity', label: 'SaaS Security', icon: AppsListRegular, who: 'seesSecurity' },
  { path: '/endpoint-health', label: 'Endpoint Health', icon: LaptopRegular, who: 'seesSecurity' },
  {
    path: '/ransomware-protection',
    label: 'Ransomware Protection',
    icon: ShieldLockRegular,
    who: 'seesSecurity',
  },
  { path: '/sweeper', label: 'Sweeper', icon: GlobeSearchRegular, who: 'seesSecurity' },
  { path: '/assets', label: 'Assets', icon: BoxMultipleRegular, who: 'seesSecurity' },
];

const COMPLIANCE: Entry[] = [
  { path: '/my-tasks', label: 'My tasks', icon: TaskListLtrRegular, who: 'seesTasks' },
  {
    path: '/securityTraining',
    label: 'Security Training',
    icon: HatGraduationRegular,
    who: 'seesLearning',
  },
  { path: '/policy-management', label: 'Policies', icon: DocumentTextRegular, who: 'seesLearning' },
  { path: '/frameworks', label: 'Frameworks', icon: BookOpenRegular, who: 'seesSecurity' },
  { path: '/trust', label: 'Trust', icon: CertificateRegular, who: 'seesTrust' },
];

const COMPANY: Entry[] = [
  { path: '/management', label: 'Management', icon: PeopleRegular, who: 'isAdmin' },
  { path: '/setting', label: 'Settings', icon: SettingsRegular, who: 'seesSettings' },
];

const GROUPS = { '': OVERVIEW, Security: SECURITY, Compliance: COMPLIANCE, Manage: COMPANY };

export function menuEntriesOf(session: Session): Entry[] {
  return Object.values(GROUPS)
    .flat()
    .filter(({ who }) => session[who]);
}

const useMenu = create<{ isCollapsed: boolean }>()(
  persist(() => ({ isCollapsed: false as boolean }), { name: 'parapet.menu' }),
);

const useStyles = makeStyles({
  side: {
    display: 'flex',
    flexDirection: 'column',
    gap: tokens.spacingVerticalL,
    flexShrink: 0,
    width: '236px',
    padding: tokens.spacingHorizontalMNudge,
    overflowY: 'auto',
    borderRight: HAIRLINE,
    backgroundColor: tokens.colorNeutralBackground1,
  },
  collapsed: { width: '57px' },
  footer: { marginTop: 'auto', paddingLeft: tokens.spacingHorizontalXXS },
  heading: { padding: `${tokens.spacingVerticalS} ${tokens.spacingHorizontalS} 2px` },
  rule: { marginBlock: tokens.spacingVerticalS, borderTop: HAIRLINE },
  entry: {
    display: 'flex',
    alignItems: 'center',
    gap: tokens.spacingHorizontalMNudge,
    height: '32px',
    paddingInline: tokens.spacingHorizontalS,
    borderRadius: tokens.borderRadiusLarge,
    color: tokens.colorNeutralForeground2,
    textDecorationLine: 'none',
    whiteSpace: 'nowrap',
    '> svg': { fontSize: tokens.fontSizeBase500, flexShrink: 0 },
    ':hover': { backgroundColor: tokens.colorSubtleBackgroundHover },
    ':focus-visible': { outline: `${tokens.strokeWidthThick} solid ${tokens.colorStrokeFocus2}` },
    '&[aria-current=page]': { ...TONE_STYLES.brand, fontWeight: tokens.fontWeightSemibold },
  },
});

export function SideMenu(): ReactElement {
  const styles = useStyles();
  const { isCollapsed } = useMenu();
  return (
    <nav aria-label="Main" className={mergeClasses(styles.side, isCollapsed && styles.collapsed)}>
      <CompanyMark isCollapsed={isCollapsed} />
      <MenuEntries isCollapsed={isCollapsed} />
      <Row className={styles.footer}>
        <IconButton
          label={isCollapsed ? 'Expand the menu' : 'Collapse the menu'}
          icon={isCollapsed ? <PanelLeftExpandRegular /> : <PanelLeftContractRegular />}
          onClick={() => useMenu.setState({ isCollapsed: !isCollapsed })}
        />
      </Row>
    </nav>
  );
}

export function MenuEntries({
  isCollapsed,
  onFollow,
}: {
  isCollapsed?: boolean;
  onFollow?: () => void;
}): ReactElement {
  const styles = useStyles();
  const session = useSession();
  return (
    <Stack>
      {Object.entries(GROUPS).map(([heading, entries]) => (
        <Fragment key={heading}>
          {/* The other roles' menus are too short to need headings. */}
          {heading && session.seesSecurity && (
            <div className={isCollapsed ? styles.rule : styles.heading}>
              {!isCollapsed && <Muted>{heading}</Muted>}
            </div>
          )}
          {entries
            .filter(({ who }) => session[who])
            .map(({ path, label, icon: Icon }) => (
              <Tooltip
                key={path}
                content={label}
                relationship="label"
                positioning="after"
                visible={isCollapsed ? undefined : false}
              >
                <NavLink to={path} className={styles.entry} onClick={onFollow}>
                  <Icon />
                  {!isCollapsed && label}
                </NavLink>
              </Tooltip>
            ))}
        </Fragment>
      ))}
    </Stack>
  );
}
