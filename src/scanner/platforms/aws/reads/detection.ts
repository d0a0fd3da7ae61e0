import { sortBy, sortedSet } from '../../../engine/order.ts';
import { type AwsReads, by, detail, regionOf } from '../define.ts';
import { nullOn, required } from '../failures.ts';

export const detectionReads: AwsReads<
  'configRecorders' | 'detectors' | 'hasSecurityHub' | 'analyzers'
> = {
  configRecorders: detail({
    ...by('config:DescribeConfigurationRecorderStatus'),
    on: 'region',
    read: async (aws, region) => {
      const statuses = await aws.list(
        'config:DescribeConfigurationRecorderStatus',
        regionOf(region),
        {},
        'ConfigurationRecordersStatus',
      );
      const recorders = statuses.map((status) => ({
        name: required(status, 'name'),
        isRecording: status.recording === true,
      }));
      return sortBy(recorders, ({ name }) => name);
    },
  }),

  detectors: detail({
    ...by('guardduty:ListDetectors'),
    on: 'region',
    read: async (aws, region) => {
      const ids = await aws.list('guardduty:ListDetectors', regionOf(region), {}, 'DetectorIds');
      return Promise.all(
        sortedSet(ids).map(async (id) => {
          const detector = await aws.call('guardduty:GetDetector', regionOf(region), {
            DetectorId: id,
          });
          return { id, isEnabled: required(detector, 'Status') === 'ENABLED' };
        }),
      );
    },
  }),

  hasSecurityHub: detail({
    ...by('securityhub:DescribeHub'),
    on: 'region',
    read: async (aws, region) => {
      const hub = await aws
        .call('securityhub:DescribeHub', regionOf(region), {})
        .catch(nullOn('InvalidAccessException', 'ResourceNotFoundException'));
      return hub !== null && Boolean(required(hub, 'HubArn'));
    },
  }),

  analyzers: detail({
    ...by('accessanalyzer:ListAnalyzers'),
    on: 'region',
    read: async (aws, region) => {
      const listed = await aws.list(
        'accessanalyzer:ListAnalyzers',
        regionOf(region),
        {},
        'analyzers',
      );
      const analyzers = listed.map((analyzer) => ({
        name: required(analyzer, 'name'),
        type: required(analyzer, 'type'),
        status: required(analyzer, 'status'),
      }));
      return sortBy(analyzers, ({ name }) => name);
    },
  }),
};
