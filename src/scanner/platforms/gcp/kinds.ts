import type { AssetKindInfo } from '../../engine/platform.ts';
import { describeRanges, leftOpen } from '../cloud/ports.ts';
import type { GcpFacts } from './facts.ts';

export const KINDS: Record<string, AssetKindInfo> = {
  project: {
    name: 'Google Cloud project',
    description: 'The project itself: who holds roles on it, and what it logs.',
    isAccountLevel: true,
  },
  'service-account': {
    name: 'Service account',
    description: 'An identity for a program, rather than for a person.',
  },
  'api-key': {
    name: 'API key',
    description: 'A string with which an app calls Google’s APIs. Parapet never reads the string.',
  },
  bucket: {
    name: 'Cloud Storage bucket',
    description: 'A store of files, such as uploads or backups.',
  },
  firewall: {
    name: 'Firewall rule',
    description: 'A rule that lets traffic in to the instances of a VPC network.',
    openPorts: ({ firewall }: Partial<GcpFacts>) =>
      firewall && !firewall.isDisabled ? describeRanges(leftOpen(firewall, firewall.denies)) : [],
  },
  network: { name: 'VPC network', description: 'A private network that spans every region.' },
  subnet: { name: 'VPC subnet', description: 'A network’s range of addresses in one region.' },
  instance: { name: 'Compute Engine instance', description: 'A virtual server.' },
  'sql-instance': {
    name: 'Cloud SQL instance',
    description: 'A database server that Google runs for you.',
  },
  dataset: {
    name: 'BigQuery dataset',
    description: 'A set of tables that share who may read them.',
  },
  'kms-key': {
    name: 'Cloud KMS key',
    description: 'An encryption or signing key that protects data in other services.',
  },
};
