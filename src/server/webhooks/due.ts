import type { Core } from '../services.ts';

export async function deliverDueWebhooks(_core: Core): Promise<void> {}
