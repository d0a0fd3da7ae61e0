import { agentOffline, agentOutdated, detectionOnly } from './agents.ts';
import { staleAlert, unblockedAlert } from './alerts.ts';

export const RULES = [unblockedAlert, staleAlert, agentOffline, detectionOnly, agentOutdated];
