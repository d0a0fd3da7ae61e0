import { SAMPLE_MAIL_DOMAINS } from '../../../../resources/sample-company/email-dns.ts';
import { DAY } from '../../../shared/domain/time.ts';
import type { SampleAccount } from '../../engine/platform.ts';
import { scanRecorded } from '../../engine/recorded.ts';
import { catalogue } from './catalogue.ts';
import { domainAsset } from './define.ts';

export const SAMPLES = SAMPLE_MAIL_DOMAINS.map(({ domain, describe }): SampleAccount => ({
  account: domain,
  name: domain,
  scan: (loadedAt, options) => {
    const facts = describe(domain, (days) => options.now >= loadedAt - days * DAY);
    return scanRecorded(catalogue, domain, [{ ...domainAsset(domain), facts }], options);
  },
}));
