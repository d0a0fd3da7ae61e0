import {
  Button,
  Input,
  makeStyles,
  mergeClasses,
  Text,
  tokens,
  useArrowNavigationGroup,
} from '@fluentui/react-components';
import { SearchRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { useSession } from '../../api/session.ts';
import { TONE_STYLES } from '../../components/badges.tsx';
import { number } from '../../components/format.ts';
import { Muted, Stack } from '../../components/layout.tsx';
import { Modal } from '../../components/overlays.tsx';
import { matchesSearch } from '../../components/search.ts';
import { ErrorNotice, Loading } from '../../components/states.tsx';
import { useOtherCompanies, type OtherCompany } from './other-companies.ts';

const SHOWN = 10;

const useStyles = makeStyles({
  switcher: { display: 'flex', flexDirection: 'column', gap: tokens.spacingVerticalS },
  choice: {
    justifyContent: 'space-between',
    gap: tokens.spacingHorizontalM,
    paddingInline: tokens.spacingHorizontalMNudge,
    fontWeight: tokens.fontWeightRegular,
    '> :last-child': { flexShrink: 0 },
  },
  first: { ...TONE_STYLES.brand },
});

export function CompanySwitcher({ onClose }: { onClose: () => void }): ReactElement {
  const styles = useStyles();
  const { switchCompany } = useSession();
  const arrowKeys = useArrowNavigationGroup({ axis: 'vertical', circular: true, tabbable: true });
  const [search, setSearch] = useState('');
  const { companies, clients } = useOtherCompanies();
  const matches = companies.filter(({ name }) => matchesSearch(name, search));
  const shown = matches.slice(0, SHOWN);

  function choose(choice: OtherCompany | undefined): void {
    if (!choice) return;
    onClose();
    switchCompany(choice.id, choice.path);
  }

  return (
    <Modal title="Switch company" width={472} onClose={onClose}>
      <div className={styles.switcher} {...arrowKeys}>
        <Input
          ref={focusSoon}
          aria-label="Search companies"
          placeholder="Search companies"
          autoComplete="off"
          contentBefore={<SearchRegular />}
          value={search}
          onKeyDown={({ key }) => key === 'Enter' && search !== '' && choose(shown[0])}
          onChange={(_, { value }) => setSearch(value)}
        />
        <Stack>
          {shown.map((choice, index) => (
            <Button
              key={choice.id}
              appearance="subtle"
              className={mergeClasses(styles.choice, index === 0 && search !== '' && styles.first)}
              onClick={() => choose(choice)}
            >
              <Text truncate wrap={false}>
                {choice.name}
              </Text>
              <Muted>{choice.note}</Muted>
            </Button>
          ))}
        </Stack>
        {clients.isLoading && <Loading label="Loading clients" />}
        <ErrorNotice error={clients.error} />
        {matches.length === 0 && !clients.isLoading && <Muted>No other company matches.</Muted>}
        {matches.length > SHOWN && (
          <Muted>Type to find the other {number(matches.length - SHOWN)}.</Muted>
        )}
      </div>
    </Modal>
  );
}

/** After the dialog has put the focus on its first control, which is Close. */
function focusSoon(input: HTMLInputElement | null): void {
  setTimeout(() => input?.focus());
}
