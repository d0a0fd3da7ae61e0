import type { PlatformCode } from '../../shared/domain/platform.ts';
import type { Platform } from '../engine/platform.ts';
import { aws } from './aws/platform.ts';
import { azure } from './azure/platform.ts';
import { checklists } from './checklist/platform.ts';
import { defender } from './defender/platform.ts';
import { emailDns } from './email-dns/platform.ts';
import { gcp } from './gcp/platform.ts';
import { gws } from './gws/platform.ts';
import { halcyon } from './halcyon/platform.ts';
import { ms365 } from './ms365/platform.ts';
import { people } from './people/platform.ts';
import { slack } from './slack/platform.ts';
import { sweeper } from './sweeper/platform.ts';
import { training } from './training/platform.ts';

export const PLATFORMS: readonly Platform<never>[] = [
  aws,
  azure,
  gcp,
  ms365,
  gws,
  slack,
  defender,
  halcyon,
  sweeper,
  emailDns,
  people,
  training,
  checklists,
];

export function platformOf(code: PlatformCode): Platform<never> | undefined {
  return PLATFORMS.find((platform) => platform.code === code);
}
