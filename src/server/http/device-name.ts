type Marks = readonly (readonly [mark: string, name: string])[];

// Browsers also claim to be the ones after them in each list.
const BROWSERS: Marks = [
  ['lightMyRequest', 'the desktop app'],
  ['Edg/', 'Edge'],
  ['Firefox/', 'Firefox'],
  ['Chrome/', 'Chrome'],
  ['Safari/', 'Safari'],
];

const SYSTEMS: Marks = [
  ['Android', 'Android'],
  ['iPhone', 'iOS'],
  ['iPad', 'iOS'],
  ['Windows', 'Windows'],
  ['Mac OS', 'macOS'],
  ['Linux', 'Linux'],
];

/** Enough for a person to tell their sessions apart. */
export function deviceName(userAgent: string = ''): string {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (marks) => marks.find(([mark]) => userAgent.includes(mark))?.[1],
  );
  return [browser ?? 'another program', system].filter(Boolean).join(' on ');
}
