import { useEffect, useEffectEvent } from 'react';
import type { MenuChoice } from '../../shared/desktop-commands.ts';
import { onDesktopEvent } from '../api/desktop.ts';
import { useSession } from '../api/session.ts';
import { useNotify } from '../components/use-notify.tsx';
import { hasOtherCompanies, openSwitcher } from './company-switch.tsx';

/** Acts on the entries of the system's menu that depend on the company on screen. */
export function DesktopMenu(): null {
  const session = useSession();
  const { notify } = useNotify();
  const act = useEffectEvent((choice: MenuChoice) => {
    const { company, switchCompany } = session;
    // A client has neither screen, so its provider's opens.
    const ownId = company.managedBy?.id ?? company.id;
    if (choice === 'settings') switchCompany(ownId, '/setting');
    else if (choice === 'companies') switchCompany(ownId, '/companies');
    else if (hasOtherCompanies(session)) openSwitcher();
    else notify('info', 'You have no other company to switch to.');
  });
  useEffect(() => onDesktopEvent((event) => event.type === 'menu' && act(event.choice)), []);
  return null;
}
