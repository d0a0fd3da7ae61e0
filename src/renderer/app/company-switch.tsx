import { lazy, Suspense, useEffect, type ReactElement } from 'react';
import { create } from 'zustand';
import type { Session } from '../api/session.ts';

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

export function CompanySwitch(): ReactElement {
  const { isOpen } = useSwitcher();
  useEffect(() => closeSwitcher, []);
  return <Suspense>{isOpen && <CompanySwitcher onClose={closeSwitcher} />}</Suspense>;
}
