import { getDashboard } from '../../../shared/contract/dashboard.ts';
import {
  listCandidates,
  listLearners,
  listLessonLearners,
} from '../../../shared/contract/learners.ts';
import { listOpportunities } from '../../../shared/contract/opportunities.ts';
import {
  getAdminOverview,
  getProgram,
  getTrainingOverview,
} from '../../../shared/contract/training.ts';

/** What any change to the course makes stale. */
export const TRAINING_READS = [
  getTrainingOverview,
  getProgram,
  getAdminOverview,
  listLearners,
  listLessonLearners,
  listCandidates,
  listOpportunities,
  getDashboard,
];
