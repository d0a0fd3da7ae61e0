import { makeStyles, Text, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { Row, Stack } from '../../components/layout.tsx';

export interface SlideProps {
  onBack: () => void;
  onNext: () => void;
}

const useStyles = makeStyles({
  title: { margin: 0, outline: 'none' },
  actions: { justifyContent: 'flex-end', paddingTop: tokens.spacingVerticalS },
});

/** The button that led here is gone, so the keyboard and a screen reader start again from the title. */
const takeFocus = (title: HTMLElement | null): void => title?.focus();

export function Slide({
  title,
  lead,
  actions,
  children,
}: {
  title: string;
  lead: string;
  actions: ReactNode;
  children?: ReactNode;
}): ReactElement {
  const styles = useStyles();
  return (
    <Stack gap="l">
      <Stack gap="xs">
        <Text
          as="h1"
          size={600}
          weight="semibold"
          tabIndex={-1}
          ref={takeFocus}
          className={styles.title}
        >
          {title}
        </Text>
        {lead}
      </Stack>
      {children}
      <Row wrap className={styles.actions}>
        {actions}
      </Row>
    </Stack>
  );
}
