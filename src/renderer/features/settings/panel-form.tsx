import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { BusyButton } from '../../components/buttons.tsx';
import { Row, Stack } from '../../components/layout.tsx';
import { PlainForm } from '../../components/plain-form.tsx';
import { ErrorNotice } from '../../components/states.tsx';

const useStyles = makeStyles({
  fields: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(min(280px, 100%), 1fr))',
    alignItems: 'start',
    gap: `${tokens.spacingVerticalM} ${tokens.spacingHorizontalL}`,
  },
});

/** A few fields and the button that saves them. */
export function PanelForm({
  submitLabel = 'Save',
  busy,
  error,
  onSubmit,
  actions,
  children,
}: {
  submitLabel?: string;
  busy: boolean;
  error: Error | null;
  onSubmit: () => void;
  actions?: ReactNode;
  children: ReactNode;
}): ReactElement {
  const styles = useStyles();
  return (
    <PlainForm busy={busy} onSubmit={onSubmit}>
      <Stack gap="m">
        <div className={styles.fields}>{children}</div>
        <ErrorNotice error={error} />
        <Row wrap>
          <BusyButton type="submit" appearance="primary" busy={busy}>
            {submitLabel}
          </BusyButton>
          {actions}
        </Row>
      </Stack>
    </PlainForm>
  );
}
