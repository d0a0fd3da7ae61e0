import type { UseQueryResult } from '@tanstack/react-query';
import { getAsset, getAssetFacets, listAssets } from '../../shared/contract/assets.ts';
import { getAssetTimeline, getChangeSummary, listChanges } from '../../shared/contract/changes.ts';
import { getDashboard } from '../../shared/contract/dashboard.ts';
import {
  getDeviceCounts,
  listDevices,
  listHalcyonDevices,
  listUserDevices,
} from '../../shared/contract/devices.ts';
import { listEntities } from '../../shared/contract/entities.ts';
import { listFindings } from '../../shared/contract/findings.ts';
import { getFixPlan } from '../../shared/contract/fix-plan.ts';
import {
  getHalcyonDashboard,
  getHalcyonStatus,
  listHalcyonAlerts,
} from '../../shared/contract/halcyon.ts';
import {
  getIdentityMetrics,
  getIdentityUser,
  getMfaAdoption,
  listIdentityUsers,
} from '../../shared/contract/identity.ts';
import {
  getDailyReport,
  listOpportunities,
  type Opportunity,
} from '../../shared/contract/opportunities.ts';
import { getRemediation } from '../../shared/contract/remediation.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import { useCompanyQuery } from './company-data.ts';

export const DEVICE_READS = [listDevices, getDeviceCounts, listHalcyonDevices, listUserDevices];

export const HALCYON_READS = [getHalcyonStatus, getHalcyonDashboard, listHalcyonAlerts];

export const PEOPLE_READS = [
  ...DEVICE_READS,
  getIdentityMetrics,
  getMfaAdoption,
  listIdentityUsers,
  getIdentityUser,
];

export const ASSET_READS = [listAssets, getAssetFacets, getAsset, listEntities];

/** Every read that a scan, an exemption or a verified fix can change. */
export const FINDING_READS = [
  listOpportunities,
  listFindings,
  ...ASSET_READS,
  getRemediation,
  getDailyReport,
  getDashboard,
  getFixPlan,
  getChangeSummary,
  listChanges,
  getAssetTimeline,
  ...PEOPLE_READS,
  ...HALCYON_READS,
];

/** All the company's opportunities, ranked. One list serves every page, so drawers open at once. */
export function useOpportunities(): UseQueryResult<Opportunity[]> {
  return useCompanyQuery(listOpportunities, {}, { select: flatten });
}

function flatten(lists: RouteOutput<typeof listOpportunities>): Opportunity[] {
  return [...lists.nonCompliant, ...lists.notChecked, ...lists.compliant];
}
