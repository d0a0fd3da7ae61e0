import type { z } from 'zod';
import { getTrustReport, listSharedReports } from '../../shared/contract/trust.ts';
import { sharedReportsPart, trustPart } from '../../shared/offline/trust.ts';
import { scopeTo } from '../db/tenant.ts';
import { readComments } from '../trust/comments.ts';
import { recordLook, sharesIn } from '../trust/readers.ts';
import { readReport } from '../trust/report.ts';
import { trustHandlers } from '../trust/routes.ts';
import type { PartReader } from './part-reader.ts';

export const trustReader: PartReader<z.infer<typeof trustPart.document>> = {
  part: trustPart,
  revision: { isDaily: true },
  read: (look) =>
    look(async ({ db, ask }) => ({
      report: (await ask(trustHandlers, getTrustReport, {})).data,
      comments: await readComments(db),
    })),
};

export const sharedReportsReader: PartReader<z.infer<typeof sharedReportsPart.document>> = {
  part: sharedReportsPart,
  revision: 'content',
  async prepare(context) {
    for (const { owner } of await context.services.database.read((db) => sharesIn(db, context))) {
      await recordLook({ owner, isOwner: false }, 'Kept an offline copy', context);
    }
  },
  read: (look) =>
    look(({ context, services, ask }) =>
      services.database.read(async (db) => {
        const reports = [];
        for (const { owner } of await sharesIn(db, context)) {
          reports.push({
            report: await readReport(db, owner, services.now()),
            comments: await readComments(scopeTo(db, owner.id), context.user.id),
          });
        }
        return { list: await ask(trustHandlers, listSharedReports, {}), reports };
      }),
    ),
};
