import type { CompanyDb } from '../db/tenant.ts';

const FROM_ANY_TOOL = 'ocsf:';

export async function ownerShowsNames(db: CompanyDb): Promise<boolean> {
  const settings = await db.selectFrom('trust_settings').selectAll().executeTakeFirst();
  return settings?.shows_names === 1;
}

/** An unknown tool may word each finding for its asset, so its texts are hidden with the names. */
export function textsForReader(
  { code, title, description = '' }: { code: string; title: string; description?: string },
  showsNames: boolean,
): { title: string; description: string } {
  if (showsNames || !code.startsWith(FROM_ANY_TOOL)) return { title, description };
  return {
    title: `Imported check ${code.slice(FROM_ANY_TOOL.length)}`,
    description: 'Its wording comes from another tool, and is hidden with the names of assets.',
  };
}
