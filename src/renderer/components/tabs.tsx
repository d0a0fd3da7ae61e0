import { makeStyles, mergeClasses, Tab, TabList, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { HAIRLINE } from './layout.tsx';

const useStyles = makeStyles({
  tabs: { flexWrap: 'wrap', rowGap: tokens.spacingVerticalXS },
  ruled: { borderBottom: HAIRLINE },
});

/** A row of tabs with typed keys. It wraps where there is no room. */
export function Tabs<Key extends string>({
  label,
  tabs,
  value,
  size,
  ruled,
  className,
  onChange,
}: {
  label: string;
  tabs: readonly { key: Key; label: string }[];
  value: NoInfer<Key> | null;
  size?: 'small' | 'medium';
  /** With a line below, where no card's edge parts it from its content. */
  ruled?: boolean;
  className?: string;
  onChange: (key: NoInfer<Key>) => void;
}): ReactElement {
  const styles = useStyles();
  return (
    <TabList
      aria-label={label}
      size={size}
      className={mergeClasses(styles.tabs, ruled && styles.ruled, className)}
      selectedValue={value}
    >
      {tabs.map((tab) => (
        <Tab key={tab.key} value={tab.key} onClick={() => onChange(tab.key)}>
          {tab.label}
        </Tab>
      ))}
    </TabList>
  );
}
