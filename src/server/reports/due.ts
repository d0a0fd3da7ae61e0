import type { Core } from '../services.ts';

export async function startDueReports(_core: Core): Promise<void> {}
