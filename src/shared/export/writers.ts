import { writeCsv } from './csv.ts';
import { writeHtml } from './html.ts';
import { writeJson } from './json.ts';
import type { ExportFormat, Writer } from './model.ts';
import { writeOcsf } from './ocsf.ts';
import { writeSarif } from './sarif.ts';

export const WRITERS: Record<ExportFormat, { write: Writer; ending: string; type: string }> = {
  csv: { write: writeCsv, ending: 'csv', type: 'text/csv' },
  json: { write: writeJson, ending: 'json', type: 'application/json' },
  ocsf: { write: writeOcsf, ending: 'ocsf.json', type: 'application/json' },
  sarif: { write: writeSarif, ending: 'sarif', type: 'application/sarif+json' },
  html: { write: writeHtml, ending: 'html', type: 'text/html' },
};
