import { dayInWords } from '../date-words.ts';
import type { Row } from '../db/schema.ts';
import { renderPdf } from '../pdf/render.ts';

export async function policyPdf(
  { title, body, version, published_by, published_at }: Row<'policy_versions'>,
  company: string,
): Promise<{ fileName: string; contentType: string; content: Uint8Array<ArrayBuffer> }> {
  const { markdownContent } = await import('./markdown.ts');
  const pdf = await renderPdf({
    title,
    footer: `Version ${version} · ${title} · ${company}`,
    createdAt: published_at,
    content: [
      { text: company, style: 'muted', bold: true, margin: [0, 0, 0, 4] },
      { text: title, style: 'title' },
      {
        text: `Version ${version}, published on ${dayInWords(published_at)} by ${published_by}`,
        style: 'muted',
        margin: [0, 0, 0, 8],
      },
      ...markdownContent(body),
    ],
  });
  const slug =
    title
      .toLowerCase()
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/[a-z\d]+/g)
      ?.join('-') ?? 'policy';
  return {
    fileName: `${slug}-v${version}.pdf`,
    contentType: 'application/pdf',
    content: new Uint8Array(pdf),
  };
}
