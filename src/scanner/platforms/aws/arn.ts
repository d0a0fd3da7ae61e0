interface Arn {
  partition: string;
  service: string;
  region: string;
  account: string;
  resource: string;
}

export function parseArn(arn: string): Arn {
  const [, partition = '', service = '', region = '', account = '', ...rest] = arn.split(':');
  return { partition, service, region, account, resource: rest.join(':') };
}

/** The last part of an ARN, such as an instance's id or a user's name. */
export function idOf(arn: string): string {
  return arn.slice(Math.max(arn.lastIndexOf('/'), arn.lastIndexOf(':')) + 1);
}

/** The region that serves each partition's global services. It cannot be turned off. */
const HOME_REGIONS = [
  { partition: 'aws-us-gov', prefix: 'us-gov-', home: 'us-gov-west-1' },
  { partition: 'aws-cn', prefix: 'cn-', home: 'cn-northwest-1' },
  { partition: 'aws-eusc', prefix: 'eusc-', home: 'eusc-de-east-1' },
];

/** From a partition's name, or from any of its regions. */
export function homeRegionOf(hint: string): string {
  const match = HOME_REGIONS.find(
    ({ partition, prefix }) => hint === partition || hint.startsWith(prefix),
  );
  return match?.home ?? 'us-east-1';
}

export function rootArn(partition: string, account: string): string {
  return `arn:${partition}:iam::${account}:root`;
}
