import {
  getImage,
  LARGEST_IMAGE_MB,
  setAvatar,
  setCompanyLogo,
} from '../../shared/contract/images.ts';
import { AppError } from '../app-error.ts';
import { updateUser } from '../auth/accounts.ts';
import { accessTo, ownCompanies } from '../companies/access.ts';
import type { ServerDb } from '../db/database.ts';
import { transact } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import { newId } from '../ids.ts';
import { sharesOf } from '../trust/readers.ts';

/** By their first bytes, read as Latin-1. SVG is left out because it can hold scripts. */
const SIGNATURES = { png: ['\x89PNG\r\n'], jpeg: ['\xFF\xD8\xFF'], webp: ['RIFF', 'WEBP'] };

const avatar = handle(setAvatar, ({ content }, { services, user }) =>
  transact(services, null, async (tx) => {
    const imageId = await replaceImage(tx.server, { user_id: user.id }, content);
    await updateUser(tx, user.id, { avatar_id: imageId });
    return { imageId };
  }),
);

const logo = handle(setCompanyLogo, ({ content }, { services, company, audit }) =>
  transact(services, null, async (tx) => {
    const imageId = await replaceImage(tx.server, { company_id: company.id }, content);
    await tx.server
      .updateTable('companies')
      .set({ logo_id: imageId })
      .where('id', '=', company.id)
      .execute();
    await audit(
      tx,
      'company.changed',
      imageId === null ? 'Removed the logo.' : 'Changed the logo.',
    );
    return { imageId };
  }),
);

const image = handle(getImage, ({ id }, { services, user }) =>
  services.database.read(async (db) => {
    const row = await db.selectFrom('images').selectAll().where('id', '=', id).executeTakeFirst();
    const homes = row?.user_id
      ? (await ownCompanies(db, row.user_id, services.now())).map((each) => each.id)
      : [row?.company_id ?? ''];
    // A shared trust report bears its company's logo.
    const shared = row?.company_id ? await sharesOf(db, user.id, services) : [];
    const isShared = shared.some(({ owner }) => owner.id === row?.company_id);
    for (const companyId of homes) {
      if (row && (isShared || (await accessTo(db, user.id, companyId, services.now())))) {
        return {
          fileName: `image.${row.content_type.slice(6)}`,
          contentType: row.content_type,
          content: new Uint8Array(row.content),
        };
      }
    }
    throw new AppError('NOT_FOUND', 'There is no such image.');
  }),
);

export const imageHandlers = [avatar, logo, image];

async function replaceImage(
  db: ServerDb,
  owner: { user_id: string } | { company_id: string },
  base64: string | null,
): Promise<string | null> {
  await db
    .deleteFrom('images')
    .where((eb) => eb.and(owner))
    .execute();
  if (base64 === null) return null;
  const content = Buffer.from(base64, 'base64');
  if (content.length > LARGEST_IMAGE_MB * 2 ** 20) {
    throw new AppError('TOO_LARGE', `An image may be at most ${LARGEST_IMAGE_MB} MB.`, {
      field: 'content',
    });
  }
  const head = content.toString('latin1', 0, 16);
  const [format] =
    Object.entries(SIGNATURES).find(([, marks]) =>
      marks.every((mark, nth) => head.startsWith(mark, nth * 8)),
    ) ?? [];
  if (format === undefined) {
    throw new AppError('INVALID_INPUT', 'This file is not a PNG, JPEG or WebP image.', {
      field: 'content',
    });
  }
  const id = newId();
  await db
    .insertInto('images')
    .values({ id, ...owner, content_type: `image/${format}`, content })
    .execute();
  return id;
}
