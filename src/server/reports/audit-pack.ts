import { getAuditPack } from '../../shared/contract/reports.ts';
import type { TrustReport } from '../../shared/contract/trust.ts';
import { fileNamer } from '../../shared/domain/file-names.ts';
import { limitsOf } from '../../shared/domain/trust-wording.ts';
import { csvFile } from '../csv-file.ts';
import { dayInWords, timeInWords } from '../date-words.ts';
import { scopeTo } from '../db/tenant.ts';
import { judgeFrameworks } from '../frameworks/judge.ts';
import { handle } from '../http/handle.ts';
import { readOpportunities } from '../opportunities/ranked.ts';
import { withinPrintLimits } from '../pdf/limit.ts';
import { readAuditPackFiles } from '../training/audit-pack.ts';
import { readDocument } from '../trust/documents.ts';
import { readReport } from '../trust/report.ts';
import { controlsCsv, findingsCsv } from './evidence.ts';
import { fileStem, readBranding, reportPdf } from './report-pdf.ts';
import { zipped, type NamedFile } from './zip.ts';

export const auditPackHandler = handle(getAuditPack, ({ names }, context) =>
  withinPrintLimits(context, async () => {
    const { services, company, tenant } = context;
    const now = services.now();
    // One snapshot, so that the report and its evidence agree.
    const { report, branding, records, makeLearningFiles } = await services.database.read(
      async (server) => {
        const db = scopeTo(server, company.id);
        const report = await readReport(server, company, now, names);
        const { tallies } = await readOpportunities(db, now);
        const findings = await findingsCsv(db, tallies, report.showsAssetNames);
        return {
          report,
          branding: await readBranding(server, company.id, company.managedBy),
          records: [
            table('evidence/findings.csv', findings),
            table('evidence/controls.csv', controlsCsv(await judgeFrameworks(db, tallies))),
          ],
          makeLearningFiles: await readAuditPackFiles(server, company.id, now),
        };
      },
    );
    const made = [
      { name: 'security-report.pdf', content: await reportPdf(report, branding, services) },
      ...records,
      ...(await makeLearningFiles()),
    ];
    const nameOf = fileNamer();
    const documents = report.documents.map(({ id, name }) => ({
      id,
      name: `documents/${nameOf(name)}`,
    }));

    async function* files(): AsyncGenerator<NamedFile> {
      yield { name: 'README.txt', content: readme(report, [...made, ...documents], now) };
      yield* made;
      for (const { id, name } of documents) {
        yield { name, content: (await tenant.read((db) => readDocument(db, id))).content };
      }
    }
    return {
      fileName: `${fileStem(company.name, 'audit-pack', now)}.zip`,
      contentType: 'application/zip',
      content: zipped(files()),
    };
  }),
);

function table(name: string, text: string): NamedFile {
  return { name, content: csvFile(name, text).content };
}

function readme(report: TrustReport, files: readonly { name: string }[], now: number): string {
  const lines = [
    `Audit pack of ${report.companyName}, made by Parapet on ${dayInWords(now)}.`,
    ...(report.isSample ? ['It holds sample data.'] : []),
    ...(report.showsAssetNames ? [] : ['The report and its evidence name no assets or accounts.']),
    '',
    ...limitsOf(report, timeInWords).map(([label, text]) => `${label}: ${text}`),
    '',
    ...files.map(({ name }) => name),
    '',
  ];
  return lines.join('\r\n');
}
