import { lazy, Suspense, useEffect, type ReactElement } from 'react';
import { create } from 'zustand';
import { useSession, type Session } from '../api/session.ts';

const CompanySwitcher = lazy(async () => ({
  default: (await import('../features/portfolio/company-switcher.tsx')).CompanySwitcher,
}));

const useSwitcher = create<{ isOpen: boolean }>(() => ({ isOpen: false }));

export function openSwitcher(): void {
  useSwitcher.setState({ isOpen: true });
}

function closeSwitcher(): void {
  useSwitcher.setState({ isOpen: false });
}

export function hasOtherCompanies({ member, seesPortfolio, isCompanyMode }: Session): boolean {
  const hasOwnSample = member.sampleCompany !== null && !member.isGuest;
  return seesPortfolio || isCompanyMode || hasOwnSample || member.otherCompanies.length > 0;
}

/** Hosts the switcher, which Ctrl+K opens from any page. */
export function CompanySwitch(): ReactElement {
  const isOffered = hasOtherCompanies(useSession());
  const { isOpen } = useSwitcher();
  useEffect(() => {
    if (!isOffered) return undefined;
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      openSwitcher();
    };
    addEventListener('keydown', onKey);
    return () => {
      removeEventListener('keydown', onKey);
      closeSwitcher();
    };
  }, [isOffered]);
  return <Suspense>{isOpen && <CompanySwitcher onClose={closeSwitcher} />}</Suspense>;
}
