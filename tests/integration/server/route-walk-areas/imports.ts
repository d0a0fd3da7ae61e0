import { importResults } from '../../../../src/shared/contract/imports.ts';
import { nucleiLine } from '../../../support/result-files.ts';
import type { WalkArea } from './area.ts';

export const imports: WalkArea = {
  furnish: async () => (route) =>
    route === importResults ? { content: new Blob([JSON.stringify(nucleiLine())]) } : undefined,
  startsWork: /^POST \/api\/v1\/imports$/,
};
