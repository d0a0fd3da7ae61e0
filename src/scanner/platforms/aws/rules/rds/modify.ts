import type { AssetRef } from '../../../../engine/read.ts';
import { shell } from '../../../../engine/snippet.ts';

export function modifyDatabase({ region, name }: AssetRef, options: string): { cli: string } {
  return {
    cli:
      shell`aws rds modify-db-instance --region ${region} --db-instance-identifier ${name} ` +
      options,
  };
}
