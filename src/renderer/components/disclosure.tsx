import {
  Accordion,
  AccordionHeader,
  AccordionItem,
  AccordionPanel,
  makeStyles,
  tokens,
} from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';

const useStyles = makeStyles({
  header: { '> button': { paddingInline: 0, fontSize: 'inherit' } },
  panel: { margin: `${tokens.spacingVerticalXS} 0 0` },
});

/** Detail that stays folded until it is asked for. */
export function Disclosure({
  title,
  children,
}: {
  title: string;
  children: ReactNode;
}): ReactElement {
  const styles = useStyles();
  return (
    <Accordion collapsible>
      <AccordionItem value="detail">
        <AccordionHeader size="small" className={styles.header}>
          {title}
        </AccordionHeader>
        <AccordionPanel className={styles.panel}>{children}</AccordionPanel>
      </AccordionItem>
    </Accordion>
  );
}
