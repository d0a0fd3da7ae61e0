export type RiskLetter = 'A+' | 'A' | 'B' | 'C' | 'D' | 'F';

export interface RiskPart {
  label: string;
  points: number;
}

export interface Risk {
  /** From 0 to 100. */
  score: number;
  /** Only what added points. */
  parts: RiskPart[];
  /** What the sum of the parts was multiplied by. */
  factor: number;
  /** Facts that could not be read. They add nothing, so the true score may be higher. */
  unknowns: string[];
}

/** Null is a fact that could not be read; `none` is one that does not exist for this person. */
export interface IdentityFacts {
  hasMfa: boolean | 'none' | null;
  passwordAgeDays: number | 'none' | null;
  daysSinceSeen: number | 'never' | null;
  isDisabled: boolean | null;
  hasConsole: boolean | null;
  hasCli: boolean | null;
  applications: number;
  opportunities: number;
  /** From 1 to 4. */
  criticality: number;
}

type Steps = readonly (readonly [bound: number, points: number])[];

function over(value: number, steps: Steps): number {
  return steps.find(([bound]) => value > bound)?.[1] ?? 0;
}

function atLeast(value: number, steps: Steps): number {
  return steps.find(([bound]) => value >= bound)?.[1] ?? 0;
}

// prettier-ignore
const STEPS = {
  passwordAge: [[90, 20], [60, 15], [30, 10]],
  lastSeen: [[90, 15], [30, 10], [7, 5]],
  applications: [[10, 15], [7, 12], [5, 8], [3, 5]],
  opportunities: [[10, 30], [7, 25], [5, 20], [3, 15], [1, 10]],
  fallbackPasswordAge: [[90, 10], [60, 5]],
  fallbackLastLogin: [[90, 10], [30, 5], [7, 2]],
} as const satisfies Record<string, Steps>;

function total(parts: RiskPart[], factor: number, unknowns: string[]): Risk {
  const sum = parts.reduce((points, part) => points + part.points, 0);
  return {
    score: Math.min(100, Math.round(sum * factor)),
    parts: parts.filter(({ points }) => points > 0),
    factor,
    unknowns,
  };
}

/** Behaviour adds up to 70, access 40 and opportunities 30. */
export function identityRisk(facts: IdentityFacts): Risk {
  const { passwordAgeDays: age, daysSinceSeen: idle, applications, opportunities } = facts;
  const parts = [
    { label: 'No MFA', points: facts.hasMfa === false ? 25 : 0 },
    {
      label: `Password is ${age} days old`,
      points: typeof age === 'number' ? over(age, STEPS.passwordAge) : 0,
    },
    idle === 'never'
      ? { label: 'Never signed in', points: 15 }
      : { label: `Last seen ${idle} days ago`, points: over(idle ?? 0, STEPS.lastSeen) },
    { label: 'Account is disabled', points: facts.isDisabled ? 10 : 0 },
    { label: 'Admin access', points: facts.hasConsole ? 15 : 0 },
    { label: 'Command-line access', points: facts.hasCli ? 10 : 0 },
    { label: `${applications} applications`, points: atLeast(applications, STEPS.applications) },
    {
      label: `${opportunities} open ${opportunities === 1 ? 'opportunity' : 'opportunities'}`,
      points: atLeast(opportunities, STEPS.opportunities),
    },
  ];
  const named = {
    MFA: facts.hasMfa,
    'Password age': age,
    'Last sign-in': idle,
    Status: facts.isDisabled,
    'Admin access': facts.hasConsole,
    'Command-line access': facts.hasCli,
  };
  const unknowns = Object.entries(named).flatMap(([name, fact]) => (fact === null ? [name] : []));
  return total(parts, 0.75 + 0.5 * (facts.criticality / 4), unknowns);
}

const IDENTITY_GRADES = [
  [90, 'F', 'Critical'],
  [75, 'D', 'Very High'],
  [60, 'C', 'High'],
  [40, 'B', 'Medium'],
  [20, 'A', 'Low'],
] as const;

export function identityGrade(score: number): { letter: RiskLetter; level: string } {
  const [, letter, level] = IDENTITY_GRADES.find(([least]) => score >= least) ?? [
    0,
    'A+',
    'Very Low',
  ];
  return { letter, level };
}

export interface FallbackFacts {
  /** Open opportunities, by priority. */
  open: { high: number; medium: number; low: number };
  hasMfa: boolean | null;
  passwordAgeDays: number | null;
  isAdmin: boolean;
  hasAws: boolean;
  platforms: number;
  daysSinceLogin: number | null;
  isActive: boolean;
}

/** For a person whom the server gave no score. Its own scale is `fallbackGrade`. */
export function fallbackRisk(facts: FallbackFacts, criticality: number = 3): Risk {
  const { open, passwordAgeDays, daysSinceLogin } = facts;
  const parts = [
    {
      label: 'Opportunities',
      points: Math.min(40, (100 * open.high + 10 * open.medium + open.low) / 5),
    },
    {
      label: 'Authentication',
      points:
        (facts.hasMfa === false ? 15 : 0) + over(passwordAgeDays ?? 0, STEPS.fallbackPasswordAge),
    },
    {
      label: 'Privileges',
      points: (facts.isAdmin ? 10 : 0) + (facts.hasAws ? 5 : 0) + (facts.platforms > 2 ? 3 : 0),
    },
    {
      label: 'Activity',
      points: over(daysSinceLogin ?? Infinity, STEPS.fallbackLastLogin) + (facts.isActive ? 0 : 5),
    },
  ];
  return total(parts, criticality / 4, facts.hasMfa === null ? ['MFA'] : []);
}

export function fallbackGrade(score: number): RiskLetter {
  return (['A', 'B', 'C', 'D'] as const)[Math.floor(score / 20)] ?? 'F';
}
