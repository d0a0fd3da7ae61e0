import type { REVIEW_MONTHS } from '../../shared/contract/policies.ts';
import type { CompanyOwned, Flag } from './column-types.ts';

/** When the company's training and policies next need looking at. */
interface LearningSchedules extends CompanyOwned {
  due_at: number;
}

interface TrainingPolicies extends CompanyOwned {
  answers: string;
  /** Whether the admins were told that no lesson is scheduled, since one last was. */
  is_gap_told: Flag;
}

interface LessonDates extends CompanyOwned {
  lesson: string;
  /** Rises each time that everyone is asked to take it again. */
  round: number;
  start_at: number | null;
  /** The start date, or when that was set if it was already past. */
  opens_at: number | null;
}

interface LessonVideos extends CompanyOwned {
  lesson: string;
  name: string;
  format: 'mp4' | 'webm';
  bytes: number;
  uploaded_at: number;
  content: Uint8Array;
}

/** Known by email, so that they can be enrolled before they have an account. */
interface Learners extends CompanyOwned {
  id: string;
  email: string;
  name: string;
  enrolled_at: number;
  /** Since when they have been both enrolled and a member. */
  joined_at: number | null;
  removed_at: number | null;
  reminded_at: number | null;
  /** The news that they have had, so that each comes once. */
  told: string;
}

/** One learner in one round of one lesson. */
interface LessonRecords extends CompanyOwned {
  id: string;
  learner_id: string;
  lesson: string;
  round: number;
  position: number;
  watched_at: number | null;
  /** Of the attempt under way. */
  answers: string;
  attempts: number;
  score: number | null;
  passed_at: number | null;
  /** As it stood when they passed. */
  due_at: number | null;
}

interface Policies extends CompanyOwned {
  id: string;
  template_key: string | null;
  title: string;
  body: string;
  revision: number;
  version: number;
  has_changes: Flag;
  is_archived: Flag;
  is_for_everyone: Flag;
  review_months: (typeof REVIEW_MONTHS)[number];
  review_at: number | null;
  remind_at: number | null;
}

interface PolicyVersions extends CompanyOwned {
  policy_id: string;
  version: number;
  title: string;
  body: string;
  note: string;
  published_by: string;
  published_at: number;
}

interface PolicyReaders extends CompanyOwned {
  id: string;
  policy_id: string;
  email: string;
  told_version: number;
  reminded_at: number | null;
}

/** The name is copied, so that the record outlives the person's account. */
interface PolicyAcknowledgements extends CompanyOwned {
  policy_id: string;
  version: number;
  email: string;
  name: string;
  at: number;
}

export interface LearningTables {
  learning_schedules: LearningSchedules;
  training_policies: TrainingPolicies;
  lesson_dates: LessonDates;
  lesson_videos: LessonVideos;
  learners: Learners;
  lesson_records: LessonRecords;
  policies: Policies;
  policy_versions: PolicyVersions;
  policy_readers: PolicyReaders;
  policy_acknowledgements: PolicyAcknowledgements;
}

export interface LearningServerTables {
  learning_schedules: LearningSchedules;
}
