import { Button, Link, makeStyles, ProgressBar, tokens } from '@fluentui/react-components';
import { OpenRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { ONBOARDING_KEY, WELCOME_KEY } from '../../../shared/contract/account.ts';
import { useMarkSeen } from '../../api/guide-keys.ts';
import { useServerInfo } from '../../api/server-info.ts';
import { useLogOut, useSession } from '../../api/session.ts';
import { Brand } from '../../components/brand.tsx';
import { Muted, PHONE, Row, Stack, Surface } from '../../components/layout.tsx';
import { Notice, Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import captions from '../../media/welcome.vtt?no-inline';
import video from '../../media/welcome.webm';
import { AboutYou } from './about-you.tsx';
import { FirstConnection } from './first-connection.tsx';
import { Slide, type SlideProps } from './slide.tsx';

const SLIDES = [Welcome, AboutYou, BrowserExtension, FirstConnection];
const RESUMES_AT = SLIDES.indexOf(BrowserExtension);

const useStyles = makeStyles({
  page: {
    boxSizing: 'border-box',
    maxWidth: '960px',
    marginInline: 'auto',
    padding: tokens.spacingHorizontalXXL,
    [PHONE]: { padding: tokens.spacingHorizontalM },
  },
  card: { padding: tokens.spacingHorizontalXXL, [PHONE]: { padding: tokens.spacingHorizontalL } },
  video: { width: '100%', aspectRatio: '16 / 9', borderRadius: tokens.borderRadiusLarge },
});

export function Onboarding(): ReactElement {
  const styles = useStyles();
  const { member, seesSecurity } = useSession();
  const { notifyError } = useNotify();
  const [index, setIndex] = useState(member.guideKeys.includes(WELCOME_KEY) ? RESUMES_AT : 0);
  const markSeen = useMarkSeen(notifyError);
  const logOut = useLogOut(notifyError);
  // A plan without findings has nothing to connect.
  const slides = seesSecurity ? SLIDES : SLIDES.slice(0, -1);
  const Current = slides[index] ?? Welcome;
  return (
    <main className={styles.page}>
      <title>Welcome · Parapet</title>
      <Stack gap="m">
        <Row>
          <Brand />
          <Row grow>
            <Muted>
              Step {index + 1} of {slides.length}
            </Muted>
          </Row>
          <Link onClick={() => logOut.mutate('/login')}>Log Out</Link>
        </Row>
        <ProgressBar aria-label="Steps done" value={index + 1} max={slides.length} />
        <Surface className={styles.card}>
          <Current
            onBack={() => setIndex(index - 1)}
            onNext={() =>
              index + 1 < slides.length ? setIndex(index + 1) : markSeen.mutate(ONBOARDING_KEY)
            }
          />
        </Surface>
      </Stack>
    </main>
  );
}

function Welcome({ onNext }: SlideProps): ReactElement {
  return (
    <Slide
      title="Welcome"
      lead="Half a minute on what Parapet does."
      actions={
        <Button appearance="primary" onClick={onNext}>
          Continue
        </Button>
      }
    >
      <video controls src={video} aria-label="A tour of Parapet" className={useStyles().video}>
        <track default kind="captions" src={captions} srcLang="en" label="English" />
      </video>
    </Slide>
  );
}

function BrowserExtension({ onBack, onNext }: SlideProps): ReactElement {
  const server = useServerInfo();
  const [wasOpened, setOpened] = useState(false);
  const url = server.data?.extensionUrl;
  return (
    <Slide
      title="Browser Extension"
      lead="This step is optional: Parapet needs no extension to scan your accounts."
      actions={
        <>
          <Button onClick={onBack}>Back</Button>
          <Button appearance="primary" onClick={onNext}>
            {wasOpened ? 'Continue' : 'Skip'}
          </Button>
        </>
      }
    >
      {!server.data && <Pending label="Loading" queries={[server]} />}
      {url === null && <Notice intent="info" title="This server offers no browser extension." />}
      {url && (
        <div>
          <Button
            as="a"
            href={url}
            target="_blank"
            rel="noreferrer"
            icon={<OpenRegular />}
            onClick={() => setOpened(true)}
          >
            Get it from the browser store
          </Button>
        </div>
      )}
    </Slide>
  );
}
