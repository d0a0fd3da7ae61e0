import type { ListCertificatesRequest } from '@aws-sdk/client-acm';
import { expect, test } from 'vitest';
import type { AwsSession } from '../session.ts';
import { listCertificates } from './keys-and-secrets.ts';

const CERTIFICATES = [
  { CertificateArn: 'certificate/plain', KeyAlgorithm: 'RSA_2048' },
  { CertificateArn: 'certificate/curve', KeyAlgorithm: 'EC_secp384r1' },
  { CertificateArn: 'certificate/n2', KeyAlgorithm: 'EC_prime256v1', root: 'N2_AMAZON_MANAGED' },
  {
    CertificateArn: 'certificate/crossed',
    KeyAlgorithm: 'RSA_2048',
    root: 'N2_SFG2_AMAZON_MANAGED',
  },
];

/** Filters as the API reference says that ListCertificates does. */
function documented({ Includes, RootHierarchyTypes }: ListCertificatesRequest) {
  const keyTypes: string[] = Includes?.keyTypes ?? ['RSA_2048'];
  const roots: (string | undefined)[] = RootHierarchyTypes ?? [undefined];
  return CERTIFICATES.filter(
    ({ KeyAlgorithm, root }) => keyTypes.includes(KeyAlgorithm) && roots.includes(root),
  );
}

test.each([
  ['applies its default filters', documented],
  ['knows no filter', () => CERTIFICATES],
])('each certificate is listed once where ACM %s', async (_how, answer) => {
  const list = async (_call: string, _region: string, input: ListCertificatesRequest) =>
    answer(input);
  const listed = await listCertificates({ list } as unknown as AwsSession, 'eu-west-1');
  expect(listed.map(({ name }) => name)).toEqual(['plain', 'curve', 'n2', 'crossed']);
});
