import { markup } from '../../shared/export/markup.ts';

/** A mail's content, as plain text. Nothing in it is markup. */
export interface Letter {
  subject: string;
  paragraphs: string[];
  button?: { label: string; url: string };
  /** Something to type or paste. */
  code?: string;
  footnote: string;
  unsubscribeUrl?: string;
  attachments?: { filename: string; content: Uint8Array }[];
}

export function render(letter: Letter): { subject: string; text: string; html: string } {
  const { subject, paragraphs, button, code, footnote, unsubscribeUrl } = letter;
  const text = [
    ...paragraphs,
    button && `${button.label}: ${button.url}`,
    code,
    footnote,
    unsubscribeUrl && `Unsubscribe: ${unsubscribeUrl}`,
  ];
  const html = [
    '<div style="max-width:520px;margin:0 auto;padding:24px;font:15px/1.5 Segoe UI,Helvetica,Arial,sans-serif;color:#242424">',
    '<p style="font-size:18px;font-weight:600">Parapet</p>',
    ...paragraphs.map((paragraph) => markup`<p>${paragraph}</p>`.source),
    button &&
      markup`<p><a href="${button.url}" style="display:inline-block;padding:10px 18px;border-radius:4px;background:#0f548c;color:#fff;text-decoration:none">${button.label}</a></p>`
        .source,
    code &&
      markup`<p style="padding:12px;background:#f5f5f5;font:18px monospace;word-break:break-all">${code}</p>`
        .source,
    markup`<p style="font-size:13px;color:#616161">${footnote}`.source,
    unsubscribeUrl && markup` <a href="${unsubscribeUrl}">Unsubscribe</a>`.source,
    '</p></div>',
  ];
  return {
    subject: subject.replace(/\s+/g, ' '),
    text: text.filter(Boolean).join('\n\n'),
    html: html.filter(Boolean).join('\n'),
  };
}
