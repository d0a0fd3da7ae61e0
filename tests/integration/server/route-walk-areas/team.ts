import type { WalkArea } from './area.ts';

export const team: WalkArea = {
  furnish: async () => (route) => ({
    ticket: 'made-up',
    returned: 'made-up',
    // The operator's backup rightly holds every company, and takes a while.
    passphrase: 'short',
    ...(route.path.endsWith('/colleagues') && { isOn: false }),
    ...(route.path.endsWith('/restore') && { content: new Blob([]) }),
  }),
};
