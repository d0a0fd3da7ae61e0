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
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { listClients } from '../../../shared/contract/portfolio.ts';
import { routeKey } from '../../../shared/contract/route.ts';
import { ROLE_LABELS } from '../../../shared/domain/role.ts';
import { call } from '../../api/call.ts';
import { useSession, type Session } from '../../api/session.ts';
import { TONE_STYLES } from '../../components/badges.tsx';
import { number } from '../../components/format.ts';
import { Muted, Stack } from '../../components/layout.tsx';
import { Modal } from '../../components/overlays.tsx';
import { ErrorNotice, Loading } from '../../components/states.tsx';
import { matchesSearch } from './client-filter.ts';

const SHOWN = 10;
const NAMES_ONLY = { isIncludedOpportunity: false };

interface Choice {
  id: string;
  name: string;
  note: string;
  path?: string;
}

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
  const session = useSession();
  const arrowKeys = useArrowNavigationGroup({ axis: 'vertical', circular: true, tabbable: true });
  const { pathname } = useLocation();
  const [search, setSearch] = useState('');
  const { company, isCompanyMode, seesPortfolio, switchCompany } = session;
  const companyId = seesPortfolio ? company.id : company.managedBy?.id;
  const clients = useQuery({
    queryKey: [companyId, routeKey(listClients), NAMES_ONLY],
    queryFn: ({ signal }) => call(listClients, NAMES_ONLY, { companyId, signal }),
    enabled: companyId !== undefined,
    staleTime: 0,
  });
  // From client to client the page stays the same, without its filters.
  const path = isCompanyMode ? pathname : undefined;
  const all: Choice[] = [
    ...ownCompanies(session),
    ...(clients.data?.companies ?? []).map(({ id, name }) => ({ id, name, note: 'Client', path })),
  ];
  const matches = all.filter(
    ({ id, name }, index) =>
      id !== company.id &&
      all.findIndex((one) => one.id === id) === index &&
      matchesSearch(name, search),
  );
  const shown = matches.slice(0, SHOWN);

  function choose(choice: Choice | undefined): void {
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

function ownCompanies({ member, company: { managedBy } }: Session): Choice[] {
  const { companyId, companyName, otherCompanies, sampleCompany } = member;
  return [
    ...(managedBy ? [{ ...managedBy, note: 'Portfolio', path: '/companies' }] : []),
    { id: companyId, name: companyName, note: 'Your company' },
    ...otherCompanies.map(({ id, name, role }) => ({ id, name, note: ROLE_LABELS[role] })),
    ...(sampleCompany ? [{ ...sampleCompany, note: 'Sample' }] : []),
  ];
}
