import type { AssetKindInfo } from '../../engine/platform.ts';
import { describeRanges } from '../cloud/ports.ts';
import type { AzureFacts } from './facts.ts';
import { openings } from './openings.ts';

export const KINDS: Record<string, AssetKindInfo> = {
  subscription: {
    name: 'Azure subscription',
    description: 'The subscription itself: its owners, its logs and its threat protection.',
    isAccountLevel: true,
  },
  'custom-role': {
    name: 'Custom role',
    description: 'A list of permissions that your company wrote, to assign to people or programs.',
  },
  'security-group': {
    name: 'Network security group',
    description: 'A numbered list of allow and deny rules for a subnet or a network interface.',
    openPorts: ({ inboundRules = [] }: Partial<AzureFacts>) =>
      describeRanges(openings(inboundRules).flatMap(({ ports }) => ports)),
  },
  subnet: { name: 'Subnet', description: 'One range of addresses in a virtual network.' },
  'storage-account': {
    name: 'Storage account',
    description: 'A store of blobs, file shares, queues and tables.',
  },
  container: { name: 'Blob container', description: 'A set of files in a storage account.' },
  'sql-server': {
    name: 'SQL server',
    description: 'The firewall, sign-ins and auditing that a set of Azure SQL databases share.',
  },
  'sql-database': { name: 'SQL database', description: 'One database on an Azure SQL server.' },
  'postgres-server': {
    name: 'PostgreSQL server',
    description: 'A flexible server that Azure runs for you.',
  },
  'cosmos-account': { name: 'Cosmos DB account', description: 'A set of NoSQL databases.' },
  'key-vault': {
    name: 'Key vault',
    description: 'A store of keys, secrets and certificates. Parapet never reads what is in it.',
  },
  app: { name: 'App Service app', description: 'A website, API or function app that Azure hosts.' },
  'aks-cluster': {
    name: 'AKS cluster',
    description: 'A Kubernetes cluster whose control plane Azure runs.',
  },
};
