import { getReportPdf } from '../../shared/contract/reports.ts';
import { handle, type Handler } from '../http/handle.ts';
import { withinPrintLimits } from '../pdf/limit.ts';
import { openReport, recordLook } from '../trust/readers.ts';
import { readReport } from '../trust/report.ts';
import { auditPackHandler } from './audit-pack.ts';
import { fileStem, readBranding, reportPdf } from './report-pdf.ts';
import { scheduleHandlers } from './schedule.ts';

const pdf = handle(getReportPdf, ({ id, names }, context) =>
  withinPrintLimits(context, async () => {
    const { services, company } = context;
    const { opened, report, branding } = await services.database.read(async (db) => {
      const opened = await openReport(db, id, context);
      const { owner, isOwner } = opened;
      return {
        opened,
        report: await readReport(db, owner, services.now(), isOwner ? names : undefined),
        branding: await readBranding(db, owner.id, isOwner ? company.managedBy : null),
      };
    });
    await recordLook(opened, 'Downloaded the PDF', context);
    return {
      fileName: `${fileStem(report.companyName, 'security-report', services.now())}.pdf`,
      contentType: 'application/pdf',
      content: new Uint8Array(await reportPdf(report, branding, services)),
    };
  }),
);

export const reportHandlers: readonly Handler[] = [pdf, auditPackHandler, ...scheduleHandlers];
