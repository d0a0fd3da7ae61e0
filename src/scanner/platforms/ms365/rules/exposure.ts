import type { Exposure } from '../../../../shared/domain/verdict.ts';
import { Unread } from '../../../engine/read.ts';

export function exposureOf(roles: string[] | Unread): Exposure {
  return roles instanceof Unread || roles.length === 0 ? 'none' : 'privileged';
}
