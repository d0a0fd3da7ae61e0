import type {
  AccessKey,
  HeldPolicy,
  UserCredentials,
} from '../../../src/scanner/platforms/aws/facts.ts';
import { allow, policy, SampleEstate, type SampleFacts } from './estate.ts';

const ADMINISTRATOR: HeldPolicy = {
  name: 'AdministratorAccess',
  arn: 'arn:aws:iam::aws:policy/AdministratorAccess',
  group: 'administrators',
  statements: policy(allow('*', '*')).Statement,
};

function addUser(
  estate: SampleEstate,
  name: string,
  credentials: UserCredentials,
  facts: SampleFacts,
): void {
  estate.addGlobal('iam-user', estate.arn('iam', `user/${name}`), name, {
    user: { name },
    credentials,
    directPolicies: { inline: [], attached: [] },
    heldPolicies: [],
    ...facts,
  });
}

export function addPerson(
  estate: SampleEstate,
  name: string,
  { hasMfa = true, isAdmin = false, usedOn = estate.today } = {},
): void {
  const credentials = { password: { setAt: estate.timeAgo(210), usedOn }, hasMfa, keys: [] };
  addUser(estate, name, credentials, { heldPolicies: isAdmin ? [ADMINISTRATOR] : [] });
}

export function addProgram(
  estate: SampleEstate,
  name: string,
  keys: AccessKey[],
  facts: SampleFacts = {},
): void {
  addUser(estate, name, { password: null, hasMfa: false, keys }, facts);
}

export function addRole(
  estate: SampleEstate,
  name: string,
  Principal: object,
  rest: object = {},
): void {
  const trustPolicy = policy({ Effect: 'Allow', Principal, Action: 'sts:AssumeRole', ...rest });
  estate.addGlobal('iam-role', estate.arn('iam', `role/${name}`), name, { trustPolicy });
}

export function addGitHubRole(estate: SampleEstate, name: string, subject: string | null): void {
  const issuer = 'token.actions.githubusercontent.com';
  addRole(
    estate,
    name,
    { Federated: estate.arn('iam', `oidc-provider/${issuer}`) },
    {
      Action: 'sts:AssumeRoleWithWebIdentity',
      Condition: {
        StringLike: {
          [`${issuer}:aud`]: 'sts.amazonaws.com',
          ...(subject && { [`${issuer}:sub`]: subject }),
        },
      },
    },
  );
}

export function addPolicy(estate: SampleEstate, name: string, ...statements: object[]): void {
  estate.addGlobal('iam-policy', estate.arn('iam', `policy/${name}`), name, {
    customerPolicy: policy(...statements),
  });
}

export function addInlinePolicy(
  estate: SampleEstate,
  owner: string,
  name: string,
  statement: object,
): void {
  const arn = estate.arn('iam', `role/${owner}`);
  const inlinePolicy = { ownerType: 'role' as const, owner, name, document: policy(statement) };
  estate.addGlobal(
    'iam-inline-policy',
    arn,
    `${name} (role ${owner})`,
    { inlinePolicy },
    { externalId: `${arn}#${name}` },
  );
}
