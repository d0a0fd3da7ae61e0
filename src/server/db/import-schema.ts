import type { ImportPlatform } from '../../shared/domain/platform.ts';
import type { Priority } from '../../shared/domain/priority.ts';
import type { CompanyOwned } from './column-types.ts';

/** Another tool's check, as a file described it. */
interface ImportedRules extends CompanyOwned {
  code: string;
  platform: ImportPlatform;
  priority: Priority;
  /** Empty where no file has given one. */
  title: string;
  texts: string;
  made_at: number;
}

/** What has been imported into a source, by which a repeat is known. */
interface Imports extends CompanyOwned {
  source_id: string;
  /** Counts from 0. */
  place: number;
  made_at: number;
  digest: string;
}

export interface ImportTables {
  imported_rules: ImportedRules;
  imports: Imports;
}
