import { type AwsConnection, withSession } from './connection.ts';
import { configRules } from './reads/config-results.ts';
import { checkRegionCodes } from './regions.ts';

/** Whether Config has anything to read in. Rejects with a ReadError or a ConnectionError. */
export async function readConfigStatus(
  connection: AwsConnection,
  region: string,
): Promise<{ isRecording: boolean; rules: number }> {
  checkRegionCodes([region]);
  return withSession(connection, {}, async (aws) => {
    const [recorders, rules] = await Promise.all([
      aws.list(
        'config:DescribeConfigurationRecorderStatus',
        region,
        {},
        'ConfigurationRecordersStatus',
      ),
      configRules(aws, region),
    ]);
    return { isRecording: recorders.some(({ recording }) => recording), rules: rules.length };
  });
}
