import type { RouteObject } from 'react-router-dom';
import { Only } from './guards.tsx';

const handle = 'Security Training';

const TRAINING: RouteObject = {
  path: 'securityTraining',
  lazy: async () => ({
    Component: (await import('../features/training/training-guard.tsx')).TrainingGuard,
  }),
  children: [
    {
      index: true,
      handle,
      lazy: async () => ({
        Component: (await import('../features/training/training-page.tsx')).TrainingPage,
      }),
    },
    {
      path: ':programId',
      handle,
      lazy: async () => ({
        Component: (await import('../features/training/course-page.tsx')).CoursePage,
      }),
    },
    {
      path: ':programId/manage',
      handle,
      lazy: async () => ({
        Component: (await import('../features/training/manage-page.tsx')).ManagePage,
      }),
    },
  ],
};

const POLICIES = ['policy-management', 'policy-library'].map((path) => ({
  path,
  handle: 'Policies',
  lazy: async () => ({
    Component: (await import('../features/policies/policies-page.tsx')).PoliciesPage,
  }),
}));

export const LEARNING_PAGES: RouteObject[] = [
  { element: <Only who="seesLearning" />, children: [TRAINING, ...POLICIES] },
  {
    element: <Only who="seesTasks" />,
    children: [
      {
        path: 'my-tasks',
        handle: 'My tasks',
        lazy: async () => ({
          Component: (await import('../features/my-tasks/my-tasks-page.tsx')).MyTasksPage,
        }),
      },
    ],
  },
];
