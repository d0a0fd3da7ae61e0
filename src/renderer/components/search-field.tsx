import { makeStyles, SearchBox } from '@fluentui/react-components';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';

const useStyles = makeStyles({ box: { flex: '1 1 160px', maxWidth: '320px', minWidth: 0 } });

/** Reports what was typed after a short pause. */
export function SearchField({
  label,
  value,
  pauseMs = 250,
  onChange,
}: {
  label: string;
  value: string;
  pauseMs?: number;
  onChange: (value: string) => void;
}): ReactElement {
  const [draft, setDraft] = useState<string | null>(null);
  const report = useEffectEvent(onChange);
  useEffect(() => {
    if (draft === null) return undefined;
    const timer = setTimeout(() => {
      report(draft);
      setDraft(null);
    }, pauseMs);
    return () => clearTimeout(timer);
  }, [draft, pauseMs]);
  return (
    <SearchBox
      className={useStyles().box}
      aria-label={label}
      placeholder={label}
      maxLength={200}
      value={draft ?? value}
      onChange={(_, data) => setDraft(data.value)}
    />
  );
}
