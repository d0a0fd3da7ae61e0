import { Link, makeStyles, tokens } from '@fluentui/react-components';
import { OpenRegular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import { useHref, useLinkClickHandler, type To } from 'react-router-dom';

const useStyles = makeStyles({
  icon: { verticalAlign: 'middle', marginLeft: tokens.spacingHorizontalXS },
});

/** A Fluent link that the router follows. */
export function AppLink({
  to,
  ...props
}: {
  to: To;
  className?: string;
  /** Within a sentence: underlined, and as large as the text around it. */
  inline?: boolean;
  'aria-label'?: string;
  children: ReactNode;
}): ReactElement {
  return <Link as="a" href={useHref(to)} onClick={useLinkClickHandler(to)} {...props} />;
}

export function ExternalLink({
  href,
  children,
}: {
  href: string;
  children: ReactNode;
}): ReactElement {
  return (
    <Link href={href} target="_blank" rel="noreferrer">
      {children}
      <OpenRegular className={useStyles().icon} />
    </Link>
  );
}
