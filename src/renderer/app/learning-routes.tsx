import type { RouteObject } from 'react-router-dom';
import { Only } from './guards.tsx';

export const LEARNING_PAGES: RouteObject[] = [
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
