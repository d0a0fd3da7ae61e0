import type { AssetKindInfo } from '../../engine/platform.ts';
import type { AwsFacts } from './facts.ts';
import { describePorts, openRules } from './network.ts';

export const KINDS: Record<string, AssetKindInfo> = {
  account: {
    name: 'AWS account',
    description: 'The account itself: its root user and the settings that apply in every region.',
    isAccountLevel: true,
  },
  region: {
    name: 'Region',
    description:
      'One region of the account, with the logging and detection that are set up region by region.',
    isAccountLevel: true,
  },
  'iam-user': {
    name: 'IAM user',
    description: 'A person or program with a long-lived password or access keys.',
  },
  'iam-role': {
    name: 'IAM role',
    description:
      'A set of permissions that trusted people, services or accounts take on for a while.',
  },
  'iam-policy': {
    name: 'IAM policy',
    description:
      'A list of permissions that your company wrote and attached to users, groups or roles.',
  },
  'iam-inline-policy': {
    name: 'Inline IAM policy',
    description: 'A list of permissions written into a single user, group or role.',
  },
  bucket: {
    name: 'S3 bucket',
    description: 'A store of files, such as uploads, backups, logs or a website.',
  },
  'security-group': {
    name: 'Security group',
    description:
      'A firewall that says which addresses and ports can reach the servers and databases in it.',
    openPorts: ({ securityGroup }: Partial<AwsFacts>) =>
      [...Map.groupBy(securityGroup?.ingress ?? [], describePorts)].flatMap(([ports, rules]) =>
        openRules(rules).length > 0 ? ports : [],
      ),
  },
  instance: { name: 'EC2 instance', description: 'A virtual server.' },
  image: {
    name: 'Machine image (AMI)',
    description: 'A copy of a server’s disks, from which new servers are started.',
  },
  'ebs-volume': { name: 'EBS volume', description: 'A virtual server’s disk.' },
  'ebs-snapshot': { name: 'EBS snapshot', description: 'A backup of a disk at one moment.' },
  vpc: { name: 'VPC', description: 'A private network in one region.' },
  'network-acl': {
    name: 'Network ACL',
    description: 'A numbered list of allow and deny rules at the edge of a subnet.',
  },
  'rds-instance': { name: 'RDS database', description: 'A database server that AWS runs for you.' },
  'rds-snapshot': {
    name: 'RDS snapshot',
    description: 'A backup of a database or cluster that someone took by hand.',
  },
  'redshift-cluster': { name: 'Redshift cluster', description: 'A data warehouse.' },
  'dynamodb-table': { name: 'DynamoDB table', description: 'A table in AWS’s key-value database.' },
  'efs-file-system': {
    name: 'EFS file system',
    description: 'A network drive that servers and containers share.',
  },
  trail: {
    name: 'CloudTrail trail',
    description: 'A lasting record of who did what in the account.',
  },
  'config-result': {
    name: 'AWS Config result',
    description: 'One resource, as one of the account’s own AWS Config rules judged it.',
  },
  'kms-key': {
    name: 'KMS key',
    description: 'An encryption key that protects data in other services.',
  },
  secret: {
    name: 'Secret',
    description: 'A password or token kept in Secrets Manager. Parapet never reads its value.',
  },
  certificate: {
    name: 'TLS certificate',
    description: 'A certificate in Certificate Manager, with which a site proves its name.',
  },
  'lambda-function': { name: 'Lambda function', description: 'Code that AWS runs on demand.' },
  'sns-topic': {
    name: 'SNS topic',
    description: 'A channel that sends each message to all of its subscribers.',
  },
  'sqs-queue': {
    name: 'SQS queue',
    description: 'A queue of messages that wait for a program to handle them.',
  },
  'ecr-repository': { name: 'ECR repository', description: 'A private store of container images.' },
  'eks-cluster': {
    name: 'EKS cluster',
    description: 'A Kubernetes cluster whose control plane AWS runs.',
  },
  'load-balancer': {
    name: 'Load balancer',
    description: 'The front door that spreads requests over several servers.',
  },
};
