// The only places that an answer may link to. Any other address could carry data away.

export function opportunityLink(id: string): string {
  return `/opportunities?opportunity=${id}`;
}

export function assetLink(id: string): string {
  return `/assets?asset=${id}`;
}

export function personLink(id: string): string {
  return `/identity-access?user=${id}`;
}

export function alertsLink(integrationId: string): string {
  return `/ransomware-protection/alerts?account=${integrationId}`;
}

const ALLOWED =
  /^\/(dashboard|changes|opportunities|assets|identity-access|ransomware-protection\/alerts)(\?(opportunity|asset|user|account)=[\w-]{1,64})?$/;

export function isAssistantLink(href: string): boolean {
  return ALLOWED.test(href);
}
