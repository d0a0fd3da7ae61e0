import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { ChevronDownRegular, ChevronRightRegular } from '@fluentui/react-icons';
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { Stack } from './layout.tsx';

const useStyles = makeStyles({
  row: { paddingBlock: tokens.spacingVerticalS, overflowWrap: 'anywhere' },
  toggle: {
    width: '100%',
    justifyContent: 'flex-start',
    alignItems: 'flex-start',
    padding: `${tokens.spacingVerticalXXS} 0`,
    border: 'none',
    textAlign: 'start',
    color: tokens.colorNeutralForeground1,
  },
  indented: { paddingLeft: '26px' },
  detail: { paddingBlock: tokens.spacingVerticalS },
});

/** A list item that unfolds. It scrolls into view when it opens, as it may have by a link. */
export function ExpandingRow({
  title,
  summary,
  isOpen,
  onToggle,
  children,
}: {
  title: string;
  summary: ReactNode;
  isOpen: boolean;
  onToggle: () => void;
  children: ReactNode;
}): ReactElement {
  const styles = useStyles();
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isOpen) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);
  return (
    <li ref={row} className={styles.row}>
      <Button
        appearance="transparent"
        aria-expanded={isOpen}
        className={styles.toggle}
        icon={isOpen ? <ChevronDownRegular fontSize={16} /> : <ChevronRightRegular fontSize={16} />}
        onClick={onToggle}
      >
        {title}
      </Button>
      <div className={styles.indented}>
        {summary}
        {isOpen && (
          <Stack gap="m" className={styles.detail}>
            {children}
          </Stack>
        )}
      </div>
    </li>
  );
}
