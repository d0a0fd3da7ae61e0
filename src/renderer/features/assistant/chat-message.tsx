import { makeStyles, mergeClasses, Spinner, Text, tokens } from '@fluentui/react-components';
import dayjs from 'dayjs';
import type { ReactElement, ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { isAssistantLink } from '../../../shared/domain/assistant-links.ts';
import { HAIRLINE, Muted, Row, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import type { Message } from './use-conversation.ts';

const useStyles = makeStyles({
  bubble: {
    padding: `${tokens.spacingVerticalS} ${tokens.spacingHorizontalM}`,
    borderRadius: tokens.borderRadiusXLarge,
    backgroundColor: tokens.colorNeutralBackground2,
    overflowWrap: 'anywhere',
    flexShrink: 0,
  },
  own: {
    alignSelf: 'flex-end',
    maxWidth: '85%',
    whiteSpace: 'pre-wrap',
    backgroundColor: tokens.colorBrandBackground2,
  },
  markdown: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    gap: tokens.spacingVerticalS,
    '& :is(p, ul, ol, pre, blockquote)': { margin: 0 },
    '& :is(ul, ol)': { paddingLeft: tokens.spacingHorizontalXL },
    '& li + li': { marginTop: tokens.spacingVerticalXS },
    '& code': { fontFamily: tokens.fontFamilyMonospace, fontSize: tokens.fontSizeBase200 },
    '& pre': {
      whiteSpace: 'pre-wrap',
      padding: tokens.spacingHorizontalS,
      border: HAIRLINE,
      borderRadius: tokens.borderRadiusMedium,
    },
    '& table': { borderCollapse: 'collapse', fontSize: tokens.fontSizeBase200 },
    '& :is(th, td)': { border: HAIRLINE, padding: tokens.spacingHorizontalXS, textAlign: 'left' },
  },
});

function Subheading({ children }: { children?: ReactNode }): ReactElement {
  return (
    <Text as="p" weight="semibold">
      {children}
    </Text>
  );
}

/** A link out, or an image, would send whatever a planted instruction put in its address. */
function OwnLink({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (href === undefined || !isAssistantLink(href)) return children;
  return (
    <AppLink inline to={href}>
      {children}
    </AppLink>
  );
}

const COMPONENTS: Components = {
  a: OwnLink,
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, Subheading])),
};

export function ChatMessage({
  message,
  isPending,
}: {
  message: Message;
  isPending: boolean;
}): ReactElement {
  const styles = useStyles();
  const { content, ending, failure, reading, subject } = message;
  const time = dayjs(message.timestamp).format('HH:mm');
  if (message.role === 'user') {
    return (
      <Stack className={mergeClasses(styles.bubble, styles.own)}>
        <Text>{content}</Text>
        <Muted>{subject?.name ? `${time} · About: ${subject.name}` : time}</Muted>
      </Stack>
    );
  }
  return (
    <Stack gap="s" className={styles.bubble}>
      {content && (
        <div className={styles.markdown}>
          <Markdown
            skipHtml
            remarkPlugins={[remarkGfm]}
            disallowedElements={['img', 'input']}
            components={COMPONENTS}
          >
            {content}
          </Markdown>
        </div>
      )}
      {ending?.links.map(({ title, link }) => (
        <div key={link}>
          <OwnLink href={link}>{title}</OwnLink>
        </div>
      ))}
      {failure !== undefined && (
        <div role="alert">
          <Text block>Sorry, I encountered an error. Please try again.</Text>
          <Muted>{failure}</Muted>
        </div>
      )}
      {isPending && !ending && (
        <Row>
          <Spinner size="extra-tiny" aria-hidden />
          <Muted>{reading ? `Reading ${reading}…` : 'Typing…'}</Muted>
        </Row>
      )}
      {ending && (
        <Muted>
          {time} ·{' '}
          {ending.model ? `Written by ${ending.model}` : 'From your data; no model is in use'}
        </Muted>
      )}
      {!isPending && !ending && failure === undefined && <Muted>Stopped.</Muted>}
    </Stack>
  );
}
