import { Select, type SelectProps } from '@fluentui/react-components';
import type { ReactElement } from 'react';

/** A drop-down of typed values. Name it with a Field around it, or with `aria-label`. */
export function Choice<Value extends string | number>({
  options,
  label,
  onChange,
  ...select
}: Pick<SelectProps, 'aria-label' | 'name' | 'size' | 'disabled' | 'className'> & {
  value: Value;
  options: readonly Value[];
  label: (value: Value) => string;
  onChange: (value: Value) => void;
}): ReactElement {
  return (
    <Select
      {...select}
      onChange={({ target }) => onChange(options[target.selectedIndex] ?? select.value)}
    >
      {options.map((value) => (
        <option key={value} value={value}>
          {label(value)}
        </option>
      ))}
    </Select>
  );
}
