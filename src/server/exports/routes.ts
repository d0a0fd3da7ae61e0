import { exportFindings } from '../../shared/contract/exports.ts';
import { WRITERS } from '../../shared/export/writers.ts';
import { handle, type Handler } from '../http/handle.ts';
import { fileStem } from '../reports/report-pdf.ts';
import { readExport } from './report.ts';

async function* encoded(texts: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  for await (const text of texts) yield Buffer.from(text);
}

const findings = handle(exportFindings, async ({ format, ...filter }, context) => {
  const report = await readExport(context.tenant, context.company, filter, context.services.now());
  const { write, ending, type } = WRITERS[format];
  const what = filter.area ? `${filter.area}-findings` : 'findings';
  return {
    fileName: `${fileStem(report.subject, what, report.madeAt)}.${ending}`,
    contentType: `${type}; charset=utf-8`,
    content: encoded(write(report)),
  };
});

export const exportHandlers: readonly Handler[] = [findings];
