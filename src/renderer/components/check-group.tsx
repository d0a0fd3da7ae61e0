import { Checkbox, makeStyles, mergeClasses } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';

const useStyles = makeStyles({
  group: {
    display: 'flex',
    flexDirection: 'column',
    border: 0,
    margin: 0,
    padding: 0,
    minWidth: 0,
    overflowWrap: 'anywhere',
  },
});

export function CheckGroup<Value extends string | number>({
  label,
  options,
  chosen,
  className,
  onChange,
}: {
  label: string;
  options: readonly { value: Value; label: ReactNode }[];
  chosen: readonly Value[];
  className?: string;
  onChange: (chosen: Value[]) => void;
}): ReactElement {
  const styles = useStyles();
  return (
    <fieldset aria-label={label} className={mergeClasses(styles.group, className)}>
      {options.map((option) => (
        <Checkbox
          key={option.value}
          label={{ children: option.label }}
          checked={chosen.includes(option.value)}
          onChange={(_, { checked }) =>
            onChange(
              checked ? [...chosen, option.value] : chosen.filter((one) => one !== option.value),
            )
          }
        />
      ))}
    </fieldset>
  );
}
