import {
  Button,
  Dialog,
  DialogActions,
  DialogBody,
  DialogContent,
  DialogSurface,
  DialogTitle,
  DrawerBody,
  DrawerFooter,
  DrawerHeader,
  DrawerHeaderTitle,
  makeStyles,
  mergeClasses,
  OverlayDrawer,
  tokens,
} from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons';
import { useEffect, useState, type ReactElement, type ReactNode, type RefCallback } from 'react';
import { BusyButton } from './buttons.tsx';
import { ClientLabel } from './client-label.tsx';
import { HAIRLINE, Stack } from './layout.tsx';
import { PlainForm } from './plain-form.tsx';
import { ErrorNotice } from './states.tsx';

const TALL = '@media (min-height: 600px) and (min-width: 481px)';

const useStyles = makeStyles({
  header: { paddingBottom: tokens.spacingVerticalM, borderBottom: HAIRLINE },
  title: { overflowWrap: 'anywhere' },
  close: { alignSelf: 'flex-start' },
  drawerContent: { paddingBlock: tokens.spacingVerticalL },
  // Hung from the top, so that tabs and fields stay put as the content below them changes.
  dialog: { [TALL]: { marginTop: '7dvh' } },
  dialogBody: { [TALL]: { maxHeight: 'calc(90dvh - 50px)' } },
  // In the surface's padding, so that the dialog grows no taller.
  dialogClient: { margin: '-14px 0 0', height: '20px' },
  dialogContent: { paddingBlock: tokens.spacingVerticalS },
  // Beside the buttons, so that it is seen however far the content has scrolled.
  notice: { width: '100%' },
  surface: { ':focus': { outlineStyle: 'none' } },
  actions: {
    gridColumn: '1 / -1',
    '@media screen and (max-width: 480px)': { flexDirection: 'row' },
    justifySelf: 'stretch',
    justifyContent: 'flex-end',
    flexWrap: 'wrap',
  },
});

interface OverlayProps {
  title: ReactNode;
  width: number;
  onClose: () => void;
  actions?: ReactNode;
  children: ReactNode;
}

/** Drawers and dialogs are open for as long as they are rendered. */
export function SideDrawer({
  title,
  width,
  position = 'end',
  summary,
  onClose,
  actions,
  children,
}: OverlayProps & { position?: 'start' | 'end'; summary?: ReactNode }): ReactElement {
  const styles = useStyles();
  return (
    <OverlayDrawer
      open
      ref={useKeptFocus()}
      position={position}
      className={styles.surface}
      style={{ width }}
      onOpenChange={onClose}
    >
      <DrawerHeader role="none" className={styles.header}>
        <ClientLabel />
        <DrawerHeaderTitle
          heading={{ className: styles.title }}
          action={{ className: styles.close, children: <CloseButton onClose={onClose} /> }}
        >
          {title}
        </DrawerHeaderTitle>
        {summary}
      </DrawerHeader>
      <DrawerBody>
        <Stack gap="l" className={styles.drawerContent}>
          {children}
        </Stack>
      </DrawerBody>
      {actions && <DrawerFooter role="none">{actions}</DrawerFooter>}
    </OverlayDrawer>
  );
}

/** With `onSubmit` it is a form: Enter submits it, and a stray click outside does not lose it. */
export function Modal({
  title,
  width,
  onClose,
  onSubmit,
  notice,
  actions,
  children,
}: OverlayProps & { onSubmit?: () => void; notice?: ReactNode }): ReactElement {
  const styles = useStyles();
  return (
    <Dialog
      open
      onOpenChange={(_, { type }) => {
        if (!onSubmit || type !== 'backdropClick') onClose();
      }}
    >
      <DialogSurface
        backdrop={{ appearance: 'dimmed' }}
        ref={useKeptFocus()}
        className={mergeClasses(styles.surface, styles.dialog)}
        style={{ maxWidth: `min(${width}px, 100vw)` }}
      >
        <ClientLabel className={styles.dialogClient} />
        <PlainForm onSubmit={onSubmit}>
          <DialogBody className={styles.dialogBody}>
            <DialogTitle
              className={styles.title}
              action={onSubmit ? null : <CloseButton onClose={onClose} />}
            >
              {title}
            </DialogTitle>
            <DialogContent>
              <Stack gap="l" className={styles.dialogContent}>
                {children}
              </Stack>
            </DialogContent>
            {actions && (
              <DialogActions className={styles.actions}>
                {notice && <div className={styles.notice}>{notice}</div>}
                {actions}
              </DialogActions>
            )}
          </DialogBody>
        </PlainForm>
      </DialogSurface>
    </Dialog>
  );
}

export function FormDialog({
  submitLabel,
  busy,
  error,
  onSubmit,
  actions,
  children,
  ...modal
}: OverlayProps & {
  submitLabel: string;
  busy: boolean;
  error: Error | null;
  onSubmit: () => void;
}): ReactElement {
  return (
    <Modal
      {...modal}
      onSubmit={() => {
        if (!busy) onSubmit();
      }}
      notice={error && <ErrorNotice error={error} />}
      actions={
        <>
          {actions}
          <Button onClick={modal.onClose}>Cancel</Button>
          <BusyButton type="submit" appearance="primary" busy={busy}>
            {submitLabel}
          </BusyButton>
        </>
      }
    >
      {children}
    </Modal>
  );
}

function CloseButton({ onClose }: { onClose: () => void }): ReactElement {
  return (
    <Button appearance="subtle" aria-label="Close" icon={<DismissRegular />} onClick={onClose} />
  );
}

/**
 * Keeps the keyboard inside an overlay when the focused control goes away (a fixed asset's row,
 * say), and gives it back to whatever opened the overlay afterwards.
 */
export function useKeptFocus(): RefCallback<HTMLDivElement> {
  const [opener] = useState(() => document.activeElement);
  const [surface, setSurface] = useState<HTMLDivElement | null>(null);
  useEffect(() => {
    if (!surface) return undefined;
    const observer = new MutationObserver(() => {
      if (document.activeElement === document.body) surface.focus();
    });
    observer.observe(surface, { childList: true, subtree: true });
    return () => {
      observer.disconnect();
      if (document.activeElement !== document.body) return;
      const overlayBelow = [...document.querySelectorAll('[aria-modal=true]')].at(-1);
      const next = opener?.isConnected && opener !== document.body ? opener : overlayBelow;
      if (next instanceof HTMLElement) next.focus();
    };
  }, [surface, opener]);
  return setSurface;
}
