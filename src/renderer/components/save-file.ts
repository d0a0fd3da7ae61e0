import type { z } from 'zod';
import type { download } from '../../shared/contract/fields.ts';

export function saveFile({ fileName, contentType, content }: z.infer<typeof download>): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: contentType }));
  link.download = fileName;
  link.click();
  URL.revokeObjectURL(link.href);
}
