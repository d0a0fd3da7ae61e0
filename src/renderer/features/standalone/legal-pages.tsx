import { makeStyles, Text, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { Brand } from '../../components/brand.tsx';
import { Heading, Stack } from '../../components/layout.tsx';
import { AppLink, ExternalLink } from '../../components/links.tsx';

type Parts = readonly (readonly [heading: string, text: ReactNode])[];

const LICENCE: Parts = [
  [
    'The licence',
    <>
      Parapet is free software under the{' '}
      <ExternalLink href="https://www.apache.org/licenses/LICENSE-2.0">
        Apache License, Version 2.0
      </ExternalLink>
      , which comes with it as the file LICENSE. You may use, copy, change and pass it on under
      those terms. This page only sums them up, and adds none.
    </>,
  ],
  [
    'No warranty',
    'It is provided as it is. A grade or a passed check says what Parapet read at the time, by its own rules; it does not prove that a company is secure or complies with any standard.',
  ],
  [
    'Your part',
    'Connect only accounts that you are allowed to inspect. Parapet only reads them. Review each suggested fix before you run it, since it changes your systems and not ours.',
  ],
  [
    'Servers run by others',
    'If someone else runs this server for you, their terms of service apply as well. Ask its operator for them.',
  ],
];

const PRIVACY: Parts = [
  [
    'Who holds your data',
    "Whoever runs this server, which in the desktop app is you. Parapet's makers receive nothing: it has no telemetry, advertising or tracking.",
  ],
  [
    'What is stored',
    'Your name, email, job title and picture; hashes of your password, sessions and recovery codes; the settings read from the accounts that your company connects, and the findings made from them; and an audit log of who did what. Access keys and authenticator secrets are encrypted.',
  ],
  [
    'Who can see it',
    "Your company's admins, and the admins of any service provider that it has accepted. The operator sees each company's name, size and plan in Parapet, and can read the database itself.",
  ],
  [
    'What leaves the server',
    'Read-only calls to the platforms that you connect. Where the operator has set them up: mail, through their SMTP server, and the feedback that you send, to their webhook.',
  ],
  [
    'Cookies',
    'One, in a browser, which keeps you logged in. Your theme and last company are kept in its local storage.',
  ],
  [
    'Deleting it',
    "Disconnecting an account deletes its assets, findings and history. Removing a member who belongs to no other company deletes their account. The audit log keeps its entries, names included. For anything else, ask this server's operator.",
  ],
];

const useStyles = makeStyles({
  page: { maxWidth: '680px', marginInline: 'auto', padding: `48px ${tokens.spacingHorizontalXXL}` },
  title: { margin: 0 },
});

export function EulaPage(): ReactElement {
  return <Document title="End-user licence agreement" parts={LICENCE} />;
}

export function PrivacyPage(): ReactElement {
  return <Document title="Privacy policy" parts={PRIVACY} />;
}

function Document({ title, parts }: { title: string; parts: Parts }): ReactElement {
  const styles = useStyles();
  return (
    <main className={styles.page}>
      <title>{`${title} · Parapet`}</title>
      <Stack gap="xl">
        <Brand />
        <Text as="h1" size={700} weight="semibold" className={styles.title}>
          {title}
        </Text>
        {parts.map(([heading, text]) => (
          <Stack key={heading} gap="xs">
            <Heading>{heading}</Heading>
            <div>{text}</div>
          </Stack>
        ))}
        <AppLink to="/">Back to Parapet</AppLink>
      </Stack>
    </main>
  );
}
