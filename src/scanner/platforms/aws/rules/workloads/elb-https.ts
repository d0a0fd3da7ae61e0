import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import type { AwsFacts } from '../../facts.ts';

function plain(listeners: AwsFacts['listeners']): AwsFacts['listeners'] {
  return listeners.filter(
    ({ protocol, redirectsToHttps }) => protocol === 'HTTP' && !redirectsToHttps,
  );
}

export const elbHttps = defineRule({
  code: 'aws-elb-https',
  priority: 2,
  title: 'Redirect HTTP to HTTPS on load balancers',
  description:
    'Checks that the default action of each HTTP listener on an Application Load Balancer is a redirect to HTTPS.',
  why: 'Over plain HTTP, passwords and session cookies can be read or changed by anyone on the way.',
  steps: [
    'In EC2, open Load Balancers, choose the load balancer and make sure that it has an HTTPS listener.',
    'Select the HTTP listener and choose Manage listener, Edit listener.',
    'Set its default action to Redirect to URL, with HTTPS, port 443 and status 301.',
  ],
  guide:
    'The HTTPS listener needs the same rules as the HTTP one had. API clients may not follow a redirect, and a CDN that fetches over HTTP will loop. A command is offered only once there is an HTTPS listener to redirect to.',
  link: 'https://docs.aws.amazon.com/elasticloadbalancing/latest/application/create-https-listener.html',
  benchmarks: [],
  asset: 'load-balancer',
  needs: ['loadBalancer', 'listeners'],
  judge: ({ loadBalancer, listeners }) => {
    if (loadBalancer.type !== 'application') return null;
    const found = plain(listeners).map(
      ({ port }) => `The HTTP listener on port ${port} does not redirect to HTTPS.`,
    );
    return found.length > 0
      ? fail(found.join(' '), loadBalancer.isInternetFacing ? 'public' : 'none')
      : pass('No listener serves plain HTTP.');
  },
  fix: ({ region, facts: { listeners = [] } }) => {
    const ports = listeners.filter(({ protocol }) => protocol === 'HTTPS').map(({ port }) => port);
    // A redirect to a port on which nothing listens would take the site down.
    if (ports.length === 0) return {};
    const Port = String(ports.includes(443) ? 443 : ports[0]);
    const redirect = [
      { Type: 'redirect', RedirectConfig: { Protocol: 'HTTPS', Port, StatusCode: 'HTTP_301' } },
    ];
    return {
      cli: script(
        ...plain(listeners).map(
          ({ arn }) =>
            shell`aws elbv2 modify-listener --region ${region} --listener-arn ${arn} --default-actions ${redirect}`,
        ),
      ),
    };
  },
});
