/** Tokens are issued for this name, although the API is served under another. */
export const DEFENDER_RESOURCE = 'https://api.securitycenter.microsoft.com/';

/** Delegated permissions of the API that Entra lists as WindowsDefenderATP. */
export const DEFENDER_PERMISSIONS: readonly { name: string; why: string }[] = [
  { name: 'Machine.Read', why: 'Lists the devices, with their risk, sensor and antivirus.' },
  { name: 'Alert.Read', why: 'Finds serious alerts that nobody has resolved.' },
  { name: 'Vulnerability.Read', why: 'Finds devices that a public exploit would work on.' },
];
