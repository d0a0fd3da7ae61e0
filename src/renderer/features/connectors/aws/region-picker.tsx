import { Field, makeStyles, Radio, RadioGroup, tokens } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { CheckGroup } from '../../../components/check-group.tsx';
import { TextField } from '../../../components/form.tsx';

const useStyles = makeStyles({
  regions: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(145px, 1fr))',
    paddingLeft: tokens.spacingHorizontalXXL,
  },
});

/** Null is every enabled region. */
export type RegionChoice = string[] | null;

export function choiceOf(regions: string[] = []): RegionChoice {
  return regions.length > 0 ? regions : null;
}

export function RegionPicker({
  enabled,
  value,
  onChange,
}: {
  /** Empty when AWS would not list them; then they are typed. */
  enabled: string[];
  value: RegionChoice;
  onChange: (value: RegionChoice) => void;
}): ReactElement {
  const styles = useStyles();
  const [saved] = useState(value ?? []);
  const [typed, setTyped] = useState(saved.join(', '));
  const offered = [...new Set([...enabled, ...saved])].toSorted();
  return (
    <div>
      <Field label="Regions">
        <RadioGroup
          value={value ? 'some' : 'all'}
          onChange={(_, data) => onChange(data.value === 'all' ? null : split(typed))}
        >
          <Radio
            value="all"
            label={
              enabled.length > 0
                ? `Every enabled region (${enabled.length} now)`
                : 'Every enabled region'
            }
          />
          <Radio value="some" label="Only some regions" />
        </RadioGroup>
      </Field>
      {value &&
        (enabled.length > 0 ? (
          <CheckGroup
            label="Regions to scan"
            className={styles.regions}
            options={offered.map((region) => ({ value: region, label: region }))}
            chosen={value}
            onChange={onChange}
          />
        ) : (
          <TextField
            label="Regions to scan"
            hint="The enabled regions could not be listed. Type their codes, with commas between."
            placeholder="us-east-1, eu-west-1"
            name="regions"
            value={typed}
            onChange={(text) => {
              setTyped(text);
              onChange(split(text));
            }}
          />
        ))}
    </div>
  );
}

function split(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

/** To the server an empty list means every region, which is not what ticking none means. */
export function regionMistake(value: RegionChoice): Error | null {
  return value?.length === 0 ? new Error('Choose at least one region.') : null;
}
