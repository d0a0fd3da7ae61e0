import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { admitsInternet, isVast } from '../../../cloud/addresses.ts';
import { defineRule } from '../../define.ts';

export const eksPublicEndpoint = defineRule({
  code: 'aws-eks-public-endpoint',
  priority: 2,
  title: 'Limit who can reach Kubernetes API servers',
  description: 'Checks that no EKS cluster has a public endpoint that every address can reach.',
  why: 'A leaked token, or a flaw in the API server, can then be used from anywhere in the world.',
  steps: [
    'In EKS, choose the cluster, its Networking tab and then Manage endpoint access.',
    'Choose Private, or Public and private with only your own ranges under Advanced settings.',
    'Save the changes.',
  ],
  guide:
    'Turn private access on at the same time, or the nodes may lose the API server. Hosted CI runners will need a fixed address or a way into the VPC.',
  link: 'https://docs.aws.amazon.com/eks/latest/userguide/cluster-endpoint.html',
  benchmarks: [],
  asset: 'eks-cluster',
  needs: ['clusterEndpoint'],
  judge: ({ clusterEndpoint: { isPublic, ranges } }) => {
    if (!isPublic) return pass('The public endpoint is off.');
    return admitsInternet(ranges)
      ? fail(`The public endpoint is on and open to ${inWords(ranges.filter(isVast))}.`, 'public')
      : pass(`The public endpoint is limited to ${inWords(ranges)}.`);
  },
  fix: ({ region, name }) => ({
    cli: script(
      '# Set OWN_RANGE to your office or VPN range, such as 203.0.113.0/24:',
      shell`aws eks update-cluster-config --region ${region} --name ${name} --resources-vpc-config endpointPrivateAccess=true,endpointPublicAccess=true,publicAccessCidrs="$OWN_RANGE"`,
    ),
  }),
});
