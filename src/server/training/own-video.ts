import { getOwnVideo, removeOwnVideo, uploadOwnVideo } from '../../shared/contract/training.ts';
import { AppError } from '../app-error.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import { requireLesson } from './course.ts';

function formatOf(content: Buffer, name: string): 'mp4' | 'webm' {
  const head = content.toString('latin1', 0, 64);
  // QuickTime films, HEIC photos and sound files share MP4's container.
  const isMp4 = /^.{4}ftyp(?!qt {2}|hei|mif|avif|M4A)/s.test(head);
  const isWebm = head.startsWith('\x1AE\xDF\xA3') && head.includes('webm');
  if (!isMp4 && !isWebm) {
    throw new AppError('INVALID_INPUT', `${name} is not an MP4 or WebM video.`, {
      cure: 'Export it as MP4 with H.264, which every browser plays.',
    });
  }
  if (!(isMp4 ? /\.(mp4|m4v)$/i : /\.webm$/i).test(name)) {
    throw new AppError(
      'INVALID_INPUT',
      `This video's name must end in .${isMp4 ? 'mp4' : 'webm'}.`,
    );
  }
  return isMp4 ? 'mp4' : 'webm';
}

/** A place in one video means nothing in another. Returns the name of the one that went. */
async function dropVideo(db: CompanyDb, lesson: string): Promise<string | undefined> {
  await db
    .updateTable('lesson_records')
    .set({ position: 0 })
    .where('lesson', '=', lesson)
    .execute();
  const removed = await db
    .deleteFrom('lesson_videos')
    .where('lesson', '=', lesson)
    .returning('name')
    .executeTakeFirst();
  return removed?.name;
}

const noOwnVideo = (): AppError => new AppError('NOT_FOUND', 'This lesson has the built-in video.');

const upload = handle(uploadOwnVideo, async (input, { tenant, audit }) => {
  const { id, title } = requireLesson(input);
  const content = Buffer.concat(await Array.fromAsync(input.content));
  const name = input.name.toWellFormed();
  const file = { name, format: formatOf(content, name), bytes: content.length, content };
  return tenant.write(async (db, tx) => {
    await dropVideo(db, id);
    await db
      .insertInto('lesson_videos')
      .values({ lesson: id, ...file, uploaded_at: tx.now })
      .execute();
    await audit(tx, 'training.video_replaced', `Made ${name} the video of “${title}”.`);
    return { success: true } as const;
  });
});

const remove = handle(removeOwnVideo, (input, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const { id, title } = requireLesson(input);
    const name = await dropVideo(db, id);
    if (name === undefined) throw noOwnVideo();
    await audit(tx, 'training.video_removed', `Removed ${name} from “${title}”.`);
    return { success: true } as const;
  }),
);

const get = handle(getOwnVideo, async (input, { tenant }) => {
  const { id } = requireLesson(input);
  const { format, content } = await tenant.read((db) =>
    db
      .selectFrom('lesson_videos')
      .select(['format', 'content'])
      .where('lesson', '=', id)
      .executeTakeFirstOrThrow(noOwnVideo),
  );
  return {
    fileName: `${id}.${format}`,
    contentType: `video/${format}`,
    content: new Uint8Array(content),
  };
});

export const ownVideoHandlers = [upload, remove, get];
