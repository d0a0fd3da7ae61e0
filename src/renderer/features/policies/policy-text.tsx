import { makeStyles, tokens } from '@fluentui/react-components';
import { memo, type ReactElement } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { HAIRLINE } from '../../components/layout.tsx';
import { ExternalLink } from '../../components/links.tsx';

const useStyles = makeStyles({
  text: {
    maxWidth: '760px',
    lineHeight: 1.55,
    overflowWrap: 'break-word',
    '> :first-child': { marginTop: 0 },
    '& h3': {
      margin: '1.4em 0 0.4em',
      fontSize: tokens.fontSizeBase400,
      fontWeight: tokens.fontWeightSemibold,
    },
    '& :is(h4, h5, h6)': { margin: '1.2em 0 0.3em', fontSize: 'inherit' },
    '& :is(p, ul, ol, table)': { margin: '0 0 0.8em' },
    '& :is(ul, ol)': { paddingLeft: tokens.spacingHorizontalXXL },
    '& li': { marginBottom: tokens.spacingVerticalXXS },
    '& table': { width: '100%', borderCollapse: 'collapse', tableLayout: 'fixed' },
    '& :is(th, td)': {
      padding: '6px 12px 6px 0',
      borderBottom: HAIRLINE,
      textAlign: 'start',
      verticalAlign: 'top',
    },
    '& th': { fontWeight: tokens.fontWeightSemibold },
    '& pre': { whiteSpace: 'pre-wrap' },
    '& code': { fontFamily: tokens.fontFamilyMonospace },
    '& blockquote': { margin: 0, paddingLeft: tokens.spacingHorizontalM, borderLeft: HAIRLINE },
  },
});

const PARTS: Components = {
  h1: 'h3',
  h2: 'h3',
  h3: 'h4',
  img: ({ alt }) => alt,
  input: ({ checked }) => (checked ? '[x]' : '[ ]'),
  a: ({ href = '', children }) =>
    /^(https?|mailto):/i.test(href) ? (
      <ExternalLink href={href}>{children}</ExternalLink>
    ) : (
      children
    ),
};

/** HTML stays text, and no image is loaded. */
export const PolicyText = memo(function PolicyText({
  markdown,
}: {
  markdown: string;
}): ReactElement {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- So that keys scroll it.
    <div tabIndex={0} className={useStyles().text}>
      <Markdown remarkPlugins={[remarkGfm]} components={PARTS}>
        {markdown}
      </Markdown>
    </div>
  );
});
