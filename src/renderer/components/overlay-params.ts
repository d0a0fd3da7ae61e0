import type { PlatformCode } from '../../shared/domain/platform.ts';
import type { UrlChanges } from './use-url-state.ts';

// Drawers and dialogs that any page can open are named in the address, where the shell sees them.
// Each function gives the change that opens one or, given null, closes it.

export function opportunityDrawer(id: string | null): UrlChanges {
  return { opportunity: id, findings: null, asset: null };
}

export function assetDrawer(id: string | null): UrlChanges {
  return { asset: id };
}

export function remediationDialog(opportunityId: string | null, externalId?: string): UrlChanges {
  return { fix: opportunityId, fixAsset: externalId ?? null };
}

export function connectorsDrawer(isOpen: true | null): UrlChanges {
  return { connectors: isOpen && 'open' };
}

export function importDialog(isOpen: true | null): UrlChanges {
  return { results: isOpen && 'import' };
}

export function checklistsDrawer(isOpen: true | null): UrlChanges {
  return { checklists: isOpen && 'open' };
}

/** The page that the drawer leads to, with the cursor on one item if it is named. */
export function checklistPage(integrationId: string, ruleCode?: string): string {
  return `/checklists/${integrationId}${ruleCode ? `?item=${ruleCode}` : ''}`;
}

/** With an account's id, it renews that account's credentials. */
export function connectDialog(platform: PlatformCode | null, integrationId?: string): UrlChanges {
  return { connect: platform, reconnect: integrationId ?? null, site: null };
}

export function inboxOverlay(view: 'popup' | 'open' | null): UrlChanges {
  return { inbox: view };
}

/** Only the Identity & Access page shows it. */
export function userDrawer(id: string | null): UrlChanges {
  return { user: id };
}
