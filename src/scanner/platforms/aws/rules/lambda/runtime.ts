import { dayOf } from '../../../../../shared/domain/time.ts';
import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { DEPRECATION_DAYS, successorOf } from './runtimes.ts';

export const lambdaRuntime = defineRule({
  code: 'aws-lambda-runtime',
  priority: 2,
  title: 'Move functions off deprecated runtimes',
  description:
    'Checks that no Lambda function uses a runtime that is past its deprecation date. Container images are not judged.',
  why: 'AWS no longer patches a deprecated runtime, and in time refuses updates to functions that use it.',
  steps: [
    'Test the code and its dependencies on a current version of the language.',
    'In Lambda, choose the function, and under Runtime settings choose Edit.',
    'Choose the new runtime and save.',
  ],
  guide:
    'Native modules and layers have to be built again, and Node.js 18 and later no longer include version 2 of the AWS SDK. You may not be able to switch back.',
  link: 'https://docs.aws.amazon.com/lambda/latest/dg/lambda-runtimes.html',
  benchmarks: [],
  asset: 'lambda-function',
  needs: ['function'],
  judge: ({ function: { runtime } }, { now }) => {
    if (runtime === null) return null;
    const day = DEPRECATION_DAYS[runtime];
    return day !== undefined && day <= dayOf(now)
      ? fail(`The runtime ${runtime} was deprecated on ${day}.`)
      : pass(`The runtime ${runtime} is not deprecated.`);
  },
  fix: ({ region, name, facts }) => {
    const successor = successorOf(facts.function?.runtime ?? '');
    return {
      cli:
        successor &&
        shell`aws lambda update-function-configuration --region ${region} --function-name ${name} --runtime ${successor}`,
    };
  },
});
