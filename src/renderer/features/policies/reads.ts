import { getPolicy, listMyPolicies, listPolicies } from '../../../shared/contract/policies.ts';

/** What any change to a policy makes stale. */
export const POLICY_READS = [listPolicies, getPolicy, listMyPolicies];
