import { makeStyles, tokens } from '@fluentui/react-components';
import { ArrowLeftRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { AppLink } from './links.tsx';

const useStyles = makeStyles({
  link: {
    display: 'inline-flex',
    alignItems: 'center',
    alignSelf: 'flex-start',
    gap: tokens.spacingHorizontalXS,
  },
});

export function BackLink({ to, children }: { to: string; children: string }): ReactElement {
  return (
    <AppLink to={to} className={useStyles().link}>
      <ArrowLeftRegular />
      {children}
    </AppLink>
  );
}
