import { z } from 'zod';
import {
  getTrustReport,
  listSharedReports,
  listTrustComments,
  trustComment,
  trustReport,
} from '../contract/trust.ts';
import { agedGrade } from './ages.ts';
import { definePart, notKept, type Copy } from './part.ts';

const keptReport = z.object({ report: trustReport, comments: z.array(trustComment) });

type KeptReport = z.infer<typeof keptReport>;

export const sharedReportsPart = definePart({
  name: 'shared-reports',
  summary: 'For offline review: the trust reports that were shared with the user',
  ownCompanyOnly: true,
  document: z.object({ list: listSharedReports.output, reports: z.array(keptReport) }),
  answers: (answer) => [
    answer(listSharedReports, (_input, { list }, { now }) => ({
      ...list,
      data: list.data.map((row) => ({ ...row, grade: agedGrade(row.grade, row.measuredAt, now) })),
    })),
  ],
});

async function named(id: string | undefined, own: KeptReport, copy: Copy): Promise<KeptReport> {
  if (id === undefined || id === own.report.companyId) return own;
  const { reports } = await copy.read(sharedReportsPart);
  const kept = reports.find(({ report }) => report.companyId === id);
  if (!kept) throw notKept('This report is not kept on this computer.');
  return kept;
}

export const trustPart = definePart({
  name: 'trust',
  summary: "For offline review: the company's trust report and its comments, but not its files",
  document: keptReport,
  answers: (answer) => [
    answer(getTrustReport, async ({ id }, own, copy) => {
      const { report } = await named(id, own, copy);
      return { data: { ...report, grade: agedGrade(report.grade, report.measuredAt, copy.now) } };
    }),
    answer(listTrustComments, async ({ id }, own, copy) => ({
      data: (await named(id, own, copy)).comments,
    })),
  ],
});
