import type { Core } from '../services.ts';

export async function startDueLearning(_core: Core): Promise<void> {}
