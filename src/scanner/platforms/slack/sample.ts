import {
  describeWorkspace,
  WORKSPACE_ID,
  WORKSPACE_NAME,
} from '../../../../resources/sample-company/slack.ts';
import type { SampleAccount } from '../../engine/platform.ts';
import { scanRecorded } from '../../engine/recorded.ts';
import { catalogue } from './catalogue.ts';

export const SAMPLE: SampleAccount = {
  account: WORKSPACE_ID,
  name: WORKSPACE_NAME,
  scan: (loadedAt, options) =>
    scanRecorded(catalogue, WORKSPACE_ID, describeWorkspace(loadedAt, options.now), options),
};
