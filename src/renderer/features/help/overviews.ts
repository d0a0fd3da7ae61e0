import cloud from '../../media/help-cloud.webp';
import companies from '../../media/help-companies.webp';
import dashboard from '../../media/help-dashboard.webp';

export interface Overview {
  /** The guide key that remembers its dismissal. */
  key: string;
  title: string;
  description: string;
  points: readonly string[];
  image: string;
}

/** By the path of the page. `npm run media` makes the pictures. */
export const OVERVIEWS: Readonly<Record<string, Overview>> = {
  '/dashboard': {
    key: 'dashboard',
    title: 'How the dashboard works',
    description:
      'Your grade, how much of it was really checked, and the few fixes that matter most.',
    points: [
      'The grade follows the most urgent open opportunity: C while anything is to be fixed immediately, then B, A and A+.',
      'The score moves with every fix, so it shows progress within a grade.',
      '“At best” means that something could not be read, and might lower the grade. Connectors says what, and how to cure it.',
    ],
    image: dashboard,
  },
  '/cloudSecurity': {
    key: 'cloud',
    title: 'How Cloud Security works',
    description: 'Each row is one rule on one account, ranked so that you can work from the top.',
    points: [
      'Open a row to see each asset and the evidence against it.',
      'Fix It gives the steps, and a command filled in for the asset. Verify fix then rereads it, and closes the finding at once.',
      'Accept a risk that you mean to keep, with a reason and, if you like, an end date.',
    ],
    image: cloud,
  },
  '/companies': {
    key: 'companies',
    title: 'How the portfolio works',
    description: 'Every client on one page, with those that need attention first.',
    points: [
      'Open a client to work inside it. Its name stays in view until you exit company mode.',
      'Turn the page by rule to see which clients share a problem.',
      'Assign a client to analysts, and only they are notified about it.',
    ],
    image: companies,
  },
};
