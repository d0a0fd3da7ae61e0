import changes from '../../media/help-changes.webp';
import cloud from '../../media/help-cloud.webp';
import companies from '../../media/help-companies.webp';
import dashboard from '../../media/help-dashboard.webp';
import email from '../../media/help-email.webp';
import endpoints from '../../media/help-endpoints.webp';
import frameworks from '../../media/help-frameworks.webp';
import identity from '../../media/help-identity.webp';
import lesson from '../../media/help-lesson.webp';
import policies from '../../media/help-policies.webp';
import ransomware from '../../media/help-ransomware.webp';
import saas from '../../media/help-saas.webp';
import sweeper from '../../media/help-sweeper.webp';
import trainingManage from '../../media/help-training-manage.webp';
import training from '../../media/help-training.webp';
import trust from '../../media/help-trust.webp';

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
      'The fix plan lists the changes that raise the score most, or the fewest that reach the next grade. One change often closes several findings.',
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
  '/emailSecurity': {
    key: 'email',
    title: 'How Email Security works',
    description: 'Whether others can send mail in your name, and whether your mailboxes leak it.',
    points: [
      'Each domain’s SPF, DKIM and DMARC records are read from public DNS, with no sign-in.',
      'The verified domains of Microsoft 365 and Google Workspace are added for you. Add others, parked ones too, under Connectors.',
      'After changing a record, wait for its old copy to expire before you choose Verify fix.',
    ],
    image: email,
  },
  '/saasSecurity': {
    key: 'saas',
    title: 'How SaaS Security works',
    description: 'The settings and accounts of Microsoft 365, Google Workspace and Slack, ranked.',
    points: [
      'Where a policy nearly passes, the evidence says what it lacks.',
      'What needs a licence or permission that you do not have is Not checked, with the cure.',
      'Declare your emergency accounts under Connectors, and policies may exclude them.',
    ],
    image: saas,
  },
  '/identity-access': {
    key: 'identity',
    title: 'How Identity & Access works',
    description: 'Each person once, with their accounts on every platform, riskiest first.',
    points: [
      'Accounts are joined by address and alias, never by name. Open a person to link or unlink one.',
      'The Opportunities tab has what only the join can see, such as a leaver who is still in Slack.',
      'A fact that could not be read is Unknown, and the grade then reads “at best”.',
    ],
    image: identity,
  },
  '/endpoint-health': {
    key: 'endpoints',
    title: 'How Endpoint Health works',
    description: 'Every computer that Defender or Halcyon knows, and whether its agent is working.',
    points: [
      'A computer that both report is shown once, with the worse of its two states.',
      'Neither says whose a device is. Assign it to someone, and it shows beside their accounts.',
      'The Opportunities tab ranks what to fix on them.',
    ],
    image: endpoints,
  },
  '/ransomware-protection': {
    key: 'ransomware',
    title: 'How Ransomware Protection works',
    description: 'What Halcyon saw and blocked in the last 90 days, and which devices it protects.',
    points: [
      'Alerts are fetched every three minutes, and admins are notified of new ones.',
      'A level is not a severity. Look first at whatever is marked “Not blocked”.',
      'Review alerts in Halcyon itself: Parapet only reads them.',
    ],
    image: ransomware,
  },
  '/sweeper': {
    key: 'sweeper',
    title: 'How Sweeper works',
    description:
      'Your websites as a stranger sees them: TLS, headers, exposed files and open ports.',
    points: [
      'It only reads, sends no attacks, and stays on the site that you added.',
      'Fix It gives the lines for nginx, Apache and Caddy. Verify fix then looks again.',
      'A site that is down is not checked, and is never shown as clean.',
    ],
    image: sweeper,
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
  '/securityTraining': {
    key: 'training',
    title: 'How Security Training works',
    description:
      'Eight short lessons, each a video and five questions. One takes about five minutes.',
    points: [
      'You are told when a lesson starts, and when it is due. You may take any of them early.',
      'The company’s compliance policy sets the due dates, and how often late learners are reminded.',
      'Admins follow everyone’s progress under Company overview.',
    ],
    image: training,
  },
  '/securityTraining/security-awareness': {
    key: 'lesson',
    title: 'How a lesson works',
    description:
      'Watch the video, which has captions and no sound, or read it. Then take the quiz.',
    points: [
      'The video resumes where you stopped, on any device.',
      'Each answer is explained. Four out of five is a pass, and you can try again.',
    ],
    image: lesson,
  },
  '/securityTraining/security-awareness/manage': {
    key: 'training-manage',
    title: 'How to run the course',
    description: 'Enrol people, then give the lessons start dates. Reminders follow by themselves.',
    points: [
      'Someone who is not a member is invited, and is never late before they accept.',
      'A late learner becomes an opportunity under Identity & Access, and it counts in their risk.',
      'Under Video you can swap in a film of your own.',
    ],
    image: trainingManage,
  },
  '/policy-management': {
    key: 'policies',
    title: 'How policies work',
    description: 'The company’s rules in writing, with a record of who has read which version.',
    points: [
      'Admins start from the library, edit the text, publish it and assign it.',
      'Readers acknowledge at the end of the text, and again after each new version.',
      'Admins are reminded two weeks before a review is due.',
    ],
    image: policies,
  },
  '/trust': {
    key: 'trust',
    title: 'How the trust report works',
    description: 'A live report of where the company stands, for its customers and auditors.',
    points: [
      'It says when it was measured, what was not checked and what is self-reported. Names of assets stay hidden until an admin shows them.',
      'Admins share it with another company, invite an auditor until a last day, or download a PDF or an audit pack. They see who looked, and can end access at once.',
      'A reader can comment on any rule. No other reader sees that thread.',
    ],
    image: trust,
  },
  '/frameworks': {
    key: 'frameworks',
    title: 'How Frameworks works',
    description: 'The same findings, grouped by the controls of CIS, SCuBA and SOC 2.',
    points: [
      'Open a control to see its rules, and go from there to what is failing.',
      '“Passing” is evidence for a control, not proof that it is met. “Not assessed” means that no rule checks it.',
      'The SOC 2 mapping is model-made guidance, which no auditor has reviewed.',
    ],
    image: frameworks,
  },
  '/changes': {
    key: 'changes',
    title: 'How What changed works',
    description: 'What scans found between any two days, with the evidence before and after.',
    points: [
      '“Back again” had been fixed before. “No longer checkable” could be read before, and a failure there stays open.',
      'Choose an asset’s name for its whole timeline.',
    ],
    image: changes,
  },
};
