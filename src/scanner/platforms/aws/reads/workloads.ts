import type { Listener } from '@aws-sdk/client-elastic-load-balancing-v2';
import { sortedSet } from '../../../engine/order.ts';
import { idOf } from '../arn.ts';
import { type AwsReads, by, detail, item, regionOf } from '../define.ts';
import type { AwsFacts } from '../facts.ts';
import { nullOn, required } from '../failures.ts';
import { parsePolicy } from '../policy/document.ts';
import { secretsInVariables } from '../secrets.ts';
import { regional, regionalNames } from './regional.ts';

function listenerFact(listener: Listener): AwsFacts['listeners'][number] {
  return {
    arn: required(listener, 'ListenerArn'),
    protocol: required(listener, 'Protocol'),
    port: required(listener, 'Port'),
    redirectsToHttps: (listener.DefaultActions ?? []).some(
      ({ Type, RedirectConfig }) => Type === 'redirect' && RedirectConfig?.Protocol === 'HTTPS',
    ),
  };
}

export const workloadReads: AwsReads<
  | 'function'
  | 'functionPolicy'
  | 'repository'
  | 'repositoryPolicy'
  | 'cluster'
  | 'clusterEndpoint'
  | 'loadBalancer'
  | 'listeners'
> = {
  function: regional(
    'lambda:ListFunctions',
    'lambda-function',
    ['ResourceNotFoundException'],
    async (aws, region, arn) => {
      const functions = arn
        ? [await aws.call('lambda:GetFunctionConfiguration', region, { FunctionName: idOf(arn) })]
        : await aws.list('lambda:ListFunctions', region, {}, 'Functions');
      return functions.map((found) => {
        const name = required(found, 'FunctionName');
        const { Environment } = found;
        return item(aws.arn('lambda', region, `function:${name}`), name, region, {
          runtime: found.PackageType === 'Image' ? null : required(found, 'Runtime'),
          secrets: Environment?.Error ? null : secretsInVariables(Environment?.Variables ?? {}),
        });
      });
    },
  ),

  functionPolicy: detail({
    ...by('lambda:GetPolicy'),
    on: 'lambda-function',
    read: async (aws, asset) => {
      const reply = await aws
        .call('lambda:GetPolicy', regionOf(asset), { FunctionName: asset.name })
        .catch(nullOn('ResourceNotFoundException'));
      return reply && parsePolicy(required(reply, 'Policy'));
    },
  }),

  repository: regionalNames('ecr:DescribeRepositories', 'ecr-repository', async (aws, region) => {
    const repositories = await aws.list(
      'ecr:DescribeRepositories',
      region,
      { maxResults: 1000 },
      'repositories',
    );
    return repositories.map((found) => ({
      arn: required(found, 'repositoryArn'),
      name: required(found, 'repositoryName'),
      createdAt: found.createdAt,
    }));
  }),

  repositoryPolicy: detail({
    ...by('ecr:GetRepositoryPolicy'),
    on: 'ecr-repository',
    goneOn: ['RepositoryNotFoundException'],
    read: async (aws, asset) => {
      const reply = await aws
        .call('ecr:GetRepositoryPolicy', regionOf(asset), { repositoryName: asset.name })
        .catch(nullOn('RepositoryPolicyNotFoundException'));
      return reply && parsePolicy(required(reply, 'policyText'));
    },
  }),

  cluster: regionalNames('eks:ListClusters', 'eks-cluster', async (aws, region) => {
    const names = await aws.list('eks:ListClusters', region, {}, 'clusters');
    return names.map((name) => ({ name, arn: aws.arn('eks', region, `cluster/${name}`) }));
  }),

  clusterEndpoint: detail({
    ...by('eks:DescribeCluster'),
    on: 'eks-cluster',
    goneOn: ['ResourceNotFoundException'],
    read: async (aws, asset) => {
      const cluster = required(
        await aws.call('eks:DescribeCluster', regionOf(asset), { name: asset.name }),
        'cluster',
      );
      // Left unset, the endpoint is public and open to every address.
      const { endpointPublicAccess = true, publicAccessCidrs = [] } = required(
        cluster,
        'resourcesVpcConfig',
      );
      return {
        isPublic: endpointPublicAccess,
        ranges: publicAccessCidrs.length > 0 ? sortedSet(publicAccessCidrs) : ['0.0.0.0/0'],
      };
    },
  }),

  loadBalancer: regional(
    'elbv2:DescribeLoadBalancers',
    'load-balancer',
    ['LoadBalancerNotFoundException'],
    async (aws, region, arn) => {
      const balancers = await aws.list(
        'elbv2:DescribeLoadBalancers',
        region,
        arn ? { LoadBalancerArns: [arn] } : {},
        'LoadBalancers',
      );
      return balancers.map((balancer) => {
        const fact = {
          type: balancer.Type ?? 'application',
          isInternetFacing: balancer.Scheme !== 'internal',
          dnsName: balancer.DNSName,
        };
        return item(
          required(balancer, 'LoadBalancerArn'),
          required(balancer, 'LoadBalancerName'),
          region,
          fact,
          balancer.CreatedTime,
        );
      });
    },
  ),

  listeners: detail({
    ...by('elbv2:DescribeListeners'),
    on: 'load-balancer',
    needs: ['loadBalancer'],
    goneOn: ['LoadBalancerNotFoundException'],
    read: async (aws, asset, { loadBalancer }) => {
      // Only an Application Load Balancer speaks HTTP.
      if (loadBalancer.type !== 'application') return [];
      const listeners = await aws.list(
        'elbv2:DescribeListeners',
        regionOf(asset),
        { LoadBalancerArn: asset.resource },
        'Listeners',
      );
      return listeners.map(listenerFact).sort((a, b) => a.port - b.port);
    },
  }),
};
