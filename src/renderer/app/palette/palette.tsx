/* oxlint-disable jsx-a11y/prefer-tag-over-role, jsx-a11y/click-events-have-key-events -- No element is a combobox's list, and its keys are the field's. */
import {
  Dialog,
  DialogSurface,
  Input,
  makeStyles,
  mergeClasses,
  Spinner,
  Text,
  tokens,
} from '@fluentui/react-components';
import { SearchRegular } from '@fluentui/react-icons';
import { useEffect, useId, useState, type KeyboardEvent, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { useSession } from '../../api/session.ts';
import { TONE_STYLES } from '../../components/badges.tsx';
import { ClientLabel } from '../../components/client-label.tsx';
import { number } from '../../components/format.ts';
import { Muted, PHONE, Row, Stack } from '../../components/layout.tsx';
import { useKeptFocus } from '../../components/overlays.tsx';
import { Notice } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { useTyped } from './typed.ts';
import { useResults, type Result } from './use-results.ts';

const useStyles = makeStyles({
  surface: {
    maxWidth: '640px',
    marginTop: '10dvh',
    '& input': { textOverflow: 'ellipsis' },
    padding: tokens.spacingHorizontalM,
    [PHONE]: { marginTop: tokens.spacingVerticalS, maxWidth: 'calc(100vw - 16px)' },
  },
  list: { maxHeight: '60dvh', overflowY: 'auto', scrollPaddingTop: '32px' },
  heading: { padding: `${tokens.spacingVerticalS} ${tokens.spacingHorizontalS} 2px` },
  option: {
    display: 'flex',
    alignItems: 'baseline',
    justifyContent: 'space-between',
    columnGap: tokens.spacingHorizontalL,
    padding: `${tokens.spacingVerticalSNudge} ${tokens.spacingHorizontalS}`,
    borderRadius: tokens.borderRadiusLarge,
    cursor: 'pointer',
    [PHONE]: { flexDirection: 'column', '> *': { maxWidth: '100%' } },
  },
  active: { ...TONE_STYLES.brand, outline: `${tokens.strokeWidthThin} solid transparent` },
  note: { flexShrink: 0, maxWidth: '42%', [PHONE]: { maxWidth: '100%' } },
  quiet: { color: tokens.colorNeutralForeground3 },
  footer: { paddingInline: tokens.spacingHorizontalS },
  keys: { [PHONE]: { display: 'none' } },
});

export function PaletteOverlay(): ReactElement | null {
  return useUrlState().params.has('palette') ? <Palette /> : null;
}

function Palette(): ReactElement {
  const styles = useStyles();
  const id = useId();
  const navigate = useNavigate();
  const { seesSecurity, switchCompany } = useSession();
  const { push, replace } = useUrlState();
  const typed = useTyped(({ text }) => text);
  const [wanted, setActive] = useState(0);
  const { groups, isSearching } = useResults(typed.trim());
  const results = groups.flatMap((group) => group.results);
  const active = Math.min(wanted, results.length - 1);
  const activeId = `${id}-${active}`;
  const close = (): void => replace({ palette: null });
  useEffect(() => {
    document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' });
  }, [activeId]);

  function choose({ to, companyId }: Result): void {
    close();
    if (typeof to === 'object') push(to);
    else if (companyId) switchCompany(companyId, to);
    else if (to) void navigate(to);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const result = results[active];
    if (!result || event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') choose(result);
    else if (event.key === 'ArrowDown') setActive((active + 1) % results.length);
    else if (event.key === 'ArrowUp') setActive((active || results.length) - 1);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog open onOpenChange={close}>
      <DialogSurface
        aria-label="Go to"
        backdrop={{ appearance: 'dimmed' }}
        ref={useKeptFocus()}
        className={styles.surface}
      >
        <Stack gap="s">
          <ClientLabel />
          <Input
            role="combobox"
            size="large"
            aria-label="Go to"
            aria-expanded={results.length > 0}
            aria-controls={id}
            aria-activedescendant={results.length > 0 ? activeId : undefined}
            placeholder={
              seesSecurity ? 'Screen, company, finding, person or asset' : 'Screen or company'
            }
            autoComplete="off"
            maxLength={200}
            contentBefore={<SearchRegular />}
            contentAfter={isSearching ? <Spinner size="extra-tiny" aria-hidden /> : null}
            value={typed}
            onFocus={() => useTyped.setState({ isAwaited: false })}
            onKeyDown={onKeyDown}
            onChange={(_, { value }) => {
              useTyped.setState({ text: value });
              setActive(0);
            }}
          />
          <div
            id={id}
            role="listbox"
            aria-label="Results"
            hidden={results.length === 0}
            tabIndex={-1}
            className={styles.list}
            // The keys stay with the field.
            onMouseDown={(event) => event.preventDefault()}
          >
            {groups
              .filter((group) => group.results.length > 0)
              .map(({ name, results: shown, total }) => (
                <div key={name} role="group" aria-label={name}>
                  <div aria-hidden className={styles.heading}>
                    <Muted>
                      {name}
                      {total > shown.length && ` · ${shown.length} of ${number(total)}`}
                    </Muted>
                  </div>
                  {shown.map((result) => {
                    const at = results.indexOf(result);
                    return (
                      <div
                        key={at}
                        id={`${id}-${at}`}
                        role="option"
                        aria-selected={at === active}
                        tabIndex={-1}
                        className={mergeClasses(styles.option, at === active && styles.active)}
                        onMouseMove={() => setActive(at)}
                        onClick={() => choose(result)}
                      >
                        <Text truncate wrap={false} title={result.label}>
                          {result.label}
                        </Text>
                        <Text
                          size={200}
                          truncate
                          wrap={false}
                          className={mergeClasses(styles.note, at !== active && styles.quiet)}
                        >
                          {result.note}
                        </Text>
                      </div>
                    );
                  })}
                </div>
              ))}
          </div>
          {groups.map(
            ({ name, error }) =>
              error && (
                <Notice key={name} intent="warning" title={`${name} could not be searched.`}>
                  {error.message}
                </Notice>
              ),
          )}
          <Row spread className={styles.footer}>
            <output>
              {results.length === 0 && (isSearching ? 'Searching…' : 'Nothing matches.')}
            </output>
            <span className={styles.keys}>
              <Muted>↑ ↓ to choose · Enter to open · Esc to close</Muted>
            </span>
          </Row>
        </Stack>
      </DialogSurface>
    </Dialog>
  );
}
