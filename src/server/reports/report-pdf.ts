import type { TrustReport } from '../../shared/contract/trust.ts';
import { dayOf } from '../../shared/domain/time.ts';
import type { CompanyAccess } from '../companies/access.ts';
import { dayInWords } from '../date-words.ts';
import type { ServerDb } from '../db/database.ts';
import { renderPdf } from '../pdf/render.ts';
import type { Core } from '../services.ts';
import { readLogo } from './logo.ts';
import { detailPages } from './pdf-details.ts';
import { summaryPage, type Branding } from './pdf-summary.ts';

export async function readBranding(
  db: ServerDb,
  companyId: string,
  provider: CompanyAccess['managedBy'],
): Promise<Branding> {
  return {
    logo: await readLogo(db, companyId),
    provider: provider ? { name: provider.name, logo: await readLogo(db, provider.id) } : undefined,
  };
}

/** Such as `acme-ltd-security-report-2026-01-31`, in the letters that any system can save. */
export function fileStem(companyName: string, what: string, now: number): string {
  const words =
    companyName
      .normalize('NFKD')
      .replaceAll(/\p{M}/gu, '')
      .match(/[a-z\d]+/gi) ?? [];
  return [...words.slice(0, 6), what, dayOf(now)].join('-').toLowerCase();
}

export async function reportPdf(
  report: TrustReport,
  branding: Branding,
  { now: clock, log }: Pick<Core, 'now' | 'log'>,
): Promise<Buffer> {
  const now = clock();
  const render = (marks: Branding): Promise<Buffer> =>
    renderPdf({
      title: `${report.companyName}: security report`,
      footer: `Security report · ${dayInWords(now)} · ${report.companyName}`,
      createdAt: now,
      content: [
        summaryPage(report, marks, now),
        { stack: [detailPages(report)], pageBreak: 'before' },
      ],
    });
  const { logo, provider } = branding;
  try {
    return await render(branding);
  } catch (error) {
    if (!logo && !provider?.logo) throw error;
    log.warn({ err: error }, 'A report was made without its logos, as one is damaged.');
    return render({ provider: provider && { name: provider.name } });
  }
}
