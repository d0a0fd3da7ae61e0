import { antivirusOutdated, notOnboarded, sensorUnhealthy } from './agents.ts';
import { highAlert, staleAlert } from './alerts.ts';
import { exploitableVulnerability, highExposure, highRisk } from './ratings.ts';

export const RULES = [
  highAlert,
  staleAlert,
  highRisk,
  highExposure,
  notOnboarded,
  sensorUnhealthy,
  exploitableVulnerability,
  antivirusOutdated,
];
