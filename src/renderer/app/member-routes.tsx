import type { RouteObject } from 'react-router-dom';
import { Only } from './guards.tsx';
import { lazyPage, page } from './lazy-page.ts';
import { HomeRedirect } from './standalone-pages.tsx';

const SECURITY_PAGES = [
  page(
    'dashboard',
    'Dashboard',
    'DashboardPage',
    () => import('../features/dashboard/dashboard-page.tsx'),
  ),
  page(
    'cloudSecurity',
    'Cloud Security',
    'CloudSecurityPage',
    () => import('../features/security-areas/area-pages.tsx'),
  ),
  page(
    'saasSecurity',
    'SaaS Security',
    'SaasSecurityPage',
    () => import('../features/security-areas/area-pages.tsx'),
  ),
  page(
    'emailSecurity',
    'Email Security',
    'EmailSecurityPage',
    () => import('../features/security-areas/area-pages.tsx'),
  ),
  page(
    'opportunities',
    'All opportunities',
    'AllOpportunitiesPage',
    () => import('../features/security-areas/area-pages.tsx'),
  ),
  page(
    'identity-access',
    'Identity & Access',
    'IdentityPage',
    () => import('../features/identity/identity-page.tsx'),
  ),
  page('sweeper', 'Sweeper', 'SweeperPage', () => import('../features/sweeper/sweeper-page.tsx')),
  page('assets', 'Assets', 'AssetsPage', () => import('../features/assets/assets-page.tsx')),
  page(
    'endpoint-health',
    'Endpoint Health',
    'EndpointHealthPage',
    () => import('../features/endpoints/endpoint-health-page.tsx'),
  ),
  page(
    'ransomware-protection',
    'Ransomware Protection',
    'OverviewPage',
    () => import('../features/endpoints/ransomware-pages.ts'),
  ),
  page(
    'ransomware-protection/alerts',
    'Ransomware Protection',
    'AlertsPage',
    () => import('../features/endpoints/ransomware-pages.ts'),
  ),
  page(
    'ransomware-protection/health',
    'Ransomware Protection',
    'HealthPage',
    () => import('../features/endpoints/ransomware-pages.ts'),
  ),
  page(
    'checklists/:id',
    'Configuration Assessment',
    'ChecklistPage',
    () => import('../features/checklists/checklist-page.tsx'),
  ),
  page(
    'frameworks',
    'Frameworks',
    'FrameworksPage',
    () => import('../features/frameworks/frameworks-page.tsx'),
  ),
  page(
    'changes',
    'What changed',
    'ChangesPage',
    () => import('../features/changes/changes-page.tsx'),
  ),
  page(
    'mock',
    'Sample company',
    'SamplePage',
    () => import('../features/settings/sample-page.tsx'),
  ),
];

const LEARNING_PAGES = [
  {
    path: 'securityTraining',
    lazy: lazyPage('TrainingGuard', () => import('../features/training/training-guard.tsx')),
    children: [
      page(
        '',
        'Security Training',
        'TrainingPage',
        () => import('../features/training/training-page.tsx'),
      ),
      page(
        ':programId',
        'Security Training',
        'CoursePage',
        () => import('../features/training/course-page.tsx'),
      ),
      page(
        ':programId/manage',
        'Security Training',
        'ManagePage',
        () => import('../features/training/manage-page.tsx'),
      ),
    ],
  },
  page(
    'policy-management',
    'Policies',
    'PoliciesPage',
    () => import('../features/policies/policies-page.tsx'),
  ),
  page(
    'policy-library',
    'Policies',
    'PoliciesPage',
    () => import('../features/policies/policies-page.tsx'),
  ),
];

/** The pages inside the shell, by who may see them. */
export const MEMBER_PAGES: RouteObject[] = [
  { index: true, Component: HomeRedirect },
  { element: <Only who="seesSecurity" />, children: SECURITY_PAGES },
  { element: <Only who="seesLearning" />, children: LEARNING_PAGES },
  // An admin who is not a provider yet learns there how to become one.
  {
    element: <Only who="isOwnAdmin" />,
    children: [
      page(
        'companies',
        'Companies',
        'PortfolioPage',
        () => import('../features/portfolio/portfolio-page.tsx'),
      ),
    ],
  },
  {
    element: <Only who="isAdmin" />,
    children: [
      page(
        'management',
        'Management',
        'ManagementPage',
        () => import('../features/management/management-page.tsx'),
      ),
    ],
  },
  {
    element: <Only who="seesTasks" />,
    children: [
      page(
        'my-tasks',
        'My tasks',
        'MyTasksPage',
        () => import('../features/my-tasks/my-tasks-page.tsx'),
      ),
    ],
  },
  {
    element: <Only who="seesTrust" />,
    children: [
      page('trust', 'Trust', 'TrustPage', () => import('../features/trust/trust-page.tsx')),
    ],
  },
  {
    element: <Only who="seesSettings" />,
    children: [
      page(
        'setting',
        'Settings',
        'SettingsPage',
        () => import('../features/settings/settings-page.tsx'),
      ),
    ],
  },
];
