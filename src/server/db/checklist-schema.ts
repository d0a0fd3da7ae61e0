import type { Answer } from '../../shared/domain/checklist.ts';
import type { CompanyOwned } from './column-types.ts';

/** One item of one launched checklist. */
interface ChecklistAnswers extends CompanyOwned {
  id: string;
  source_id: string;
  rule_code: string;
  answer: Answer | null;
  /** A name, copied so that the record outlives the person's account. */
  answered_by: string | null;
  answered_at: number | null;
  note: string;
  evidence: string;
  /** The user and time of the last audit entry for the note or evidence. */
  audited_user_id: string | null;
  audited_at: number | null;
}

/** It shares its item's id. */
interface ChecklistFiles extends CompanyOwned {
  id: string;
  source_id: string;
  name: string;
  format: 'png' | 'jpeg' | 'pdf';
  bytes: number;
  content: Uint8Array;
}

export interface ChecklistTables {
  checklist_answers: ChecklistAnswers;
  checklist_files: ChecklistFiles;
}
